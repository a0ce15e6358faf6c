"""Putting a campaign's own material in its log, so that an export stands alone."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta

from domain.aggregates import library
from domain.aggregates.library import Definition, DefinitionAdded, DefinitionRemoved
from domain.engine.command import Offer, RefereeCommand, named
from domain.engine.procedure import emit
from domain.engine.scene import Scene, by_name
from domain.event import REFEREES
from domain.gear.catalogue import ItemKind
from domain.play.bestiary import Monster
from domain.play.effects import Effect, Spell
from domain.play.vetting import lowered, within
from domain.referee.tables import RandomTable
from domain.refusal import require
from domain.step import Steps
from domain.stored import tag_of
from domain.words import Name, find, words

MAX_DEFINITIONS = 2000

T = TypeVar("T")
Several = Annotated[tuple[T, ...], Meta(max_length=MAX_DEFINITIONS)]


def defining(scene: Scene, definitions: Sequence[Definition]) -> Steps:
    """All of them or none."""
    definitions = [lowered(each) for each in definitions]
    added = [
        DefinitionAdded(each, audience=None if each.is_public else REFEREES) for each in definitions
    ]
    shelf, seen = scene.game.library, set()
    for event in added:
        shelf = library.apply(shelf, event)
    size = len(shelf.definitions)
    require(
        size <= MAX_DEFINITIONS, f"A campaign holds {MAX_DEFINITIONS:,} definitions.", "over_limit"
    )
    for each in definitions:
        with within(f"The {tag_of(each)} “{each.name}”"):
            require(words(each.name), "its name needs a letter or a digit.", "malformed")
            require((type(each), words(each.name)) not in seen, "it is here twice.", "malformed")
            seen.add((type(each), words(each.name)))
            each.vet(scene.rules, shelf)
    return emit(*added)


class Define(RefereeCommand, frozen=True, tag="content.define"):
    """Define monsters, items, spells, effects and tables of your own. A repeated name replaces."""

    verb: ClassVar = "define"
    example: ClassVar = {"tables": [{"name": "weather", "rows": ["rain", "fog", "sun"]}]}

    monsters: Several[Monster] = ()
    items: Several[ItemKind] = ()
    spells: Several[Spell] = ()
    effects: Several[Effect] = ()
    tables: Several[RandomTable] = ()

    def definitions(self) -> list[Definition]:
        return [*self.effects, *self.monsters, *self.items, *self.spells, *self.tables]

    def plan(self, scene: Scene) -> Steps:
        require(self.definitions(), "There is nothing here to define.", "malformed")
        return defining(scene, self.definitions())


class Undefine(RefereeCommand, frozen=True, tag="content.remove"):
    """Remove one of the campaign's own definitions. What was made from it stays."""

    verb: ClassVar = "undefine"
    argument: ClassVar = "name"

    name: Name
    kind: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        every = scene.game.library.definitions.values()
        alike = [each for each in every if self.kind in (None, tag_of(each))]
        gone = find(self.name, alike, by_name, self.kind or "definition")
        audience = None if gone.is_public else REFEREES
        return emit(DefinitionRemoved(tag_of(gone), gone.name, audience=audience))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        names = named(map(by_name, scene.game.library.definitions.values()))
        return (Offer(choices={"name": names[-50:]}),)
