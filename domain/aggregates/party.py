"""The party: characters and those who travel with them, living and dead."""

from msgspec import Struct

from domain.aggregates import creature
from domain.aggregates.creature import Creature, CreatureEvent
from domain.event import Event


class Party(Struct, frozen=True):
    characters: dict[str, Creature] = {}


class CharacterCreated(Event, frozen=True, tag="character.created"):
    character: Creature


PartyEvent = CharacterCreated


def apply(party: Party, event: PartyEvent | CreatureEvent) -> Party:
    match event:
        case CharacterCreated():
            character = event.character
        case _:
            character = creature.apply(party.characters[event.who], event)
    return Party({**party.characters, character.id: character})
