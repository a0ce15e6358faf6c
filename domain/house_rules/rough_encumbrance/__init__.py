"""`rough_encumbrance`: five tiers of load, judged by eye, in place of slots."""

from dataclasses import replace
from typing import ClassVar

from msgspec import structs

from domain.engine.attempt import Attempt
from domain.engine.command import Command
from domain.engine.context import Context
from domain.engine.hooks import Movement
from domain.engine.house_rule import HouseRule
from domain.engine.procedure import emit
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.rough_encumbrance.lights import DropLight, Gutter, TakeLight, leave_lights
from domain.house_rules.rough_encumbrance.loads import RULING, marks
from domain.house_rules.rough_encumbrance.packs import DropPack, Reweigh
from domain.house_rules.rough_encumbrance.plate import require_mounts, stripping, walks
from domain.house_rules.rough_encumbrance.referee import AllowFeat, MarkItem, SetTier
from domain.house_rules.rough_encumbrance.tiers import (
    AGILITY,
    EFFORT,
    ENCUMBERED,
    FEET,
    LIGHT,
    TIERS,
    dex_penalty,
    tier_of,
)
from domain.mechanics.checks.attempts import checks_of
from domain.mechanics.combat.initiative import higher_first, in_sight, side_die
from domain.mechanics.gear.items import DropItem, GiveItem, PoolItem
from domain.mechanics.journey.days import EndDay
from domain.model.combat import SIDES, Fight, Phases, Side
from domain.model.creature import Creature
from domain.model.step import Steps
from domain.model.story import RuleApplied


def _is_slow(tx: Tx, fight: Fight, side: Side) -> bool:
    """H-ENC14."""
    members = in_sight(tx, fight, side)
    return 2 * sum(tier_of(me) >= ENCUMBERED for me in members) >= len(members) > 0


def _lead(tx: Tx, fight: Fight) -> int:
    party, foes = (side_die(tx, fight, s, "initiative", _is_slow(tx, fight, s)) for s in SIDES)
    return party - foes


class RoughEncumbrance(HouseRule):
    name = "rough_encumbrance"
    summary = "Five tiers of load, judged by eye, in place of slots."
    needs = ("checks",)
    clashes = {
        "burden_slots": "One does away with slots, and the other makes them health.",
        "logistics": "Each has its own way to measure a load and to set the party's pace.",
    }
    order = 90  # Late, so that the load is weighed after whatever other house rules add to a plan.
    commands: ClassVar[tuple[type[Command], ...]] = (
        DropPack,
        SetTier,
        MarkItem,
        AllowFeat,
        DropLight,
        TakeLight,
    )

    def lay_on(self, rules: Rules) -> Rules:
        def initiative(tx: Tx, fight: Fight) -> Phases:
            if any(_is_slow(tx, fight, side) for side in SIDES):
                return self.slow_initiative(tx, fight)
            return (rules.combat.initiative or higher_first)(tx, fight)

        laid, carrying, journey = super().lay_on(rules), rules.gear.carrying, rules.journey
        if journey:
            # H-ENC16: whatever the party carries, it explores as if it carried nothing.
            pace = journey.feet_per_turn
            journey = replace(journey, feet_per_turn=lambda _, slowed: pace([], slowed))
        return replace(
            laid,
            journey=journey,
            gear=replace(
                laid.gear,
                marks=lambda item: (*rules.gear.marks(item), *marks(item)),
                carrying=carrying and replace(carrying, capacity=lambda _: None),
            ),
            sheet=replace(laid.sheet, fixed_facts={**laid.sheet.fixed_facts, RULING: TIERS}),
            combat=replace(laid.combat, initiative=initiative),
        )

    def slow_initiative(self, tx: Tx, fight: Fight) -> Phases:
        return higher_first(tx, fight, _lead)

    def is_hampered(self, rules: Rules, me: Creature, attempt: Attempt) -> bool:
        """Whether a Dexterity penalty goes on this roll."""
        is_shot = "attack" in attempt.tags and rules.combat.missile in attempt.tags
        return is_shot or AGILITY in attempt.tags

    def before_roll(self, now: Context | Tx, attempt: Attempt) -> Attempt:
        me = now.game.get(attempt.who)
        if me and EFFORT in attempt.tags and tier_of(me) >= ENCUMBERED:
            attempt = structs.replace(attempt, disadvantage=True)
        if me and dex_penalty(me) and self.is_hampered(now.rules, me, attempt):
            penalty = checks_of(now.rules).penalty("load", -dex_penalty(me))
            attempt = structs.replace(attempt, bonuses=(*attempt.bonuses, penalty))
        return attempt

    def after_plan(self, context: Context, command: Command) -> Steps:
        """Almost any command can change a load, if only by a coin."""
        if isinstance(command, EndDay) and command.spent == "travel":
            require_mounts(context)
        if isinstance(command, GiveItem | DropItem | PoolItem):
            return (*stripping(context, command.who, command.item), Reweigh())
        return (Reweigh(),)

    def on_move(self, tx: Tx, me: Creature, how: Movement) -> Steps:
        if how == "travel" and walks(me) and tier_of(me) > LIGHT:
            return emit(RuleApplied("H-ENC15", "carries more than a walker should", me.id))
        return ()

    def after_turn(self, tx: Tx) -> Steps:
        return (Gutter(),)

    def features(self, rules: Rules, me: Creature) -> tuple[str, ...]:
        tier = tier_of(me)
        if me.kind == "monster" and not tier:
            return ()
        return (
            f"Load: {TIERS[tier]}; moves {FEET[tier]} ft in a hurry",
            *(f"Draws attention with the {item.name}" for item in me.items if "showy" in item.tags),
        )

    def switch_on(self, context: Context) -> Steps:
        return (Reweigh(),)

    def switch_off(self, context: Context) -> Steps:
        return (*leave_lights(context), Reweigh())
