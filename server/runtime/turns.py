"""Each asker's requests wait for one another, and so never for a whole batch of another's."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field

from domain.text.refusal import require


class _Queue(Struct):
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Turns:
    def __init__(self, most: int, busy: str) -> None:
        """An asker who has `most` places already is refused, and told `busy`."""
        self._most, self._busy = most, busy
        self._queues: dict[str, _Queue] = {}

    @contextmanager
    def place(self, asker: str) -> Iterator[asyncio.Lock]:
        """A place in the asker's queue, and the lock to hold while the work is done."""
        queue = self._queues.setdefault(asker, _Queue())
        require(queue.length < self._most, self._busy, "rate_limited")
        queue.length += 1
        try:
            yield queue.turn
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[asker]
