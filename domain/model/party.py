"""The party: characters and those who travel with them, living and dead."""

from msgspec import Struct

from domain.model import creature
from domain.model.creature import Creature, CreatureEvent
from domain.model.event import Event
from domain.model.mappings import without

MAX_FALLEN = 50
"""Logs depend on it: it may rise, but never fall."""


class Party(Struct, frozen=True):
    characters: dict[str, Creature] = {}
    fallen: dict[str, Creature] = {}
    """The latest of the dead and retired. Those before are read in the state as they left it."""

    def everyone(self) -> list[Creature]:
        return [*self.characters.values(), *self.fallen.values()]


class CharacterCreated(Event, frozen=True, tag="character.created"):
    character: Creature


PartyEvent = CharacterCreated


def apply(party: Party, event: PartyEvent | CreatureEvent) -> Party:
    living, fallen = party.characters, party.fallen
    if isinstance(event, CharacterCreated):
        return Party({**living, event.character.id: event.character}, fallen)
    id = event.who
    character = creature.apply(living.get(id) or fallen[id], event)
    if character.alive:
        return Party({**living, id: character}, without(fallen, id))
    return Party(without(living, id), {**fallen, id: character})
