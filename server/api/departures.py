"""Stopping a request's work when its client has gone."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

_LOOK_SECONDS = 0.1


@contextmanager
def while_connected(request: web.Request) -> Iterator[None]:
    """aiohttp can cancel only every handler or none, and a command or a restore must finish."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    timer: asyncio.TimerHandle

    def look() -> None:
        nonlocal timer
        if task and request.transport is None:
            task.cancel()
        # Even after cancelling, since on Python 3.11 a call to Redis can lose a cancellation.
        timer = loop.call_later(_LOOK_SECONDS, look)

    timer = loop.call_later(_LOOK_SECONDS, look)
    try:
        yield
    finally:
        timer.cancel()
