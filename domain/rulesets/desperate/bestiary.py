"""The creatures of the book, as data."""

from domain.aggregates.creature import Attack
from domain.play.monsters import Monster
from domain.play.traits import Bonus
from domain.rulesets.desperate.folk import Knack
from domain.rulesets.desperate.ranks import Pack
from domain.trait import Hooks


def creature(name: str, hit_dice: int, *parts: Attack | Hooks) -> Monster:
    """D77, D78. Under one Hit Die is written as 0."""
    return Monster(
        name,
        f"{hit_dice}d6" if hit_dice else "1d3",
        attacks=tuple(part for part in parts if isinstance(part, Attack)) or (Attack("blow"),),
        traits=tuple(part for part in parts if not isinstance(part, Attack)),
        numbers={"hit_dice": hit_dice},
    )


BESTIARY = {
    monster.name: monster
    for monster in (
        creature("goblin", 0, Knack("sees in the dark"), Bonus("attack", -1, when="sunlight")),
        creature("ogre", 3, Attack("blow", "1d6+2")),
        creature("orc", 1),
        creature("wolf", 1, Attack("bite"), Pack()),
    )
}
