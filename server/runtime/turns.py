"""Each campaign's uploads wait for one another, and so never for a whole batch of another's."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field

from domain.text.refusal import require

MAX_UPLOADS_AT_ONCE = 16


class _Queue(Struct):
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


class Turns:
    def __init__(self) -> None:
        self._queues: dict[str, _Queue] = {}

    @contextmanager
    def place(self, campaign: str) -> Iterator[asyncio.Lock]:
        """A place in the campaign's queue, and the lock to hold while a worker is busy for it."""
        queue = self._queues.setdefault(campaign, _Queue())
        busy = f"A campaign takes {MAX_UPLOADS_AT_ONCE} uploads at once. Send it again shortly."
        require(queue.length < MAX_UPLOADS_AT_ONCE, busy, "rate_limited")
        queue.length += 1
        try:
            yield queue.turn
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[campaign]
