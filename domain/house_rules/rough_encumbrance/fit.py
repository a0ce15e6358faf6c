"""What rough encumbrance needs from a ruleset."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from domain.aggregates.combat import Fight, Phases
from domain.aggregates.creature import Creature, Item
from domain.dice.throw import Modifier
from domain.engine.command import Command
from domain.engine.tx import Tx

NAME = "rough_encumbrance"
Lead = Callable[[], int]
"""Rolls initiative for both sides, and gives how far ahead the party is."""


@dataclass(frozen=True, kw_only=True)
class Fit:
    initiative: Callable[[Tx, Fight, Lead], Phases]
    checks: tuple[type[Command], ...]
    """Its checks, made to feel a load."""
    penalty: Callable[[int], Modifier] = lambda dex: Modifier("load", dex)
    """What a Dexterity penalty does to a roll."""
    kit: Callable[[Creature], tuple[Item, ...]] = attrgetter("items")
    wears: Callable[[Creature, Item], bool] = lambda *_: True
    aims_by_dex: Callable[[Creature], bool] = lambda _: False
    """Whether their missile attacks take a Dexterity adjustment, which has the penalty in it."""
