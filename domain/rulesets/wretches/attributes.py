"""Six modifiers, and what follows from them (W1, W3, W35, W38)."""

from typing import Literal, get_args

from domain.dice.throw import Modifier
from domain.mechanics.checks.rolls import counting
from domain.model.creature import Creature

Attribute = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SCORES = {each: f"{each}_score" for each in ATTRIBUTES}
"""The 3d6 totals, which only characters made under `slot_basis = score` keep."""
ALL_ROLLS = "all_rolls"
BASE_SLOTS = 10


def capacity(me: Creature) -> int | None:
    if me.kind == "monster":
        return None
    numbers = me.numbers
    scores = [numbers[name] for name in SCORES.values() if name in numbers]
    return max(scores) if scores else BASE_SLOTS + max(numbers.get(n, 0) for n in ATTRIBUTES)


def modifier(me: Creature, attribute: str) -> tuple[Modifier, ...]:
    if me.kind == "monster":
        return counting(("level", me.numbers.get("level", 0)))
    return counting(
        (attribute, me.numbers.get(attribute, 0)), ("hireling", me.numbers.get(ALL_ROLLS, 0))
    )
