"""Work that is too slow for the event loop: whose turn it is, and a process to do it in."""

import os
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, Protocol, TypeVar

from projections.statistics.odds import Encounter, Odds
from server.campaigns.campaign import Seat
from server.runtime.fair_queue import FairQueue
from server.runtime.processes import Processes
from server.storage.history import unpacked

T = TypeVar("T")

MAX_LONG_JOBS = 32
"""Of one member, waiting or running."""
_WIDTH = 4 if (os.cpu_count() or 1) > 2 else 3


class Run(Protocol):
    def __call__(self, job: Callable[..., T], *arguments: Any) -> Awaitable[T]: ...


class JobPool:
    """Each kind of work has places of its own, so none waits behind another kind.

    A job stops when its task is cancelled, whether it is waiting or running.
    """

    def __init__(self) -> None:
        self._processes = Processes(preload=["server.api.routes"])
        self._long = FairQueue(_WIDTH, per_campaign=2, per_asker=1, backlog=MAX_LONG_JOBS)
        self._quick = FairQueue(_WIDTH, per_campaign=2, per_asker=2)
        self._previews = FairQueue(_WIDTH, per_campaign=1, per_asker=1, backlog=MAX_LONG_JOBS)
        self._upkeep = FairQueue(1, per_campaign=1, per_asker=1)
        self._hosts = FairQueue(2, per_campaign=2, per_asker=2)

    @asynccontextmanager
    async def long(self, seat: Seat) -> AsyncIterator[Run]:
        """A turn at a transcript or an audit. Write the job's files within it, and not before."""
        async with self._long.turn(seat.campaign.id, seat.admits.member):
            seat.require_valid()
            yield self._processes.run

    @asynccontextmanager
    async def quick(self, campaign: str, asker: str = "") -> AsyncIterator[Run]:
        """A turn at what takes a moment, such as a picture, a page or one step of a search."""
        async with self._quick.turn(campaign, asker):
            yield self._processes.run

    @asynccontextmanager
    async def preview(self, seat: Seat) -> AsyncIterator[None]:
        """It runs in slices, as its command would. The turn bounds how much log is held at once."""
        async with self._previews.turn(seat.campaign.id, seat.admits.member):
            yield

    @asynccontextmanager
    async def upkeep(self, campaign: str) -> AsyncIterator[Run]:
        """A turn at what nobody is waiting for."""
        async with self._upkeep.turn(campaign):
            yield self._processes.run

    async def quickly(self, seat: Seat, job: Callable[..., T], *arguments: Any) -> T:
        async with self.quick(seat.campaign.id, seat.admits.member) as run:
            return await run(job, *arguments)

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """For the host and the daily backup, in places that no member can take."""
        async with self._hosts.turn(""):
            return await self._processes.run(job, *arguments)

    def close(self) -> None:
        self._processes.close()


def encounter_odds(state: bytes, start: dict[str, Any], fights: int, seconds: float) -> Odds:
    scratch = random.Random().random
    encounter = Encounter(unpacked(state), start)
    deadline = time.monotonic() + seconds
    return encounter.odds(
        fights, lambda sides: int(scratch() * sides) + 1, lambda: time.monotonic() < deadline
    )
