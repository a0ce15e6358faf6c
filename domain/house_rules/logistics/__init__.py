"""Light, exploration turns, slots, travel and hunger, for games without them (H-LOG1 to H-LOG6)."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from msgspec import structs

from domain.engine.command import Command
from domain.engine.context import Context
from domain.engine.house_rule import HouseRule
from domain.engine.parts import Carrying, JourneyRules, Night, nothing
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.mechanics.checks.attempts import checks_of
from domain.mechanics.creatures.conditions import Cure
from domain.mechanics.gear.items import LoadChanged, refit
from domain.mechanics.gear.slots import usual_slots
from domain.mechanics.journey import supplies
from domain.mechanics.journey.hardship import hardship
from domain.mechanics.journey.hunger import STAGES, FindWater, sup
from domain.mechanics.journey.time import FATIGUED
from domain.model.creature import Creature, Item
from domain.model.step import Step, Steps

_WHY = "a change of house rules"


def _supper(tx: Tx, me: Creature, night: Night) -> Steps:
    return sup(tx, me, night, partial(hardship, checks_of(tx.rules)))


class Repack(Step, frozen=True, tag="logistics.repack"):
    who: str

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        refit(tx, me, tx.rules.house_rule(Logistics).on_creation(me), "repacked")
        return (LoadChanged(self.who),)


class Sup(Step, frozen=True, tag="logistics.sup"):
    """The meal of a day that ends while the party rests."""

    who: str
    night: Night

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        return (*_supper(tx, me, self.night), LoadChanged(me.id)) if me.alive else ()


class Logistics(HouseRule):
    name = "logistics"
    summary = "Lights burn, legs tire, packs fill, and every day wants food and water."
    needs = ("checks",)
    clashes = {
        "rough_encumbrance": "Both say how much can be carried.",
        "starving": "Both say what hunger does.",
    }
    order = 20
    commands: ClassVar[tuple[type[Command], ...]] = (FindWater,)
    items: ClassVar[tuple[Item, ...]] = supplies.SUPPLIES

    def carrying(self, own: Carrying | None) -> Carrying | None:
        return replace(own or Carrying(usual_slots), mixes=True)

    def in_heavy_armour(self, me: Creature) -> object:
        return supplies.in_heavy_armour(me)

    def sleep(self, own: JourneyRules, tx: Tx, me: Creature, night: Night) -> Steps:
        """The game's own night, but for the meal."""
        return own.pass_night(tx, me, structs.replace(night, provided=True))

    def pass_night(self, own: JourneyRules, tx: Tx, me: Creature, night: Night) -> Steps:
        return _supper(tx, me, night) + self.sleep(own, tx, me, night)

    def lay_on(self, rules: Rules) -> Rules:
        own, laid = rules.journey or JourneyRules(pass_night=nothing), super().lay_on(rules)
        journey = replace(
            own,
            lights=supplies.LIGHTS,
            feet_per_turn=supplies.marching_rate(self.in_heavy_armour),
            miles_per_day=24,
            tires_after=supplies.TURNS_BEFORE_REST,
            fatigue=hardship(checks_of(rules), FATIGUED, 1),
            pass_night=partial(self.pass_night, own),
        )
        carrying = self.carrying(laid.gear.carrying)
        if carrying and laid.gear.coin:
            per_slot = supplies.GOLD_PER_SLOT * laid.gear.coins_per_gold
            carrying = replace(carrying, coins_per_slot=per_slot)
        return replace(laid, journey=journey, gear=replace(laid.gear, carrying=carrying))

    def switch_on(self, context: Context) -> Steps:
        return tuple(Repack(me.id) for me in context.party())

    def switch_off(self, context: Context) -> Steps:
        ills = (FATIGUED, *STAGES)
        return tuple(Cure(me.id, name, _WHY) for me in context.party() for name in ills)
