"""Attributes, and what follows from them (P1 to P17, P89)."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from domain.dice.throw import Modifier
from domain.engine.command import Offer
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.mechanics.checks.rolls import added, counting
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.model.trait import Trait
from domain.text.words import counted

Attribute = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Save = Literal["fortitude", "reflex", "warding"]
Class = Literal["warrior", "occultist", "thief", "pilgrim"]
Alignment = Literal["neutral", "lawful", "chaotic"]
Shift = Annotated[int, Meta(ge=-100, le=100)]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
CLASSES: tuple[Class, ...] = get_args(Class)
ALIGNMENTS: tuple[Alignment, ...] = get_args(Alignment)
SAVES: dict[Save, tuple[Attribute, Attribute]] = {
    "fortitude": ("strength", "constitution"),
    "reflex": ("dexterity", "charisma"),
    "warding": ("intelligence", "wisdom"),
}
BEST_SAVE = 2
TRADES = "right to trade scores"
"""The fact that a character bears for as long as their creation is not over."""


class Altered(Trait, frozen=True, tag="altered"):
    attribute: Attribute
    by: Shift

    def explain(self) -> str:
        return f"{self.by:+} to {self.attribute.title()}"


def is_a(me: Creature, calling: Class) -> bool:
    return me.facts.get("class") == calling


def level(me: Creature) -> int:
    """Or a monster's Hit Dice."""
    return me.numbers.get("hit_dice" if me.kind == "monster" else "level", 1)


def shift(me: Creature, attribute: str) -> int:
    return sum(each.by for each in me.bearing(Altered) if each.attribute == attribute)


def score(me: Creature, attribute: str) -> int:
    return me.numbers.get(attribute, 10) + shift(me, attribute)


def adjustment(value: int) -> int:
    return -2 if value <= 3 else -1 if value <= 7 else 0 if value <= 13 else 1 if value <= 17 else 2


def adj(me: Creature, attribute: Attribute) -> int:
    return adjustment(score(me, attribute)) + added(me.bonuses("adjustment", (attribute,)))


def slots(me: Creature) -> int | None:
    return None if me.kind == "monster" else max(0, score(me, "constitution") * 3 // 2)


def most_followers(me: Creature) -> int:
    return max(0, score(me, "charisma") // 2)


def starting_languages(intelligence: int) -> int:
    return max(1, intelligence // 5)


def starting_spells(intelligence: int) -> int:
    return max(0, adjustment(intelligence) + 1)


def save_shifts(me: Creature, save: Save) -> tuple[Modifier, ...]:
    """They add up to the target."""
    if "class" not in me.facts:
        return (Modifier(save.title(), min(15, max(BEST_SAVE, 16 - level(me)))),)
    better = max(SAVES[save], key=lambda attribute: adj(me, attribute))
    points = me.numbers.get(f"{save}_points", 0)
    shifts = counting(("base", 15), (better.title(), -adj(me, better)), ("points", -points))
    return shifts + counting((f"at least {BEST_SAVE}", max(0, BEST_SAVE - added(shifts))))


def settle(tx: Tx, who: str) -> None:
    """P4: creation, and trading with it, ends when a character first does anything."""
    if TRADES in tx[who].facts:
        tx.record(who, TRADES, None)


class Settle(Step, frozen=True, tag="pilgrim.settle"):
    who: str

    def run(self, tx: Tx) -> Steps:
        settle(tx, self.who)
        return ()


class AddNumbers(Step, frozen=True, tag="pilgrim.add_numbers"):
    who: str
    changes: tuple[tuple[str, int], ...]
    reason: str

    def run(self, tx: Tx) -> Steps:
        for name, by in self.changes:
            if by:
                tx.add(self.who, name, by, self.reason)
        return ()


class Inscribe(Step, frozen=True, tag="pilgrim.inscribe"):
    """Add a line to a fact that is a list."""

    who: str
    fact: str
    line: str

    def run(self, tx: Tx) -> Steps:
        if self.line not in (lines := tx[self.who].listing(self.fact)):
            tx.record(self.who, self.fact, (*lines, self.line))
        return ()


def unspent(me: Creature, number: str, thing: str, deed: str) -> str | None:
    left = me.numbers.get(number, 0)
    return f"{me.name} has {counted(left, thing)} to {deed}." if left > 0 else None


def for_each_own(context: Context, label: str, **offer: Any) -> Iterable[Offer]:
    for me in context.characters():
        yield Offer.by(me, label, **offer)
