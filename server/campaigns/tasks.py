"""Work that goes on in the background, kept track of so that it can be stopped."""

import asyncio
import errno
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import structlog
from msgspec import DecodeError
from redis.exceptions import OutOfMemoryError

from domain.text.refusal import Refused
from projections.history.archive import Unreadable
from server.runtime import metrics
from server.runtime.logging import is_news
from server.storage.connection import FAILURES
from server.storage.logs import damaged

log = structlog.get_logger()

PASSING = ("unavailable", "rate_limited")
"""The refusals after which a client sends the same thing again."""


def as_refusal(error: Exception) -> Refused:
    """What to tell a client about any failure."""
    if isinstance(error, Refused):
        return error
    # What a client sends is decoded under guard, so this was stored.
    if (
        isinstance(error, DecodeError | UnicodeDecodeError | Unreadable)
        or "WRONGTYPE" in str(error)[:200]
    ):
        if is_news(str(error)):
            log.error("something stored cannot be read", exc_info=error)
        return damaged("part of it cannot be read")
    if isinstance(error, FAILURES):
        metrics.REDIS_FAILURES.inc()
        is_full = isinstance(error, OutOfMemoryError)
        if is_news(str(error)):
            log.error("Redis is full" if is_full else "Redis failed", error=str(error))
        if is_full:
            why = "The server's store is full. Tell the host."
        else:
            why = "The server cannot reach its store just now. Send the same thing again soon."
        return Refused("unavailable", why)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        if is_news(str(error)):
            log.error("the disk is full: free some space in the data folder", error=str(error))
        return Refused("unavailable", "The server's disk is full. Tell the host.")
    log.error("unexpected failure", exc_info=error)
    return Refused("internal", "The server failed. The host's log says why.")


class Tasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        async def repeat() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    as_refusal(error)
                await asyncio.sleep(seconds)

        self.start(repeat())

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            as_refusal(error)

    def __len__(self) -> int:
        return len(self._tasks)

    async def stop(self) -> None:
        # On Python 3.11 a task inside `wait_for`, as in any Redis call, can lose a cancellation.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)
