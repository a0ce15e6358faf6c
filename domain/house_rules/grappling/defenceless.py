"""What a hit does to someone who cannot defend themselves (H-GRAP13)."""

import re
from collections.abc import Callable
from dataclasses import replace as with_fields

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.engine.procedure import emit
from domain.engine.rules import Rules
from domain.engine.tx import Tx, one_roll
from domain.house_rules.grappling.holds import PRONE, holders
from domain.play.attack import Blow
from domain.play.attacking import tagged
from domain.step import Steps
from domain.story import RuleApplied

Damage = Callable[[Tx, Blow], Steps]
SIZES = (3, 4, 6, 8, 10, 12)
_SIDES = re.compile(r"(?<=d)\d+")


def is_defenceless(me: Creature, attacker: str) -> bool:
    held_by = holders(me)
    return bool(not me.able or me.condition(PRONE) or (held_by and attacker not in held_by))


def exposed(who: str) -> Steps:
    return emit(RuleApplied("H-GRAP13", "is defenceless", who))


def _size_up(sides: re.Match[str]) -> str:
    return str(next((size for size in SIZES if size > int(sides[0])), sides[0]))


def by_option(tx: Tx, blow: Blow, damage: Damage) -> Steps:
    attack, option = blow.attack, tx.options["defenceless"]
    dice = one_roll(attack.damage).reading
    if option == "critical":
        attack = tagged(attack, ("critical",))
    elif option == "step_up":
        attack = replace(attack, damage=_SIDES.sub(_size_up, dice))
    elif sides := _SIDES.search(dice):
        attack = replace(attack, damage=f"{dice}+1d{sides[0]}")
    return damage(tx, replace(blow, attack=attack))


def with_harsher_damage(
    rules: Rules, harsher: Callable[[Tx, Blow, Damage], Steps] = by_option
) -> Rules:
    def damage(tx: Tx, blow: Blow) -> Steps:
        if is_defenceless(tx[blow.target], blow.by):
            return exposed(blow.target) + harsher(tx, blow, rules.damage)
        return rules.damage(tx, blow)

    return with_fields(rules, damage=damage)
