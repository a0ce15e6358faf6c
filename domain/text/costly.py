"""Pure work on members' text, which a long or intricate text makes slow.

A server cannot stop for it. So within `attempt`, each result is looked up on a shelf. One that is
missing and would be slow raises `NotReady`, and the server has it made elsewhere and tries again.
Outside `attempt`, as in a worker or at the command line, the work is simply done.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from hashlib import sha256
from typing import Any, Protocol, TypeVar, TypeVarTuple

from msgspec import msgpack

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_LIGHT = 400
"""Marks and lines, which take about 3 ms in all."""
_LETTERS_PER_MARK = 40
_MARKS = b"\n[]*_~`<>|&\\!:@#-"


class Shelf(Protocol):
    def get(self, key: bytes, /) -> Any: ...

    def __setitem__(self, key: bytes, result: Any, /) -> None: ...


class NotReady(Exception):
    """Put `job(*arguments)` on the shelf under `key`. It and they can be pickled."""

    def __init__(self, key: bytes, job: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.key, self.job, self.arguments = key, job, arguments


_shelf: ContextVar[Shelf | None] = ContextVar("shelf", default=None)


def attempt(shelf: Shelf, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """`work` must be safe to start again."""
    token = _shelf.set(shelf)
    try:
        return work(*arguments)
    finally:
        _shelf.reset(token)


def is_light(*arguments: object) -> bool:
    data = b"".join(each.encode() for each in arguments if isinstance(each, str))
    marks = len(data) - len(data.translate(None, _MARKS)) + 10 * data.count(b"www.")
    return marks + len(data) // _LETTERS_PER_MARK <= MAX_LIGHT


def costly(
    job: Callable[[*Arguments], T], is_light: Callable[..., bool] = is_light
) -> Callable[[*Arguments], T]:
    """Its arguments are plain data. Its result is shared, and is never None."""

    @wraps(job)
    def shelved(*arguments: *Arguments) -> T:
        if (shelf := _shelf.get()) is None:
            return job(*arguments)
        key = sha256(msgpack.encode((job.__module__, job.__name__, arguments))).digest()
        result: T | None = shelf.get(key)
        if result is None:
            if not is_light(*arguments):
                raise NotReady(key, shelved, arguments)
            result = shelf[key] = job(*arguments)
        return result

    return shelved


def always_costly(job: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    return costly(job, lambda *_: False)
