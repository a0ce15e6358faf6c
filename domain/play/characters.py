"""Characters joining the party, and leaving it alive."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Creature, StatusChanged
from domain.aggregates.party import CharacterCreated
from domain.aggregates.plans import OrdersSet, Standing
from domain.engine.command import Offer, OpenCommand, picks
from domain.engine.orders import read_orders
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play.fights import require_free
from domain.refusal import require
from domain.step import Steps
from domain.words import Name, words

MAX_PARTY = 200

StartingOrders = Annotated[
    Literal["usual", "none"], Meta(description="With none, every reroll is put to you")
]


def require_name_free(scene: Scene, name: str) -> None:
    for each in scene.party():
        require(words(each.name) != words(name), f"{each.name} is already in the party.")


def spare_name(scene: Scene) -> str:
    """For the example in an offer."""
    taken = {each.name for each in scene.party()}
    return next(name for n in count(1) if (name := f"Stranger {n}") not in taken)


def newcomer(scene: Scene, name: str, npc: bool = False) -> Creature:
    """The blank sheet that a ruleset's creation fills in."""
    living = scene.party()
    require(len(living) < MAX_PARTY, f"A party holds {MAX_PARTY} living characters.", "over_limit")
    require(scene.me.is_referee or not npc, "Only a referee can create an NPC.", "forbidden")
    require_name_free(scene, name)
    return Creature("", name, "npc" if npc else "character", None if npc else scene.me.id)


def enlist(tx: Tx, sheet: Creature, usual_orders: bool = True) -> str:
    id = tx.new_id("c")
    tx.emit(CharacterCreated(replace(sheet, id=id)))
    if usual_orders and tx.rules.usual_orders:
        tx.emit(OrdersSet(id, Standing(read_orders(tx.rules, tx.rules.usual_orders), "attack")))
    return id


class Retire(OpenCommand, frozen=True, tag="character.retire"):
    """Take a character out of play for good. The sheet stays readable."""

    verb: ClassVar = "retire"
    is_personal: ClassVar = True
    argument: ClassVar = "who"

    who: Name

    def plan(self, scene: Scene) -> Steps:
        character = scene.own(self.who)
        require(character.kind != "monster", "Monsters do not retire.")
        require_free(scene, [character])
        return emit(StatusChanged(character.id, "retired", "by choice"))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.controlled())}),)
