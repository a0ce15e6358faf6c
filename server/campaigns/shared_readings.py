"""Readings of the log that all of one audience share: a crowd costs what one reader does."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from copy import copy
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache
from msgspec import msgpack
from msgspec.structs import replace

from server.campaigns.campaign import Seat
from server.storage.marks import Marks

T = TypeVar("T")

MAX_BYTES = 16 * 1024 * 1024
_KEY_BYTES = 1024
_REFEREES, _PUBLIC = "+", "*"


def _size(reading: object) -> int:
    return min(MAX_BYTES, _KEY_BYTES + len(msgpack.encode(reading)))


class SharedReadings:
    """Each is of one head, by its hash, so none can be out of date."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._kept: LRUCache[Hashable, Any] = LRUCache(MAX_BYTES, _size)
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}

    async def read(self, seat: Seat, what: Hashable, make: Callable[[Seat], Awaitable[T]]) -> T:
        """`make` must go only by what its reader is shown. Nobody may change what it gives.

        Its seat stands still, since a role that changed halfway would leak to the others.
        """
        while True:
            still = replace(seat, campaign=copy(seat.campaign))
            campaign, reader = still.campaign, still.member
            head = campaign.id, campaign.epoch, campaign.state.hash
            audience = _REFEREES
            if not reader.is_referee:
                confidants = await self._once(
                    head, partial(self._marks.confidants, campaign.id, campaign.state.seq)
                )
                audience = reader.id if reader.id in confidants else _PUBLIC
            reading = await self._once((head, audience, what), partial(make, still))
            if seat.member.is_referee == reader.is_referee:
                return reading

    async def _once(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        kept: T | None = self._kept.get(key)
        if kept is not None:
            return kept
        if key not in self._under_way:
            self._under_way[key] = asyncio.ensure_future(make())
            self._under_way[key].add_done_callback(partial(self._keep, key))
        # The first reader may leave while others still wait.
        return await asyncio.shield(self._under_way[key])

    def _keep(self, key: Hashable, done: asyncio.Task[Any]) -> None:
        del self._under_way[key]
        if not done.cancelled() and not done.exception():
            self._kept[key] = done.result()

    def close(self) -> None:
        for each in self._under_way.values():
            each.cancel()
