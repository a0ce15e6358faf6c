"""Searching a campaign for one reader. Only a search builds the index, so play pays nothing."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import Awaitable, Callable
from itertools import pairwise
from operator import itemgetter

from msgspec import Struct, msgpack

from domain.model.state import State
from domain.model.table import Member
from domain.text.refusal import require
from projections.history.search import Search
from projections.narration.posts import Edit, edits_in
from projections.views.marks import edit_mark
from server.campaigns import search_jobs
from server.campaigns.job_pool import JobPool
from server.campaigns.registry import Campaigns
from server.campaigns.search_jobs import Extract, Presented
from server.storage.logs import PAGE
from server.storage.marks import Marks
from server.storage.search_index import Place, SearchIndex, stamp_of

MAX_SEARCHED = 50_000
MAX_READERS = 10
"""Past this many, members share places in the index, and take turns at them."""
_TAIL = 25
"""The last page is kept in stretches this short, so a new entry has few others told again."""
_STRETCHES_AT_ONCE = 20
_JOBS_AT_ONCE = 4
_ENTRIES_AT_ONCE = 20


Filed = list[tuple[str, int]]


class Inquiry(Struct, frozen=True):
    """It is answered as of one moment, however long it takes."""

    campaign: str
    now: State
    reader: Member
    search: Search
    among: Callable[[list[int]], Awaitable[list[int]]]
    """Of some matches, those that are in the thread and the scene that are being searched."""


class _Stretch(Struct, frozen=True):
    after: int
    last: int
    hash: str
    edits: Filed
    """The entries that edit its posts."""
    place: Place


class Searches:
    def __init__(self, campaigns: Campaigns, marks: Marks, pool: JobPool) -> None:
        self.history, self.marks, self.logs = campaigns.history, marks, campaigns.logs
        self.index, self._pool = SearchIndex(self.logs), pool

    async def find(self, asked: Inquiry, before: int, limit: int) -> tuple[list[Presented], int]:
        """The latest hits, and the earliest entry that has been searched."""
        floor, found = max(1, before - MAX_SEARCHED), list[tuple[int, _Stretch]]()
        bounds = [(a, z) for a, z in _bounds(asked.now.seq) if floor <= z and a + 1 < before]
        while bounds and len(found) < limit:
            batch, bounds = bounds[:_STRETCHES_AT_ONCE], bounds[_STRETCHES_AT_ONCE:]
            likely = await self._likely(asked, await self._stretches(asked, batch))
            while likely and len(found) < limit:
                group, likely = likely[:_JOBS_AT_ONCE], likely[_JOBS_AT_ONCE:]
                answers = await asyncio.gather(*(self._matches(asked, each) for each in group))
                for stretch, seqs in zip(group, answers, strict=True):
                    kept = await asked.among([seq for seq in seqs if floor <= seq < before])
                    found += ((seq, stretch) for seq in reversed(kept))
        reached = found[limit - 1][0] if len(found) >= limit else floor
        return await self._present(asked, found[:limit]), reached

    async def _stretches(self, asked: Inquiry, bounds: list[tuple[int, int]]) -> list[_Stretch]:
        """Each is stamped with everything that could make it read otherwise."""
        id, table, reader = asked.campaign, asked.now.table, asked.reader
        marks = edit_mark(bounds[-1][0] + 1), edit_mark(bounds[0][1])
        filed = await self.marks.filed(id, *marks, asked.now.seq)
        edits = [_between(filed, edit_mark(after + 1), edit_mark(last)) for after, last in bounds]
        # The hash of a stretch's latest edit vouches for every entry before it.
        reaches = [
            max([last, *(seq for _, seq in each)])
            for (_, last), each in zip(bounds, edits, strict=True)
        ]
        wanted = sorted({*reaches, *(z for _, z in bounds)})
        hashes = {each.seq: each.hash for each in await self.logs.entries(id, wanted)}
        if len(hashes) < len(wanted):
            await self.logs.whole_length(id)  # It names an entry that is missing.
        _require_same_log(len(hashes) == len(wanted))
        retracted, stretches = sorted(table.retracted), []
        pages = sorted(each.version for each in table.pages.values())
        # Lurkers share a place of their own, so they push out no member's.
        seat = list(table.members).index(reader.id) % MAX_READERS if reader.is_seated else reader.id
        for (after, last), edited, reach in zip(bounds, edits, reaches, strict=True):
            stamp = stamp_of(
                (reader.id, reader.role, after, last, hashes[reach]),
                retracted[: bisect_right(retracted, last)],
                pages[bisect_right(pages, after) : bisect_right(pages, last)],
                [each for each in table.opened if each.first <= reach and after < each.last],
                [(a, z) for a, z in table.undone if a <= last and after < z],
            )
            part = after if last - after == PAGE else f"+{after % PAGE}"
            place = Place(f"{seat}:{part}", stamp)
            stretches.append(_Stretch(after, last, hashes[last], edited, place))
        return stretches

    async def _likely(self, asked: Inquiry, stretches: list[_Stretch]) -> list[_Stretch]:
        known = await self.index.vocabularies(asked.campaign, [each.place for each in stretches])
        pairs = zip(stretches, known, strict=True)
        return [each for each, words in pairs if not words or asked.search.may_match(words)]

    async def _matches(self, asked: Inquiry, stretch: _Stretch) -> list[int]:
        id, table = asked.campaign, asked.now.table
        async with self._pool.quick(asked.campaign, asked.reader.id) as run:
            if rows := await self.index.rows(id, stretch.place):
                return await run(search_jobs.scan, rows, asked.search)
            entries = await self.logs.read(id, stretch.after, stretch.last - stretch.after)
            _require_same_log(bool(entries) and stretch.hash.encode() in entries[-1])
            targets = {to for to, entry in table.rewinds if stretch.after < entry <= stretch.last}
            log = Extract(
                await self._state(asked, stretch.after),
                entries,
                await self._edits(asked, stretch.edits),
                {to: await self._state(asked, to) for to in sorted(targets)},
            )
            made, seqs = await run(search_jobs.index, log, asked.reader, table, asked.search)
            await self.index.put(id, stretch.place, made)
            return seqs

    async def _present(self, asked: Inquiry, found: list[tuple[int, _Stretch]]) -> list[Presented]:
        # Oldest first, since each state is then a few steps on from the one before.
        waiting, hits = found[::-1], list[Presented]()
        while waiting:
            batch, waiting = waiting[:_ENTRIES_AT_ONCE], waiting[_ENTRIES_AT_ONCE:]
            async with self._pool.quick(asked.campaign, asked.reader.id) as run:
                logs = [
                    Extract(
                        await self._state(asked, seq - 1),
                        await self.logs.read(asked.campaign, seq - 1, 1),
                        await self._edits(
                            asked, _between(at.edits, edit_mark(seq), edit_mark(seq))
                        ),
                    )
                    for seq, at in batch
                ]
                _require_same_log(all(each.entries for each in logs))
                hits += await run(
                    search_jobs.present, logs, asked.reader, asked.now.table, asked.search
                )
        return hits[::-1]

    async def _state(self, asked: Inquiry, seq: int) -> bytes:
        return msgpack.encode(await self.history.state_at(asked.campaign, seq))

    async def _edits(self, asked: Inquiry, filed: Filed) -> dict[int, Edit]:
        """The latest of each post that the reader may see."""
        seqs, found = [seq for _, seq in filed], dict[int, Edit]()
        for start in range(0, len(seqs), _ENTRIES_AT_ONCE):
            records = await self.logs.entries(
                asked.campaign, seqs[start : start + _ENTRIES_AT_ONCE]
            )
            for record in records:
                found |= {e.post: e for e in edits_in(record, asked.reader, asked.now.table)}
        return found


def _bounds(head: int) -> list[tuple[int, int]]:
    """The entry before each stretch, and its last. The latest comes first."""
    tail = head - head % PAGE
    return [*pairwise([*range(0, tail, PAGE), *range(tail, head, _TAIL), head])][::-1]


def _between(filed: Filed, low: str, high: str) -> Filed:
    mark = itemgetter(0)
    return filed[bisect_left(filed, low, key=mark) : bisect_right(filed, high, key=mark)]


def _require_same_log(is_same: bool) -> None:
    require(is_same, "The log was replaced during the search. Try again.", "history_changed")
