"""The parts that every roll is recorded in."""

from collections.abc import Callable

from msgspec import Struct

Draw = Callable[[int], int]
"""Takes a number of sides and gives a face, from 1 up."""


class Throw(Struct, frozen=True, gc=False, omit_defaults=True):
    """Dice of one size. Every face drawn is here, in the order it was drawn."""

    sides: int
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()
    """Indexes into `faces` of those that do not count: rerolled, or not kept."""


class Modifier(Struct, frozen=True, gc=False):
    name: str
    value: int
