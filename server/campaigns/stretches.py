"""A log in stretches, as a search's index holds it: what each depends on, and making one."""

import asyncio
from bisect import bisect_left, bisect_right
from collections.abc import AsyncGenerator
from itertools import pairwise
from operator import itemgetter
from weakref import WeakValueDictionary

from msgspec import Struct, msgpack

from domain.model.state import State
from domain.model.table import Table
from domain.text.refusal import require
from projections.narration.posts import Edit, edits_in
from projections.views.marks import edit_mark
from server.campaigns import search_jobs
from server.campaigns.job_pool import Run
from server.campaigns.search_jobs import REFEREES, Extract, reader_for
from server.runtime.fair import give_way
from server.runtime.slices import in_slices
from server.storage.history import History
from server.storage.logs import PAGE
from server.storage.marks import Marks
from server.storage.search_index import EVERYONE, Place, SearchIndex, stamp_of

MAX_SEARCHED = 50_000
TAIL = 25
"""The last page is kept in stretches this short, so a new entry has few others told again."""
_AT_ONCE = 20
_SMALL_BYTES = 256 * 1024

Filed = list[tuple[str, int]]


class Stretch(Struct, frozen=True):
    campaign: str
    now: Table
    after: int
    last: int
    hash: str
    edits: Filed
    """The entries that edit its posts."""
    place: Place


class Stretches:
    def __init__(self, history: History, marks: Marks) -> None:
        self.history, self.marks, self.logs = history, marks, history.logs
        self.index = SearchIndex(self.logs)
        self._making = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    async def before(
        self, id: str, now: State, before: int, audience: str
    ) -> AsyncGenerator[list[tuple[Stretch, bytes | None]], None]:
        """A few at a time and the latest first, each with its vocabulary if it has been made."""
        tail = now.seq - now.seq % PAGE
        every = pairwise([*range(0, tail, PAGE), *range(tail, now.seq, TAIL), now.seq])
        bounds = [(a, z) for a, z in every if before - MAX_SEARCHED <= z and a + 1 < before][::-1]
        filed = await self.marks.filed(id, edit_mark(1), edit_mark(now.seq), now.seq)
        # A retraction seals a post, and each edit of it.
        posts = now.table.retracted
        sealed = sorted([*posts, *(seq for post in posts for _, seq in _of(filed, post, post))])
        for start in range(0, len(bounds), _AT_ONCE):
            batch = bounds[start : start + _AT_ONCE]
            found = await self._stamped(id, now.table, batch, filed, sealed)
            known = await self.index.vocabularies(id, [each.place for each in found], audience)
            yield list(zip(found, known, strict=True))

    async def _stamped(
        self, id: str, table: Table, bounds: list[tuple[int, int]], filed: Filed, sealed: list[int]
    ) -> list[Stretch]:
        """Each is stamped with everything that could make it read otherwise."""
        edits = [_of(filed, after + 1, last) for after, last in bounds]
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
        pages, stretches = sorted(each.version for each in table.pages.values()), []
        for (after, last), edited, reach in zip(bounds, edits, reaches, strict=True):
            stamp = stamp_of(
                (after, last, hashes[reach]),
                sealed[bisect_right(sealed, after) : bisect_right(sealed, last)],
                pages[bisect_right(pages, after) : bisect_right(pages, last)],
                [each for each in table.opened if each.first <= reach and after < each.last],
                [(a, z) for a, z in table.undone if a <= last and after < z],
            )
            place = Place(str(after) if last - after == PAGE else f"+{after % PAGE}", stamp)
            stretches.append(Stretch(id, table, after, last, hashes[last], edited, place))
        return stretches

    async def rows(self, stretch: Stretch, audience: str, run: Run) -> tuple[bytes, bytes | None]:
        """It is made if need be, once for all who ask."""
        id, place = stretch.campaign, stretch.place
        async with self._making.setdefault((id, place.field), asyncio.Lock()):
            common, own = await self.index.rows(id, place, audience)
            if common:
                return common, own
            log = await self.extract(stretch, stretch.after, stretch.last)
            _require_same_log(stretch.hash.encode() in log.entries[-1])
            if len(log.entries) <= TAIL and log.size <= _SMALL_BYTES:
                made = await in_slices(id, search_jobs.index, log, stretch.now)
            else:
                made = await run(search_jobs.index, log, stretch.now)
            await self.index.put(id, place, made)
        return made[EVERYONE].rows, made[audience].rows if audience in made else None

    async def extract(self, stretch: Stretch, after: int, last: int) -> Extract:
        id, rewinds = stretch.campaign, stretch.now.rewinds
        entries = await self.logs.read(id, after, last - after)
        _require_same_log(bool(entries))
        targets = sorted({to for to, entry in rewinds if after < entry <= last})
        return Extract(
            await self._state(id, after),
            entries,
            await self._edits(stretch, _of(stretch.edits, after + 1, last)),
            {to: await self._state(id, to) for to in targets},
        )

    async def _state(self, id: str, seq: int) -> bytes:
        return msgpack.encode(await self.history.state_at(id, seq))

    async def _edits(self, stretch: Stretch, filed: Filed) -> dict[int, dict[str, Edit]]:
        seqs, found = [seq for _, seq in filed], dict[int, dict[str, Edit]]()
        for start in range(0, len(seqs), _AT_ONCE):
            for record in await self.logs.entries(stretch.campaign, seqs[start : start + _AT_ONCE]):
                for audience in (EVERYONE, REFEREES, *record.confidants):
                    for edit in edits_in(record, reader_for(audience), stretch.now):
                        found.setdefault(edit.post, {})[audience] = edit
                await give_way(stretch.campaign)
        return found


def _of(edits: Filed, first: int, last: int) -> Filed:
    """Those of the posts from one entry to another."""
    mark, low, high = itemgetter(0), edit_mark(first), edit_mark(last)
    return edits[bisect_left(edits, low, key=mark) : bisect_right(edits, high, key=mark)]


def _require_same_log(is_same: bool) -> None:
    require(is_same, "The log was replaced during the search. Try again.", "history_changed")
