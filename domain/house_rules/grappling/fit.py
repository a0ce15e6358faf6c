"""What grappling borrows from a ruleset."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.aggregates.creature import Creature
from domain.engine.house_rule import Vie
from domain.engine.rules import Rules
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.grappling.defenceless import with_harsher_damage
from domain.play.attack import Blow, Strike
from domain.step import Steps

GRAPPLE = "grapple"
"""The tag on every contest for a hold, and the roll that a size bonus goes on."""
MOVES = "wrestling_moves"
WIZLOCK = "Wizlock"


def was_granted_wizlock(me: Creature) -> bool:
    return WIZLOCK in me.listing(MOVES)


@dataclass(frozen=True, kw_only=True)
class Fit:
    contest: Vie
    is_slight: Callable[[Tx, Creature], bool]
    """Whether a monster is of 1 HD or under, and of no rank."""
    exploit: Callable[[Rules], Rules] = with_harsher_damage
    """The rules, with blows against the defenceless made worse."""
    knows_wizlock: Callable[[Creature], bool] = was_granted_wizlock
    cast_wizlock: Callable[[Scene, Creature, Blow], Steps] = lambda _, __, touch: (Strike(touch),)
    """Refuse, or pay for the spell and try to land its touch."""
