"""Rendering members' text, which a long or intricate text makes slow.

A server cannot stop for it. So within `attempt`, each result is looked up on a shelf. One that is
missing and would be slow raises `NotReady`, and the server has it made elsewhere and tries again.
Outside `attempt`, as in a worker or at the command line, it is simply made.
"""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from hashlib import sha256
from typing import Any, Protocol, TypeVar, TypeVarTuple

from msgspec import msgpack

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_MARKS = 600
"""The marks and lines that one attempt reads by itself, which take about 5 ms."""
_MARKS_PER_ADDRESS = 10
_LETTERS_PER_MARK = 40
_MARKS = b"\n[]*_~`<>|&\\!:@#-"


class Shelf(Protocol):
    def get(self, key: bytes, /) -> Any: ...

    def __setitem__(self, key: bytes, result: Any, /) -> None: ...


class NotReady(Exception):
    """Put `job(*arguments)` on the shelf under `key`. It and they can be pickled."""

    def __init__(self, key: bytes, job: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.key, self.job, self.arguments = key, job, arguments


class _Attempt:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self._texts, self._marks = shelf, set[str](), 0

    def affords(self, arguments: tuple[Any, ...]) -> bool:
        """Each text counts once, since the latest are not parsed again."""
        new = {each for each in arguments if isinstance(each, str)} - self._texts
        data = "".join(new).encode()
        self._texts |= new
        self._marks += len(data) - len(data.translate(None, _MARKS))
        self._marks += _MARKS_PER_ADDRESS * (data.count(b"www.") + data.count(b"://"))
        self._marks += len(data) // _LETTERS_PER_MARK
        return self._marks <= MAX_MARKS


_attempt: ContextVar[_Attempt | None] = ContextVar("attempt", default=None)


def attempt(shelf: Shelf, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """`work` must be safe to start again."""
    token = _attempt.set(_Attempt(shelf))
    try:
        return work(*arguments)
    finally:
        _attempt.reset(token)


def costly(job: Callable[[*Arguments], T], always: bool = False) -> Callable[[*Arguments], T]:
    """Its arguments are plain data. Its result is shared, and is never None."""

    @wraps(job)
    def shelved(*arguments: *Arguments) -> T:
        if (trying := _attempt.get()) is None:
            return job(*arguments)
        key = sha256(msgpack.encode((job.__module__, job.__name__, arguments))).digest()
        result: T | None = trying.shelf.get(key)
        if result is None:
            if always or not trying.affords(arguments):
                raise NotReady(key, shelved, arguments)
            result = trying.shelf[key] = job(*arguments)
        return result

    return shelved


def always_costly(job: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    return costly(job, always=True)
