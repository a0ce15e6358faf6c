"""Searching a campaign for one reader, and having its index ready before anyone asks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from weakref import WeakKeyDictionary

from msgspec import Struct

from domain.model.state import State
from domain.model.table import Member
from domain.text.refusal import Refused
from projections.history.search import Search
from server.campaigns import search_jobs
from server.campaigns.campaign import Campaign
from server.campaigns.job_pool import JobPool
from server.campaigns.registry import Campaigns
from server.campaigns.search_jobs import Presented, audience_of
from server.campaigns.stretches import MAX_SEARCHED, TAIL, Stretch, Stretches
from server.runtime.slices import in_slices
from server.storage.connection import FAILURES
from server.storage.logs import PAGE
from server.storage.marks import Marks
from server.storage.search_index import EVERYONE, is_brief

MAX_READYING_SECONDS = 10
_JOBS_AT_ONCE = 4


class Inquiry(Struct, frozen=True):
    """It is answered as of one moment, however long it takes."""

    campaign: str
    now: State
    reader: Member
    search: Search
    among: Callable[[list[int]], Awaitable[list[int]]]
    """Of some matches, those that are in the thread and the scene that are being searched."""


class Searches:
    def __init__(self, campaigns: Campaigns, marks: Marks, pool: JobPool) -> None:
        self._stretches, self._pool = Stretches(campaigns.history, marks), pool
        self._tasks, self._keeping_up = campaigns.tasks, set[str]()
        self._kept = WeakKeyDictionary[Campaign, tuple[int, ...]]()
        campaigns.watchers.append(self._on_change)

    async def find(self, asked: Inquiry, before: int, limit: int) -> tuple[list[Presented], int]:
        """The latest hits, and the earliest entry that has been searched."""
        floor, found = max(1, before - MAX_SEARCHED), list[tuple[int, Stretch]]()
        batches = self._stretches.before(
            asked.campaign, asked.now, before, audience_of(asked.reader)
        )
        async with aclosing(batches):
            while len(found) < limit and (batch := await anext(batches, None)):
                likely = [at for at, words in batch if not words or asked.search.may_match(words)]
                while likely and len(found) < limit:
                    group, likely = likely[:_JOBS_AT_ONCE], likely[_JOBS_AT_ONCE:]
                    answers = await asyncio.gather(*(self._matches(asked, at) for at in group))
                    for stretch, seqs in zip(group, answers, strict=True):
                        kept = await asked.among([seq for seq in seqs if floor <= seq < before])
                        found += ((seq, stretch) for seq in reversed(kept))
        reached = found[limit - 1][0] if len(found) >= limit else floor
        # Oldest first, since each state is then a few steps on from the one before.
        hits = [await self._present(asked, *each) for each in reversed(found[:limit])]
        return [each for each in reversed(hits) if each], reached

    async def _matches(self, asked: Inquiry, stretch: Stretch) -> list[int]:
        async with self._pool.quick(asked.campaign, asked.reader.id) as run:
            common, own = await self._stretches.rows(stretch, audience_of(asked.reader), run)
            if not all(is_brief(each) for each in (common, own) if each):
                return await run(search_jobs.scan, common, own, asked.search)
            return await in_slices(asked.campaign, search_jobs.scan, common, own, asked.search)

    async def _present(self, asked: Inquiry, seq: int, stretch: Stretch) -> Presented | None:
        log = await self._stretches.extract(stretch, seq - 1, seq)
        return await in_slices(
            asked.campaign, search_jobs.present, log, asked.reader, asked.now.table, asked.search
        )

    async def get_ready(self, campaign: Campaign) -> None:
        """For a whole log that has just arrived. What is left after a while is done unwatched."""
        if not _is_worth_keeping(campaign.state):
            return
        with suppress(TimeoutError, Refused, *FAILURES):
            async with asyncio.timeout(MAX_READYING_SECONDS):
                missing = await self._missing(campaign)
                for start in range(0, len(missing), _JOBS_AT_ONCE):
                    group = missing[start : start + _JOBS_AT_ONCE]
                    await asyncio.gather(
                        *(self._stretches.rows(each, EVERYONE, self._pool.run) for each in group)
                    )

    def _on_change(self, campaign: Campaign) -> None:
        state = campaign.state
        if not _is_worth_keeping(state) or campaign.id in self._keeping_up:
            return
        if self._kept.get(campaign) != _milestone(state):
            self._keeping_up.add(campaign.id)
            self._tasks.start(self._keep_up(campaign))

    async def _keep_up(self, campaign: Campaign) -> None:
        self._kept[campaign] = _milestone(campaign.state)
        try:
            with suppress(Refused):  # A search says what is wrong, to someone who wants to know.
                async with self._pool.upkeep(campaign.id):
                    missing = await self._missing(campaign)
                for stretch in missing:
                    async with self._pool.upkeep(campaign.id) as run:
                        await self._stretches.rows(stretch, EVERYONE, run)
        finally:
            self._keeping_up.discard(campaign.id)
        self._on_change(campaign)

    async def _missing(self, campaign: Campaign) -> list[Stretch]:
        """But for the last few entries, since the next would undo the work."""
        now = campaign.state
        batches = self._stretches.before(campaign.id, now, now.seq - now.seq % TAIL + 1, EVERYONE)
        return [at async for batch in batches for at, words in batch if words is None]


def _is_worth_keeping(state: State) -> bool:
    """A table where nobody has posted, such as one of bots, is indexed only as it is searched."""
    return bool(state.table.voices) and state.seq >= PAGE


def _milestone(state: State) -> tuple[int, ...]:
    """It moves when a stretch fills, or when old entries may read otherwise."""
    table = state.table
    return state.seq // TAIL, len(table.retracted), len(table.opened), len(table.undone)
