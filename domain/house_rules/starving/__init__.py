"""`starving`: hunger never kills, but nobody heals without food, and food goes bad."""

from dataclasses import replace
from typing import ClassVar

from domain.engine.command import Command
from domain.engine.context import Context
from domain.engine.parts import JourneyRules, nothing
from domain.engine.procedure import emit
from domain.engine.rules import Need, Rules
from domain.engine.tx import Tx
from domain.house_rules.starving import food, larder, meals, nights, sickness
from domain.house_rules.starving.rulings import FoodRulings
from domain.mechanics.creatures.conditions import Cure
from domain.mechanics.creatures.health import Heal
from domain.mechanics.journey.supplies import RATION
from domain.mechanics.journey.time import AdvanceTime
from domain.model.creature import Creature, Item
from domain.model.step import Steps


class Starving(FoodRulings):
    name = "starving"
    summary = "Only food and sleep together heal. Meat spoils, and monsters are a risky meal."
    needs: ClassVar[tuple[Need, ...]] = ("checks", "hit points")
    clashes = {
        "logistics": "Each has its own rule for hunger and for a night's healing.",
        "burden_slots": "Each has its own rule for what hunger does and what a night heals.",
    }
    order = 10  # It replaces the night, which other house rules add to.
    commands = (
        *(meals.Dine, meals.NameFavourite, larder.Forage, larder.Cook, larder.Preserve),
        *(sickness.Remedy, larder.GrantMeat, larder.SetDepth, sickness.Sicken),
    )
    items = (RATION, Item(sickness.HERBS, tags=(sickness.HERBS,), per_slot=3))
    unspoken = (food.DEPTH, "last_good_day_of_lot_")
    labels = {meals.FAVOURITE: "favourite food", food.DEPTH: "dungeon depth"}

    def lay_on(self, rules: Rules) -> Rules:
        own = rules.journey or JourneyRules(pass_night=nothing)
        return replace(super().lay_on(rules), journey=replace(own, pass_night=nights.pass_night))

    def instead_of_healing(self, tx: Tx, me: Creature, heal: Heal) -> Steps | None:
        return emit(nights.too_sick_to_heal(me)) if me.bearing(sickness.Unhealing) else None

    def after_plan(self, context: Context, command: Command) -> Steps:
        """H-FOOD14: meat goes bad however the time passes."""
        if not isinstance(command, AdvanceTime):
            return ()
        then = context.game.calendar.minutes + command.in_minutes
        return tuple(food.Sniff(me.id, then) for me in context.party())

    def forget_hunger(self, me: Creature) -> Steps:
        """End whatever the game's own rule for hunger has done to someone."""
        return ()

    def switch_on(self, context: Context) -> Steps:
        return tuple(step for each in context.party() for step in self.forget_hunger(each))

    def switch_off(self, context: Context) -> Steps:
        """Nothing else would ever end these."""
        woken = (Cure(me.id, nights.SLEEPLESS.name, "a change of rules") for me in context.party())
        return (*woken, larder.ChangeDepth("surface"))
