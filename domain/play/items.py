"""Things that creatures carry."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Creature, Item, ItemGained, ItemLost
from domain.engine.command import Offer, OpenCommand, named, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene, by_name
from domain.refusal import require
from domain.step import Steps
from domain.words import Name, find

Quantity = Annotated[int, Meta(ge=1, le=1_000_000)]


def carried(owner: Creature, typed: str) -> Item:
    firsts = {item.name: item for item in reversed(owner.items)}
    return find(typed, firsts.values(), by_name, f"item of {owner.name}'s")


def some(owner: Creature, typed: str, count: int) -> Item:
    item = carried(owner, typed)
    require(count <= item.count, f"{owner.name} has only {item.count} of {item.name}.")
    return replace(item, count=count)


def _for_each_owner(scene: Scene) -> Iterable[Offer]:
    for owner in scene.controlled():
        if owner.items:
            yield Offer(given={"who": owner.id}, choices={"item": named(map(by_name, owner.items))})


class GiveItem(OpenCommand, frozen=True, tag="item.give"):
    """Hand something to someone else."""

    verb: ClassVar = "give"
    argument: ClassVar = "item"

    item: Name
    to: Name
    count: Quantity = 1
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        giver, taker = scene.own(self.who), scene.living(self.to)
        item = some(giver, self.item, self.count)
        require(taker.id != giver.id, f"{giver.name} has it already.")
        return emit(ItemLost(giver.id, item, "given away"), ItemGained(taker.id, item, "a gift"))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for offer in _for_each_owner(scene):
            yield replace(offer, choices={**offer.choices, "to": picks(scene.party())})


class DropItem(OpenCommand, frozen=True, tag="item.drop"):
    """Leave something behind, or use it up."""

    verb: ClassVar = "drop"
    argument: ClassVar = "item"

    item: Name
    count: Quantity = 1
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        owner = scene.own(self.who)
        return emit(ItemLost(owner.id, some(owner, self.item, self.count), "dropped"))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return _for_each_owner(scene)
