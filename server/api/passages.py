"""A subscription that is sent each entry's passage in place of the entry."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Raw, Struct, json

from domain.log.record import Record
from domain.model.state import State
from domain.model.table import Member
from domain.text.refusal import require
from projections.history.pushed import pushed, reads_alike_to_all
from projections.history.threads import EVERYTHING, cited_in
from server.api.edits import latest_edits, retracted_edits
from server.api.feeds import MAX_FRAME_BYTES, Feed
from server.api.frames import PassagesFrame
from server.api.wire import framed
from server.campaigns.campaign import News, Seat
from server.campaigns.tasks import as_refusal
from server.services import Services

_AT_ONCE = 50
_FROM_MEMORY = 8
_ALL = ""
"""The audience of news that everyone reads alike."""


class Told(Struct):
    """Some entries in a row, for one audience."""

    passages: list[bytes] = []
    own: dict[str, list[bytes]] = {}
    """By the member who sent them."""
    frame: bytes = b""
    """For those who sent none of them."""

    def add(self, before: State, record: Record, reader: Member, *rest: Any) -> None:
        passage, own = pushed(before, record, reader, *rest)
        self.passages.append(json.encode(passage))
        self.own.setdefault(passage.actor, []).append(json.encode(own))

    def framed_for(self, campaign: str, member: str) -> bytes:
        if member in self.own:
            own = [*map(Raw, self.own[member])]
            return framed(PassagesFrame(campaign, [*map(Raw, self.passages)], own))
        self.frame = self.frame or framed(PassagesFrame(campaign, [*map(Raw, self.passages)]))
        return self.frame


class PassageFeed(Feed):
    _cursor = 0
    _reading: asyncio.Task[None] | None = None
    """While it is behind, because some news could not be told from memory alone."""

    async def check(self) -> None:
        why = "Passages are told already, and are of every entry. Leave out “narrate” and “types”."
        require(not (self.wishes.narrate or self.wishes.types), why, "malformed")
        await super().check()

    async def _push_past(self) -> None:
        self._cursor = self._cursor or self.wishes.after
        while self._cursor < self.campaign.state.seq:
            make = partial(_read, self.services, self._cursor)
            told = await self.services.readings.read(self.seat, ("pushed", self._cursor), make)
            self._push(told)
            await self.outlet.drain()

    def _push_news(self, news: News, audience: str) -> None:
        if self._reading:
            return
        if audience not in news.told:
            news.told[audience] = None
            # One bad entry must not stop the journal. Reading it again reports the fault.
            with suppress(Exception):
                news.told[audience] = news.told.get(_ALL) or self._told(news)
        if told := news.told[audience]:
            self._push(told)
        else:
            self._reading = self.services.tasks.start(self._read_on())

    def _push(self, told: Told) -> None:
        self.outlet.push(told.framed_for(self.campaign.id, self.seat.admits.member))
        self._cursor += len(told.passages)

    def _told(self, news: News) -> Told | None:
        """None for a burst, and for an entry that is about an earlier one."""
        records, reader, now = news.records, self.seat.member, self.campaign.state.table
        if len(records) > _FROM_MEMORY or any(map(cited_in, records)):
            return None
        told = Told()
        for before, record in zip(news.befores, records, strict=True):
            told.add(before, record, reader, now)
        if all(map(reads_alike_to_all, news.befores, records)):
            news.told[_ALL] = told
        return told

    async def _read_on(self) -> None:
        try:
            await self._push_past()
        except ConnectionResetError:
            self.stop()
        except Exception as error:
            self.cut_off(as_refusal(error))
        finally:
            self._reading = None

    def stop(self) -> None:
        super().stop()
        if self._reading:
            self._reading.cancel()


async def _read(services: Services, after: int, seat: Seat) -> Told:
    id, now, reader = seat.campaign.id, seat.campaign.state, seat.member
    seqs = range(after + 1, min(after + _AT_ONCE, now.seq) + 1)
    page = await services.threads.held(id, now, reader, EVERYTHING, seqs)
    records = [record for _, record in page]
    cited = await services.threads.cited(id, records)
    edits, told = await latest_edits(services, seat, records), Told()
    for before, record in page:
        about, edit = cited.get(cited_in(record) or 0), edits.get(record.seq)
        gone = await retracted_edits(services, seat, record)
        told.add(before, record, reader, now.table, about, edit, gone)
        if sum(map(len, told.passages)) > MAX_FRAME_BYTES:
            break
        await asyncio.sleep(0)
    return told
