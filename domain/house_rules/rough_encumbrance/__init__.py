"""`rough_encumbrance`: five tiers of load, judged by eye, in place of slots."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from domain.aggregates.combat import SIDES, Fight, Phases, Side
from domain.aggregates.creature import Creature
from domain.dice.throw import Throw
from domain.engine.house_rule import HouseRule, extended
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.rough_encumbrance.fit import NAME, Fit
from domain.house_rules.rough_encumbrance.lights import DropLight, TakeLight
from domain.house_rules.rough_encumbrance.packs import DropPack, Reweigh
from domain.house_rules.rough_encumbrance.plans import weighed
from domain.house_rules.rough_encumbrance.rulings import AllowFeat, MarkItem, SetTier
from domain.house_rules.rough_encumbrance.tiers import (
    ENCUMBERED,
    FEET,
    TIERS,
    dex_penalty,
    tier_of,
)
from domain.house_rules.rough_encumbrance.weighing import RULING
from domain.play.attack import Blow
from domain.play.rounds import combatants
from domain.play.trials import added
from domain.step import Steps


def _in_sight(tx: Tx, fight: Fight, side: Side) -> list[Creature]:
    return [me for me in combatants(tx.game, fight, side) if me.standing and not tx.lurks(me.id)]


def _is_slow(members: list[Creature]) -> bool:
    """H-ENC14."""
    return 2 * sum(tier_of(me) >= ENCUMBERED for me in members) >= len(members) > 0


def _side_die(tx: Tx, fight: Fight, side: Side) -> int:
    members, draw = _in_sight(tx, fight, side), tx.draw()
    modifiers = min((me.bonuses("initiative") for me in members), key=added, default=())
    is_slow = _is_slow(members)
    faces = tuple(draw(6) for _ in range(1 + is_slow))
    throw = Throw(6, faces, (faces.index(max(faces)),) * is_slow)
    total, notes = min(faces) + added(modifiers), ("disadvantage",) * is_slow
    tx.rolled("initiative", (throw,), total, modifiers=modifiers, label=side, notes=notes)
    return total


def _initiative(rules: Rules, fit: Fit, tx: Tx, fight: Fight) -> Phases:
    if not any(_is_slow(_in_sight(tx, fight, side)) for side in SIDES):
        return rules.initiative(tx, fight)
    return fit.initiative(
        tx, fight, lambda: _side_die(tx, fight, "party") - _side_die(tx, fight, "foes")
    )


def _to_hit(rules: Rules, fit: Fit, tx: Tx, blow: Blow) -> Steps:
    me, is_missile = tx[blow.by], {"missile", "ranged"} & {*blow.attack.tags}
    if is_missile and not fit.aims_by_dex(me) and (dex := dex_penalty(me)):
        blow = structs.replace(blow, bonuses=(*blow.bonuses, fit.penalty(dex)))
    return rules.to_hit(tx, blow)


def _features(me: Creature) -> tuple[str, ...]:
    tier = tier_of(me)
    if me.kind == "monster" and not tier:
        return ()
    return (
        f"Load: {TIERS[tier]}; moves {FEET[tier]} ft in a hurry",
        *(f"Draws attention with the {item.name}" for item in me.items if "showy" in item.tags),
    )


def lay_on(rules: Rules, fit: Fit) -> Rules:
    carrying, logistics = rules.carrying, rules.logistics
    if logistics:
        # H-ENC16: whatever the party carries, it explores as if it carried nothing.
        pace = logistics.feet_per_turn
        logistics = replace(logistics, feet_per_turn=lambda _, slowed: pace([], slowed))
    laid = extended(
        rules,
        *fit.checks,
        DropPack,
        *((DropLight, TakeLight) if logistics else ()),
        SetTier,
        MarkItem,
        AllowFeat,
        features=_features,
        carrying=carrying and replace(carrying, capacity=lambda _: None),
        logistics=logistics,
        fixed_facts={**rules.fixed_facts, RULING: TIERS},
        initiative=partial(_initiative, rules, fit),
        to_hit=partial(_to_hit, rules, fit),
    )
    return replace(laid, commands=tuple(map(weighed, laid.command_types.values())))


HOUSE_RULE = HouseRule(
    name=NAME,
    summary="Five tiers of load, judged by eye, in place of slots.",
    clashes={
        "burden_slots": "One does away with slots, and the other makes them health.",
        "logistics": "Each has its own way to measure a load and to set the party's pace.",
    },
    # Late, so that it sees the commands of the other house rules.
    order=90,
    lay_on=lay_on,
    switch_on=lambda _: (Reweigh(),),
    switch_off=lambda _: (Reweigh(),),
)
