"""What `small_gods` asks of a ruleset."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.aggregates.creature import Condition, Creature
from domain.aggregates.library import Library
from domain.engine.house_rule import Check
from domain.engine.rules import Rules, nothing
from domain.engine.scene import Scene
from domain.play.conditions import Afflict
from domain.play.effects import Spell
from domain.play.gods import God
from domain.step import Step, Steps


@dataclass(frozen=True, kw_only=True)
class Fit:
    rite: Check
    teach: Callable[[Scene, Creature, Spell, God], Steps] | None = None
    """Makes a miracle one of the game's own spells, or refuses. Without it, one works daily."""
    casting: Check | None = None
    """What a daily miracle must pass."""
    spell: Callable[[Library, str], Spell | None] = lambda library, name: library.get(Spell, name)
    is_devout: Callable[[Creature], bool] = lambda _: False
    """Whether one patron may grant them several miracles."""
    curse: Callable[[str, Condition], Step] = Afflict
    adapt: Callable[[Rules], Rules] = lambda rules: rules
    """The ruleset's own changes, which are made last."""
    switch_on: Callable[[Scene], Steps] = nothing
