"""What burden slots need from a ruleset."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from domain.aggregates.creature import Creature
from domain.burden.encumbrances import Burden
from domain.engine.amending import Amendments
from domain.engine.command import Command
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.gear.outfitting import Outfit
from domain.play.attack import Harm


@dataclass(frozen=True, kw_only=True)
class Fit:
    burden: Burden
    prepare: Callable[[Rules], Rules] = replace
    """The game with whatever else it must change, before the slots go in."""
    afflicts: Callable[[Tx, Creature, Harm], bool] = lambda *_: False
    """Record harm that is no injury, and say whether it was such."""
    creators: tuple[type[Command], ...] = ()
    outfit: Outfit = lambda me: me
    unsettling: tuple[type[Command], ...] = ()
    """Commands that add a load or take a slot away, and do not look for room."""
    amendments: Amendments = field(default_factory=dict)
