"""A few places, shared out in rotation: among campaigns, and within each among its askers."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from msgspec import Struct, field

from domain.text.refusal import require


class _Asker(Struct):
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)
    places: int = 0
    """Waiting and running."""


class FairQueue:
    """The next place goes to the campaign that holds fewest, and then that was served longest ago.

    No campaign may hold them all, so a quiet one seldom waits at all.
    """

    def __init__(
        self, width: int, per_campaign: int, per_asker: int, backlog: int | None = None
    ) -> None:
        """An asker with `backlog` turns waiting or running is refused another."""
        self._free, self._per_campaign, self._per_asker = width, per_campaign, per_asker
        self._backlog = backlog
        self._campaigns: dict[str, dict[str, _Asker]] = {}
        """Both levels are in the order of their last turn."""
        self._held = Counter[str]()

    @asynccontextmanager
    async def turn(self, campaign: str, asker: str = "") -> AsyncIterator[None]:
        askers = self._campaigns.setdefault(campaign, {})
        mine = askers.setdefault(asker, _Asker())
        why = f"You have {self._backlog} such requests under way. Send it again when one has ended."
        require(mine.places != self._backlog, why, "rate_limited")
        called = asyncio.get_running_loop().create_future()
        mine.waiting.append(called)
        mine.places += 1
        try:
            self._call_next([campaign])
            # Shielded, so that it is done only if a place was given.
            await (called if called.done() else asyncio.shield(called))
            yield
        finally:
            mine.places -= 1
            if called.done():
                self._free += 1
                self._held[campaign] -= 1
                askers[asker] = askers.pop(asker)
                self._campaigns[campaign] = self._campaigns.pop(campaign)
            else:
                mine.waiting.remove(called)
            if not mine.places:
                del askers[asker]
            if not askers:
                del self._campaigns[campaign], self._held[campaign]
            # While a place was free, only a campaign's own share can have kept anyone waiting.
            self._call_next(self._campaigns if self._free == 1 else [campaign])

    def _call_next(self, among: Iterable[str]) -> None:
        if not self._free:
            return
        best: tuple[str, _Asker] | None = None
        for campaign in among:
            held = self._held[campaign]
            if held < (self._held[best[0]] if best else self._per_campaign):
                askers = self._campaigns.get(campaign, {}).values()
                if asker := next(filter(self._may_start, askers), None):
                    best = campaign, asker
                    if not held:
                        break
        if best:
            self._free -= 1
            self._held[best[0]] += 1
            best[1].waiting.popleft().set_result(None)

    def _may_start(self, asker: _Asker) -> bool:
        return bool(asker.waiting) and asker.places - len(asker.waiting) < self._per_asker
