"""What one piece of notation may ask for, and how it is turned down."""

from typing import NoReturn

from domain.text.refusal import Refused

MAX_LENGTH = 500
MAX_RESULTS = 20
MAX_TERMS = 50
MAX_NESTING = 10
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_CHAIN = 20
"""The extra faces that one die may draw by exploding or being rerolled."""
MAX_FACES = 5_000
"""The faces drawn for one input, if every chain runs to its end."""
MAX_TOTAL = 2**53 - 1
"""Past this, a JSON reader that uses doubles sees another number."""


def refuse(detail: str) -> NoReturn:
    raise Refused("bad_dice", detail)


def check_dice(dice: int, faces: int) -> None:
    if dice > MAX_DICE:
        refuse(f"That is too many dice: roll at most {MAX_DICE:,} at once.")
    if faces > MAX_FACES:
        refuse(
            f"Explosions and rerolls could take that past {MAX_FACES:,} faces: roll at most "
            f"{MAX_FACES // (MAX_CHAIN + 1)} such dice at once."
        )


def check_range(low: int, high: int) -> None:
    if low < -MAX_TOTAL or high > MAX_TOTAL:
        refuse(f"That could come to too large a number: stay within ±{MAX_TOTAL:,}.")
