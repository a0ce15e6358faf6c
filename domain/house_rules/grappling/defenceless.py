"""What a hit does to someone who cannot defend themselves (H-GRAP13)."""

import re

from msgspec.structs import replace

from domain.dice.notation import one_roll
from domain.engine.procedure import emit
from domain.house_rules.grappling.holds import PRONE, holders
from domain.mechanics.combat.blows import CRITICAL
from domain.model.creature import Blow, Creature
from domain.model.step import Steps
from domain.model.story import RuleApplied

SIZES = (3, 4, 6, 8, 10, 12)
_SIDES = re.compile(r"(?<=[dD]) *\d+")


def is_defenceless(me: Creature, attacker: str) -> bool:
    held_by = holders(me)
    return bool(not me.able or me.condition(PRONE) or (held_by and attacker not in held_by))


def exposed(who: str) -> Steps:
    return emit(RuleApplied("H-GRAP13", "is defenceless", who))


def _size_up(sides: re.Match[str]) -> str:
    return str(next((size for size in SIZES if size > int(sides[0])), sides[0]))


def worsened(blow: Blow, option: str | bool) -> Blow:
    dice = one_roll(blow.attack.damage).reading
    if option == "critical":
        return blow.tagged(CRITICAL)
    if option == "step_up":
        dice = _SIDES.sub(_size_up, dice)
    elif sides := _SIDES.search(dice):
        dice = f"{dice}+1d{sides[0]}"
    return replace(blow, attack=replace(blow.attack, damage=dice))
