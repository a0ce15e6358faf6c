"""What firearms need from a ruleset (H-GUN1 to H-GUN3)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from domain.aggregates.creature import Creature, Item
from domain.engine.command import Command
from domain.play.attack import Blow
from domain.step import Runnable, Steps


@dataclass(frozen=True, kw_only=True)
class Fit:
    missile: str
    """The tag of an attack from afar."""
    dodge: Callable[[Blow], Steps] | None
    """The target's save, which leads to a hit if it fails. Without one, the shooter rolls."""
    band: Callable[[Runnable, Steps], Runnable]
    """Given a step of an attack and what follows a graze: the attack roll, in bands."""
    worn: Callable[[Creature], Iterable[Item]] = lambda me: me.items
    plate: str = "plate"
    """The tag of the heaviest armour."""
    strength: Callable[[Creature], int] = lambda _: 10
    commands: tuple[type[Command], ...] = ()
    """Those of the ruleset's own that have to change."""
