"""A house rule is a function from rules to rules. It never names a ruleset."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from msgspec import Struct

from domain.aggregates.creature import Creature
from domain.dice.throw import Modifier
from domain.engine.command import Command
from domain.engine.rules import Rules, nothing
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.step import Steps

Fit = TypeVar("Fit")


@dataclass(frozen=True, kw_only=True)
class HouseRule(Generic[Fit]):
    """`Fit` is what it needs from a ruleset, which keeps one in its `stand_ins` folder."""

    name: str
    summary: str
    revision: int = 1
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    clashes: Mapping[str, str] = field(default_factory=dict)
    """The house rules that it cannot be played with, and why."""
    order: int = 50
    """Lower is laid on first, so higher has the last word."""
    lay_on: Callable[[Rules, Fit], Rules]
    switch_on: Callable[[Scene], Steps] = nothing
    """Refuse, or bring a running game into line. The steps run under the new rules."""
    switch_off: Callable[[Scene], Steps] = nothing
    """The same, on the way out."""


class Attempt(Struct, frozen=True, kw_only=True):
    """One side of a roll that a house rule asks its ruleset for."""

    who: str
    label: str
    attribute: str = ""
    """One of the classic six, in full and in lower case. A ruleset without them ignores it."""
    bonuses: tuple[Modifier, ...] = ()
    tags: tuple[str, ...] = ()
    """What traits are told of it, beside the attribute."""
    audience: tuple[str, ...] | None = None

    @property
    def all_tags(self) -> tuple[str, ...]:
        return (self.attribute, *self.tags)


Check = Callable[[Tx, Attempt, Steps, Steps], Steps]
"""Given what follows success, and failure."""
Vie = Callable[[Tx, Attempt, Attempt, Steps, Steps, Steps], Steps]
"""Given what follows if the first wins, loses, or neither does."""


def extended(
    rules: Rules,
    *commands: type[Command],
    features: Callable[[Creature], tuple[str, ...]] = nothing,
    **changes: Any,
) -> Rules:
    """With more commands and more lines on a sheet, and any other field replaced."""
    return replace(
        rules,
        commands=(*rules.commands, *commands),
        features=lambda me: (*rules.features(me), *features(me)),
        **changes,
    )


def fit_of(rules: Rules, kind: type[Fit]) -> Fit:
    """For a command or a step, which knows only the rules in force."""
    return next(fit for fit in rules.fits.values() if isinstance(fit, kind))
