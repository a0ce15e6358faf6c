"""Campaigns share the event loop fairly, and whatever does not wait here goes before them all.

Long work calls `await give_way(campaign)` before each piece. However many tasks do so, together
they hold the loop for one slice at a time. Nothing is held between calls, so a task may wait for a
slow client, a worker or a lock, and keep nobody else waiting.
"""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from heapq import heappop, heappush
from time import monotonic
from weakref import WeakKeyDictionary

SLICE_SECONDS = 0.003
FREE_TURNS = 6
"""Turns of the loop between slices: enough for a command to get from its socket to Redis."""
CREDIT_SECONDS = 0.02
"""The work for which a campaign that has been quiet goes ahead of the busy ones."""
LEAST_COST_SECONDS = 0.0001
DOOR = ""
"""The line for work that belongs to no campaign, or to none that is known yet."""

_FIRST: list[object] = []
"""Tasks, and not a context variable, which the tasks that they start would inherit."""


class _Lines:
    """One line for each campaign. The next to go is of the one that has had the least time."""

    def __init__(self) -> None:
        self._lines: dict[str, deque[asyncio.Future[None]]] = {}
        self._next: list[tuple[float, str]] = []
        self._used: dict[str, float] = {}
        self._level = 0.0
        """What the busy campaigns have used."""

    def __bool__(self) -> bool:
        return bool(self._lines)

    def join(self, campaign: str, at_front: bool) -> asyncio.Future[None]:
        if campaign not in self._lines:
            self._lines[campaign] = deque()
            heappush(self._next, (self.charge(campaign, 0), campaign))
        called = asyncio.get_running_loop().create_future()
        line = self._lines[campaign]
        (line.appendleft if at_front else line.append)(called)
        return called

    def charge(self, campaign: str, seconds: float) -> float:
        used = max(self._used.get(campaign, 0), self._level - CREDIT_SECONDS) + seconds
        self._used[campaign] = used
        return used

    def call(self, count: int) -> None:
        while count and self._next:
            filed, campaign = heappop(self._next)
            line = self._lines[campaign]
            if filed == self._used[campaign]:  # Or it has been charged since, and is filed again.
                self._level = max(self._level, filed)
                self.charge(campaign, LEAST_COST_SECONDS)
                if not (called := line.popleft()).cancelled():
                    called.set_result(None)
                    count -= 1
            if line:
                heappush(self._next, (self._used[campaign], campaign))
            else:
                del self._lines[campaign]

    def forget(self) -> None:
        self._used.clear()
        self._level = CREDIT_SECONDS


class _Slices:
    def __init__(self) -> None:
        self._lines = _Lines()
        self._ends: float | None = None
        """When the latest slice runs out. None while nothing is using the loop through here."""
        self._running: tuple[object, str, float] | None = None
        """The task that was last let through, with its campaign and the time."""
        self._passed = 0

    def is_free(self) -> bool:
        if self._ends is None:
            self._lines.forget()
            self._open(0)
            return True
        is_mine = self._running is not None and self._running[0] is asyncio.current_task()
        return (is_mine or not self._lines) and monotonic() < self._ends

    async def wait(self, campaign: str) -> None:
        await self._lines.join(campaign, at_front=asyncio.current_task() in _FIRST)
        # Several are called at once, since most need little time. Those left over keep their place.
        while self._passed and monotonic() > (self._ends or 0):
            await self._lines.join(campaign, at_front=True)
        self._passed += 1

    def run(self, campaign: str | None) -> None:
        now = monotonic()
        if self._running:
            _, payer, since = self._running
            self._lines.charge(payer, now - since)
        self._running = None if campaign is None else (asyncio.current_task(), campaign, now)

    def _open(self, called: int) -> None:
        loop = asyncio.get_running_loop()
        # The slice starts when those called do, whatever else the loop has to do first.
        self._start()
        if called:
            loop.call_soon(self._start)
            self._lines.call(called)
        loop.call_soon(self._close)

    def _start(self) -> None:
        self.run(None)
        self._ends, self._passed = monotonic() + SLICE_SECONDS, 0

    def _close(self) -> None:
        self.run(None)
        now = monotonic()
        if now < (self._ends or 0):
            self._rest(0, now, 2 * self._passed + 1)
        else:
            self._ends = 0
            self._rest(FREE_TURNS, now + SLICE_SECONDS, self._passed + 1)

    def _rest(self, turns: int, until: float, called: int) -> None:
        """An idle loop spins through these at once. A busy one must not starve the lines."""
        if turns and monotonic() < until:
            asyncio.get_running_loop().call_soon(self._rest, turns - 1, until, called)
        elif self._lines:
            self._open(called)
        else:
            self._ends = None


_BY_LOOP = WeakKeyDictionary[asyncio.AbstractEventLoop, _Slices]()


async def give_way(campaign: str) -> None:
    """Wait for the campaign's turn. With time left and nobody in line, it does not suspend."""
    loop = asyncio.get_running_loop()
    slices = _BY_LOOP.get(loop) or _BY_LOOP.setdefault(loop, _Slices())
    if not slices.is_free():
        await slices.wait(campaign)
    slices.run(campaign)


@contextmanager
def going_first() -> Iterator[None]:
    """For what a campaign's commands wait on: this task goes to the front of that line."""
    _FIRST.append(task := asyncio.current_task())
    try:
        yield
    finally:
        _FIRST.remove(task)
