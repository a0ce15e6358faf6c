"""Work written top to bottom, with a bare `yield` between its stages.

A processor runs one short piece of code many times much faster than it runs a long piece, which
does not fit its caches. So a busy server takes the commands of many campaigns through each stage
together. The result is the same either way.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Staged = Generator[None, None, T]


def finished(work: Staged[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
