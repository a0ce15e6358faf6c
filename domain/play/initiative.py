"""Side initiative, in the forms that the games share."""

from domain.aggregates.combat import Fight, Phases, Side, other
from domain.engine.tx import Tx


def sides_roll(tx: Tx) -> Side | None:
    """A d6 each. Gives the higher side, or None on a tie."""
    party = tx.roll(None, "initiative", "1d6", label="party")
    foes = tx.roll(None, "initiative", "1d6", label="foes")
    return None if party == foes else "party" if party > foes else "foes"


def first(side: Side) -> Phases:
    return ((side,), (other(side),))


def higher_d6_first(tx: Tx, fight: Fight) -> Phases:
    """Ties are rolled again."""
    while (side := sides_roll(tx)) is None:
        pass
    return first(side)
