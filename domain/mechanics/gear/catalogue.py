"""Kinds of item: the ruleset's, and the campaign's own."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.context import Context
from domain.engine.rules import Rules
from domain.mechanics.creatures.vetting import vet_traits, within
from domain.model.creature import Item
from domain.model.library import Definition, Library
from domain.model.trait import Traits
from domain.text.words import Count, Line, Name, Names, words

Slots = Annotated[int, Meta(ge=0, le=100, description="What one takes; 0 for a trifle")]
PerSlot = Annotated[int, Meta(ge=1, le=1000, description="How many share those slots")]


class ItemKind(Definition, frozen=True, tag="item"):
    name: Name
    tags: Names = ()
    traits: Traits = ()
    note: Line | None = None
    slots: Slots = 1
    per_slot: PerSlot = 1
    damage: Name | None = None
    uses: Count | None = None

    def vet(self, rules: Rules, library: Library) -> None:
        vet_traits("traits", self.traits, rules, library, on_item=True)
        with within("`damage`"):
            rules.content.vet_damage(self.damage or "0")

    def explain(self) -> str:
        return self.made().explain()

    def made(self, count: int = 1) -> Item:
        return Item(
            self.name,
            count,
            self.tags,
            self.traits,
            self.note,
            self.slots,
            self.per_slot,
            self.damage,
            self.uses,
        )


def item_named(context: Context, name: str, count: int = 1) -> Item:
    """What neither the campaign nor the ruleset knows is a plain thing of one slot."""
    item, journey = _listed(context, name, count), context.rules.journey
    if journey and not journey.counts_light(context.options):
        is_fuel = any(light.fuel in item.tags for light in journey.lights)
        return replace(item, slots=0) if is_fuel else item
    return item


def _listed(context: Context, name: str, count: int) -> Item:
    for said in (name, name.removesuffix("s"), name.removesuffix("es"), f"{name}s"):
        if kind := context.game.library.get(ItemKind, said):
            return kind.made(count)
        for item in context.rules.gear.items:
            if words(item.name) == words(said):
                return replace(item, count=count)
    return Item(name, count)
