"""What going hungry needs from a ruleset, and the usual answers for a game of hit points."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.aggregates.creature import Creature
from domain.engine.house_rule import Check
from domain.engine.rules import nothing
from domain.engine.tx import Tx
from domain.journey.days import Night
from domain.play.attack import Die, Heal
from domain.play.trials import Amount, counting
from domain.step import Step, Steps
from domain.trait import Trait, Traits
from domain.words import counted

RESTED = "food and sleep"


class Nourished(Trait, frozen=True, tag="starving.nourished"):
    """The best of what its bearer has eaten today."""

    bonus: int = 0
    favourite: bool = False

    def explain(self) -> str:
        gains = ["advantage"] * self.favourite + [f"+{self.bonus}"] * bool(self.bonus)
        return f"{' and '.join(gains)} on tonight's healing" if gains else "heals after sleep"


def hit_die(me: Creature, night: Night, meal: Nourished, roll: type[Amount] = Amount) -> Steps:
    """H-FOOD5, H-FOOD8, H-FOOD9."""
    if me.numbers.get("hp", 0) >= me.numbers.get("max_hp", 0):
        return ()
    dish = counting(("a good dish", meal.bonus))
    return (roll(me.id, "1d6", Heal(me.id, RESTED), dish, edge=int(meal.favourite)),)


@dataclass(frozen=True, kw_only=True)
class Toll:
    """What attribute damage is in this game."""

    attributes: tuple[str, ...]
    """The usual one first."""
    left: Callable[[Creature, str], int]
    borne: Callable[[str, int], Traits]
    """What a sickness carries, given all that it has taken."""
    taken: Callable[[Creature, str, int], Steps]
    """What follows a fresh loss, for one who bears it already."""


class ShiftMaximum(Step, frozen=True, tag="starving.shift_maximum"):
    who: str
    by: int

    def run(self, tx: Tx) -> Steps:
        who, reason = self.who, "sickness" if self.by < 0 else "a cure"
        tx.add(who, "max_hp", self.by, reason)
        if tx.number(who, "hp") > (most := tx.number(who, "max_hp")):
            tx.set(who, "hp", most, reason)
        return (Die(who, reason),) if most <= 0 else ()


class Sapped(Trait, frozen=True, tag="starving.sapped"):
    lost: int

    def explain(self) -> str:
        return f"{counted(self.lost, 'maximum hit point')} lost until cured"

    def on_ended(self, tx: Tx, me: Creature) -> Steps:
        return (ShiftMaximum(me.id, self.lost),)


MAXIMUM_HP = Toll(
    attributes=("maximum hit points",),
    left=lambda me, _: me.numbers.get("max_hp", 0),
    borne=lambda _, lost: (Sapped(lost),),
    taken=lambda me, _, amount: (ShiftMaximum(me.id, -amount),),
)


@dataclass(frozen=True, kw_only=True)
class Fit:
    forage: Check
    stomach: Check
    """The save against sickness."""
    physic: Check
    """The check to cure with herbs."""
    toll: Toll = MAXIMUM_HP
    heal: Callable[[Creature, Night, Nourished], Steps] = hit_die
    night: Callable[[Tx, Creature, Night], Steps] = nothing
    """Whatever the game's night does, apart from food and healing."""
    forget_hunger: Callable[[Creature], Steps] = nothing
    replaces: tuple[str, ...] = ()
    """The tags of commands that would heal without food."""
