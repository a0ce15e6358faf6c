"""Readers at the public address take turns, so that no crowd of them holds up a table."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from domain.text.refusal import require
from server.campaigns.campaign import Seat
from server.runtime.turns import Turns

MAX_WAITING = 1000
MAX_WAITING_AT_AN_ADDRESS = 100
MAX_CONNECTED = 2000
"""Well short of the files that a process may open, so that members can always connect."""
MAX_CONNECTED_AT_AN_ADDRESS = 100
_BUSY = "Many lurkers are reading just now. Send it again in a moment."


class Lane:
    """An address has one request at a time in line, so a greedy one delays only itself."""

    def __init__(self, width: int) -> None:
        self._room, self._waiting = asyncio.Semaphore(width), 0
        self._addresses = Turns(MAX_WAITING_AT_AN_ADDRESS, _BUSY)

    @asynccontextmanager
    async def turn(self, seat: Seat) -> AsyncIterator[None]:
        """A member waits for nobody."""
        if seat.visitor is None:
            yield
            return
        require(self._waiting < MAX_WAITING, _BUSY, "rate_limited")
        self._waiting += 1
        try:
            with self._addresses.place(seat.visitor.address) as place:
                async with place, self._room:
                    seat.require_valid()
                    yield
        finally:
            self._waiting -= 1


class Lurkers:
    def __init__(self) -> None:
        self.reads = Lane(2)
        self.long_jobs = Lane(1)
        """So they never hold more than one of the places that members' jobs wait for."""
        self._connected = Counter[str]()

    @contextmanager
    def connection(self, seat: Seat) -> Iterator[None]:
        """Held for as long as a socket or a stream is open. A member's is not counted."""
        if seat.visitor is None:
            yield
            return
        address, counts = seat.visitor.address, self._connected
        has_room = counts.total() < MAX_CONNECTED and counts[address] < MAX_CONNECTED_AT_AN_ADDRESS
        require(has_room, "Too many lurkers are connected just now. Try later.", "rate_limited")
        counts[address] += 1
        try:
            yield
        finally:
            counts[address] -= 1
            if not counts[address]:
                del counts[address]
