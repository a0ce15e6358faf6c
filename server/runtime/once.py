"""Results that many ask for: each is made once, and the latest are kept."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache
from msgspec import msgpack

T = TypeVar("T")

_KEY_BYTES = 512


class Once:
    def __init__(self, max_bytes: int) -> None:
        def size(result: object) -> int:
            return min(max_bytes, _KEY_BYTES + len(msgpack.encode(result)))

        self.kept: LRUCache[Hashable, Any] = LRUCache(max_bytes, size)
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}

    async def get(self, key: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        """A failure reaches those who were waiting, and is not kept."""
        kept: T | None = self.kept.get(key)
        if kept is not None:
            return kept
        if key not in self._under_way:
            self._under_way[key] = asyncio.ensure_future(make())
            self._under_way[key].add_done_callback(partial(self._keep, key))
        # The first to ask may leave while others still wait.
        made: T = await asyncio.shield(self._under_way[key])
        return made

    def _keep(self, key: Hashable, done: asyncio.Task[Any]) -> None:
        del self._under_way[key]
        if not done.cancelled() and not done.exception():
            self.kept[key] = done.result()

    def close(self) -> None:
        for each in self._under_way.values():
            each.cancel()
