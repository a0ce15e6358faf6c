"""Slots in place of hit points, for characters and their followers (H-BURD1 to H-BURD7).

Their hit points stay full and unused, which is what stops a ruleset's own natural healing.
"""

from dataclasses import replace
from typing import ClassVar

from domain.engine.command import Command
from domain.engine.context import Context
from domain.engine.house_rule import HouseRule
from domain.engine.parts import Carrying, JourneyRules, Night, nothing
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.burden_slots.nights import RESTED, Sleep
from domain.house_rules.burden_slots.switching import Shoulder, Unburden, bearers
from domain.mechanics.burden.encumbrances import Burden
from domain.mechanics.burden.rest import HERBS
from domain.mechanics.burden.rules import burdened
from domain.mechanics.burden.settling import OnceSettled, open_choice
from domain.mechanics.combat.blows import aim
from domain.mechanics.creatures.characters import NewCharacter
from domain.mechanics.creatures.followers import Hire
from domain.mechanics.gear.items import LoadChanged
from domain.mechanics.gear.slots import usual_slots
from domain.mechanics.journey.supplies import sized
from domain.model.creature import Blow, Creature, Item
from domain.model.step import Step, Steps

_HERBS = Item(HERBS, tags=(HERBS,), per_slot=3)


class Aim(Step, frozen=True, tag="burden_slots.aim"):
    blow: Blow

    def run(self, tx: Tx) -> Steps:
        blow = self.blow
        return aim(tx, blow) if tx[blow.by].able and tx[blow.target].alive else ()


class SettleAll(Step, frozen=True, tag="burden_slots.settle_all"):
    def run(self, tx: Tx) -> Steps:
        return tuple(map(LoadChanged, tx.game.party.characters))


class BurdenSlots(HouseRule):
    name = "burden_slots"
    unspoken = ("rested today",)
    summary = "Wounds and gear share one row of slots, in place of hit points."
    needs = ("attacks", "hit points")
    clashes = {
        "rough_encumbrance": "Both say how much can be carried.",
        "starving": "It wears away hit points, which burden slots do without.",
    }
    # Last, so that its capacity holds and a waiting attack goes through every other rule once.
    order = 95
    unsettling: ClassVar[tuple[type[Command], ...]] = (NewCharacter, Hire)
    """Commands that add a load or take a slot away, and do not look for room."""

    def burden(self, rules: Rules) -> Burden:
        return Burden(capacity=(rules.gear.carrying or Carrying(usual_slots)).capacity)

    def with_rest(self, own: JourneyRules | None) -> JourneyRules | None:
        def pass_night(tx: Tx, me: Creature, night: Night) -> Steps:
            steps = own.pass_night(tx, me, night) if own else ()
            if night.slept and not me.condition(RESTED.name):
                steps += (OnceSettled((me.id,), (Sleep(me.id, night.bed, night.tended),)),)
            return steps

        return replace(own or JourneyRules(pass_night=nothing), pass_night=pass_night)

    def lay_on(self, rules: Rules) -> Rules:
        rules, burden, herbs = super().lay_on(rules), self.burden(rules), _HERBS
        # H-LOG6: where sizes and stacking are counted, every item is a load.
        if rules.gear.carrying and rules.gear.carrying.mixes:
            burden, herbs = replace(burden, is_load=lambda _: True), sized(_HERBS)
        gear = replace(rules.gear, items=(*rules.gear.items, herbs))
        return burdened(replace(rules, gear=gear, journey=self.with_rest(rules.journey)), burden)

    def after_plan(self, context: Context, command: Command) -> Steps:
        return (SettleAll(),) if isinstance(command, self.unsettling) else ()

    def instead_of_attack(self, tx: Tx, blow: Blow) -> Steps | None:
        both = (blow.target, blow.by)
        is_waiting = any(open_choice(tx, who) for who in both)
        return (OnceSettled(both, (Aim(blow),)),) if is_waiting else None

    def switch_on(self, context: Context) -> Steps:
        return tuple(map(Shoulder, bearers(context)))

    def switch_off(self, context: Context) -> Steps:
        return tuple(map(Unburden, bearers(context)))
