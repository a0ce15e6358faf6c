"""What webhooks and devices share: waking for new entries, taking turns, leases and retries."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable
from datetime import timedelta
from typing import Generic

import aiohttp
import structlog
from msgspec.structs import replace

from domain.table.times import stamp
from domain.text.refusal import Refused
from server.campaigns.campaign import Campaign
from server.campaigns.registry import Campaigns
from server.campaigns.tasks import as_refusal
from server.notices.answers import Answer
from server.notices.hooks import MAX_HOOKS, Progress
from server.notices.post import client
from server.notices.store import Store, Target
from server.runtime import metrics
from server.runtime.fair import give_way
from server.runtime.fair_queue import FairQueue
from server.storage.vault import fresh

log = structlog.get_logger()

BACK_OFF = (1, 5, 30, 120, 600, 3600, 4 * 3600, 12 * 3600, 24 * 3600, 24 * 3600, 24 * 3600)
"""Seconds before each retry. After the last, the sender gives up."""
LONGEST_GUESS = 3600
"""Seconds. The most that a 429 with no stated wait holds a receiver up."""
SWEEP_SECONDS = 5
MAX_SENDERS = 1000
MAX_SLOW_SENDERS = 200
"""Beside those. A receiver is among them from a slow answer until a quick one."""
SLOW_SECONDS = 2
"""It is also how long a sender keeps its place before it goes to the back of the line."""
# Shorter than a lease by more than a request can take.
WAIT_IN_PLACE = 5


class Sender(ABC, Generic[Target]):
    """Each target has a place in its campaign's log, from which one server takes it on."""

    leisure = 1
    """How many times `SWEEP_SECONDS` it lets pass between looks at every target."""

    def __init__(self, campaigns: Campaigns, store: Store[Target], may_go_private: bool) -> None:
        self.campaigns, self.store, self.may_go_private = campaigns, store, may_go_private
        self._watched: set[str] = set()
        self._nudged: set[str] = set()
        self._sending: set[tuple[str, str]] = set()
        self._slow: set[tuple[str, str]] = set()
        self._prompt_places = FairQueue(MAX_SENDERS, per_campaign=MAX_HOOKS, per_asker=1)
        self._slow_places = FairQueue(MAX_SLOW_SENDERS, per_campaign=MAX_HOOKS, per_asker=1)
        self._readers = FairQueue(4, per_campaign=1, per_asker=1)
        """For finding a place in the log. The next target of a campaign often finds it known."""
        self._sweeps = 0
        self._http: aiohttp.ClientSession | None = None

    @abstractmethod
    async def _drain(self, campaign: Campaign, id: str, holder: str, /) -> float | None:
        """Send what is due, under `holder`'s lease.

        Gives the seconds after which to look for more, or None to leave that to the next sweep.
        """

    def _is_due(self, target: Target, progress: Progress, head: int) -> bool:
        is_waiting = (progress.retry_at or "") > self.campaigns.clock.stamp()
        return progress.cursor < head and not progress.disabled and not is_waiting

    @property
    def http(self) -> aiohttp.ClientSession:
        self._http = self._http or client(self.may_go_private)
        return self._http

    def watch(self) -> None:
        self.campaigns.watchers.append(self._on_change)
        self.campaigns.tasks.every(SWEEP_SECONDS, self._sweep)

    async def close(self) -> None:
        if self._http:
            await self._http.close()

    def _on_change(self, campaign: Campaign) -> None:
        if campaign.id in self._watched:
            self.nudge(campaign.id)

    def nudge(self, campaign: str) -> None:
        self._watched.add(campaign)
        if campaign not in self._nudged:
            self._nudged.add(campaign)
            self.campaigns.tasks.start(self._start_senders(campaign))

    async def _sweep(self) -> None:
        """For retries that have come due, and for whatever another server has added or dropped."""
        known, self._watched = set(self._watched), await self.store.campaigns()
        self._slow = {each for each in self._slow if each[0] in self._watched}
        self._sweeps += 1
        for campaign in self._watched - (known if self._sweeps % self.leisure else set()):
            try:
                await self._start_senders(campaign)
            except Exception as error:  # One damaged campaign must not stop the rest.
                if as_refusal(error).code == "unavailable":
                    return

    async def _start_senders(self, campaign: str) -> None:
        self._nudged.discard(campaign)
        head = await self.campaigns.logs.length(campaign)
        targets = await self.store.all(campaign)
        await give_way(campaign)
        for target, progress in targets:
            if self._is_due(target, progress, head) and (campaign, target.id) not in self._sending:
                self._sending.add((campaign, target.id))
                self.campaigns.tasks.start(self._send(campaign, target.id))

    async def _send(self, id: str, target: str) -> None:
        holder, rest = fresh(), None
        places = self._slow_places if (id, target) in self._slow else self._prompt_places
        try:
            async with places.turn(id, target):
                await give_way(id)
                if await self.store.lease(id, target, holder):
                    try:
                        rest = await self._drain(await self.campaigns.get(id), target, holder)
                    finally:
                        await self.store.release(id, target, holder)
            if rest:
                await asyncio.sleep(rest)
        except Refused as refusal:
            log.warning("a campaign cannot be read for sending", campaign=id, why=refusal.detail)
        finally:
            self._sending.discard((id, target))
        if rest is not None:
            self.nudge(id)  # Its turn may have run out, or an entry come as it ended.

    async def _answer(
        self, campaign: str, id: str, kind: str, sending: Awaitable[Answer]
    ) -> Answer:
        began = time.monotonic()
        answer = await sending
        is_slow = time.monotonic() - began > SLOW_SECONDS
        (self._slow.add if is_slow else self._slow.discard)((campaign, id))
        metrics.DELIVERIES.labels(kind, answer.outcome).inc()
        return answer

    def _waiting(self, progress: Progress, wait: float) -> tuple[Progress, float]:
        if progress.disabled or not wait:
            return progress, 0
        until = self.campaigns.clock.now() + timedelta(seconds=wait)
        return replace(progress, retry_at=stamp(until)), wait


def end_of_turn() -> float:
    return time.monotonic() + SLOW_SECONDS


def retried(progress: Progress, answer: Answer) -> tuple[Progress, float] | None:
    """Where a failure leaves a target, and how many seconds it should wait. None to give up."""
    held = replace(progress, problem=answer.problem)
    match answer.outcome:
        case "slow_down" if answer.wait:
            return held, answer.wait
        case "slow_down":
            limited = progress.limited or 0
            return replace(held, limited=limited + 1), min(_back_off(limited), LONGEST_GUESS)
        case "failed" if progress.failures < len(BACK_OFF):
            wait = max(answer.wait, _back_off(progress.failures))
            return replace(held, failures=progress.failures + 1), wait
        case _:
            return None


def _back_off(retries: int) -> float:
    return BACK_OFF[min(retries, len(BACK_OFF) - 1)] * random.uniform(0.8, 1.2)
