"""An index of entries by thread and scene, and the unread counts that come of it."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model.state import State
from domain.model.table import Member
from projections.history import thread_marks, threads
from projections.history.thread_marks import HIDDEN, on_shelf, shelves_of, unread_terms
from projections.history.threads import Selection, Thread, cited_in
from server.runtime.fair import give_way
from server.storage import keys
from server.storage.history import BUILD, History, decoded
from server.storage.keys import key
from server.storage.marks import Index, member_of

_SOURCES = b"".join(Path(str(each.__file__)).read_bytes() for each in (threads, thread_marks))
_AT_ONCE = 50


class ThreadIndex(Index):
    """Apart from `Marks`, since it needs the state before each entry: who was in which scene."""

    part = keys.THREADS
    build = sha256(BUILD.encode() + _SOURCES).hexdigest()[:12]

    def __init__(self, history: History) -> None:
        super().__init__(history.logs)
        self.history = history

    async def _filed(self, campaign: str, after: int, page: list[bytes]) -> list[tuple[str, int]]:
        state, found = await self.history.state_at(campaign, after), list[tuple[str, int]]()
        entries, records = list(decoded(page, state)), [Record.read(each) for each in page]
        earlier = await self.cited(campaign, records)
        for entry, record in zip(entries, records, strict=True):
            cited = earlier.get(cited_in(record) or 0)
            original = decode_entry(cited.data) if cited else None
            found += thread_marks.thread_marks(state, entry, original)
            state = await self.history.replayed(campaign, state, [entry], {})
            await give_way(campaign)
        return found

    async def cited(self, campaign: str, records: Iterable[Record]) -> dict[int, Record]:
        """The entries that these reword, retract, reveal or correct."""
        seqs = sorted({seq for each in records if (seq := cited_in(each))})
        return {each.seq: each for each in await self.logs.entries(campaign, seqs)}

    async def unread(
        self, campaign: str, now: State, reader: Member, read: Mapping[Thread, int]
    ) -> dict[Thread, int]:
        """`read` has the last entry that was read in each thread. It reads no entry."""
        await self._catch_up(campaign, now.seq)
        terms = [(thread, *each) for thread in read for each in unread_terms(thread, reader)]
        pipe = self.redis.pipeline(transaction=False)
        for thread, mark, _ in terms:
            bounds = (
                f"({member_of(mark, min(read[thread], now.seq))}",
                f"[{member_of(mark, now.seq)}",
            )
            pipe.zlexcount(key(campaign, self.part), *bounds)
        counts = dict.fromkeys(read, 0)
        for (thread, _, sign), count in zip(terms, await pipe.execute(), strict=True):
            counts[thread] += sign * count
        return counts

    async def candidates(
        self,
        campaign: str,
        now: State,
        reader: Member,
        labels: Sequence[str],
        span: range,
        backwards: bool = False,
    ) -> AsyncIterator[list[int]]:
        """Batches, each in order, of the entries that may bear these labels for a reader."""
        await self._catch_up(campaign, now.seq)
        while span:
            parts = [(shelf, span) for shelf in shelves_of(reader)]
            if not reader.is_referee and (opened := _opened(now, span)):
                parts.append((HIDDEN, opened))
            pipe = self.redis.pipeline(transaction=False)
            for label in labels:
                for shelf, part in parts:
                    mark = on_shelf(label, shelf)
                    low, high = (f"[{member_of(mark, seq)}" for seq in (part[0], part[-1]))
                    if backwards:
                        pipe.zrevrangebylex(key(campaign, self.part), high, low, 0, _AT_ONCE)
                    else:
                        pipe.zrangebylex(key(campaign, self.part), low, high, 0, _AT_ONCE)
            rows: Any = await pipe.execute()
            found = sorted({int(each[-12:]) for row in rows for each in row})
            if batch := found[-_AT_ONCE:] if backwards else found[:_AT_ONCE]:
                yield batch
            if len(batch) < _AT_ONCE:
                return
            span = range(span.start, batch[0]) if backwards else range(batch[-1] + 1, span.stop)

    async def held(
        self, campaign: str, now: State, reader: Member, selection: Selection, seqs: Sequence[int]
    ) -> list[tuple[State, Record]]:
        """Those of some entries that a selection holds, each with the state before it."""
        records, found = await self.logs.entries(campaign, seqs), list[tuple[State, Record]]()
        if len(records) < len(seqs):
            await self.logs.whole_length(campaign)  # It names the entry that is missing.
        earlier = {} if selection.is_whole else await self.cited(campaign, records)
        state = None
        for record in records:
            if state is None or state.seq != record.seq - 1:
                state = await self.history.state_at(campaign, record.seq - 1)
            if selection.holds(state, record, reader, now.table, earlier.get):
                found.append((state, record))
            state = await self.history.replayed(campaign, state, decoded([record.data], state), {})
            await give_way(campaign)
        return found


def _opened(now: State, span: range) -> range:
    """From the first to the last entry of a span in which secrets have been opened."""
    met = [each for each in now.table.opened if each.first < span.stop and span.start <= each.last]
    first = max(span.start, min((each.first for each in met), default=span.stop))
    return range(first, min(span.stop, max((each.last + 1 for each in met), default=0)))
