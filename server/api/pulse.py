"""Noticing a websocket whose other end has gone, and keeping a quiet one open through a proxy."""

import asyncio
from math import inf
from time import monotonic

from server.api.wire import Wire

QUIET_SECONDS = 30.0
"""Half of the minute after which nginx closes a quiet connection."""

_PING = b"\x89\x00"


class Pulse:
    """aiohttp's own heartbeat schedules a callback for every frame that arrives."""

    __slots__ = ("_heard", "_timer", "_wire")

    def __init__(self, wire: Wire) -> None:
        self._wire, self._heard = wire, monotonic()
        self._check()

    def pause(self) -> None:
        """While the server is busy with one frame, it would not read the answer to a ping."""
        self._heard = inf

    def resume(self) -> None:
        self._heard = monotonic()

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self, pinged_after: float | None = None) -> None:
        later, quiet = asyncio.get_running_loop().call_later, max(monotonic() - self._heard, 0)
        if pinged_after == self._heard:
            self._wire.transport.abort()
        elif quiet < QUIET_SECONDS:
            self._timer = later(QUIET_SECONDS - quiet, self._check)
        else:
            self._wire.push(_PING)
            self._timer = later(QUIET_SECONDS / 2, self._check, self._heard)
