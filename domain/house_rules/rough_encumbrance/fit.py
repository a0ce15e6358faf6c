"""What rough encumbrance needs from a ruleset."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from domain.aggregates.combat import Fight, Phases
from domain.aggregates.creature import Creature, Item
from domain.dice.throw import Modifier
from domain.engine.command import Command
from domain.engine.rules import nothing
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.step import Step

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
    hamper: Callable[[Scene, Step], Step] = lambda _, step: step
    """Any command's step, with what a load does to it."""
    features: Callable[[Creature], tuple[str, ...]] = nothing
