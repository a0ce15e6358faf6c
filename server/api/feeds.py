"""Subscriptions: the past from Redis, then live entries, in order and once each."""

import asyncio
from collections.abc import Collection, Iterator, Mapping
from contextlib import nullcontext
from typing import Annotated, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.log.record import Record
from domain.model.state import State
from domain.text.refusal import Refused
from domain.text.words import Name
from projections.narration.narrator import Narrator
from projections.narration.posts import Edit
from projections.views.named import View, require_view
from server.api.edits import latest_edits
from server.campaigns.campaign import News, Seat
from server.campaigns.presenting import Cursor, Types, Working, presented, require_types
from server.services import Services

Shown = list[tuple[int, bytes]]

MAX_BACKLOG_BYTES = 2 * 1024 * 1024
MAX_FRAME_BYTES = 256 * 1024


class Wishes(Struct, frozen=True, kw_only=True):
    after: Cursor = 0
    hash: str | None = None
    narrate: bool = False
    working: Working = False
    types: Types = ()
    views: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()


class Outlet(Protocol):
    """One client's connection, whatever its protocol."""

    def encode(self, campaign: str, entries: Shown, passed: tuple[int, str] | None) -> bytes:
        """`passed` is the last entry, if a filter left it out. Readers share the result."""

    def push(self, data: bytes) -> None:
        """Never waits: a client that falls too far behind is dropped instead."""

    async def drain(self) -> None: ...

    def push_view(self, campaign: str, name: str, view: View) -> None: ...

    def fail(self, campaign: str, why: Refused) -> None: ...

    def hang_up(self) -> None: ...


def shown(
    records: list[Record],
    seat: Seat,
    narrator: Narrator | None,
    types: Collection[str],
    edits: Mapping[int, Edit],
) -> Shown:
    reader, table = seat.member, seat.campaign.state.table
    entries = [(record.seq, record.shown_to(reader, table)) for record in records]
    if not (narrator or types):
        return entries
    told = ((seq, presented(data, narrator, types, edits.get(seq))) for seq, data in entries)
    return [(seq, kept) for seq, kept in told if kept]


def _in_frames(entries: Shown) -> Iterator[Shown]:
    """Many websocket libraries refuse a message over 1 MiB."""
    start = size = 0
    for end, (_, data) in enumerate(entries):
        size += len(data)
        if size > MAX_FRAME_BYTES and end > start:
            yield entries[start:end]
            start, size = end, len(data)
    yield entries[start:]


class Feed:
    def __init__(self, services: Services, seat: Seat, wishes: Wishes, outlet: Outlet) -> None:
        self.services, self.seat, self.wishes, self.outlet = services, seat, wishes, outlet
        self.campaign = seat.campaign
        self._member = self._as_confidant = self._as_any = ""
        self._pushed: dict[str, View] = {}
        self._renderer: asyncio.Task[None] | None = None

    async def check(self) -> None:
        wishes = self.wishes
        require_types(wishes.types)
        for name in wishes.views:
            require_view(name)
        await self.services.campaigns.refresh(self.campaign)
        head = self.campaign.state.seq
        self.seat.require_valid()
        if wishes.after > head:
            raise Refused(
                "history_changed", f"The log ends at entry {head}, before {wishes.after}."
            )
        if wishes.hash is not None and wishes.hash != await self._hash_at(wishes.after):
            raise Refused("history_changed", f"Entry {wishes.after} is not the one that you saw.")

    async def _hash_at(self, seq: int) -> str:
        record = await self.services.logs.entry(self.campaign.id, seq) if seq else None
        return record.hash if record else State().hash

    async def catch_up(self) -> None:
        """Nothing is awaited between the last page and going live, so nothing falls between."""
        await self._push_past()
        self._take_seat()
        self.campaign.listeners[self] = None
        self._render_views()

    async def _push_past(self) -> None:
        campaign, cursor = self.campaign, self.wishes.after
        narrator = None
        if self.wishes.narrate and cursor < campaign.state.seq:
            narrator = self._narrator(await self.services.state_at(self.seat, cursor))
        while cursor < campaign.state.seq:
            async for page in self.services.logs.pages(campaign.id, cursor, campaign.state.seq):
                records = [Record.read(each) for each in page]
                edits = await latest_edits(self.services, self.seat, records) if narrator else {}
                for data in self._encoded(records, narrator, edits):
                    self.outlet.push(data)
                    await self.outlet.drain()
                cursor += len(page)

    def _narrator(self, before: State) -> Narrator:
        return Narrator(before, self.seat.member, self.wishes.working)

    def _take_seat(self) -> None:
        """Name the audiences with whom this feed shares its bytes. It refuses a revoked token."""
        reader, wishes = self.seat.member, self.wishes
        # Strings, unlike tuples, keep their hashes, and these are looked up for every delivery.
        style = f"{type(self.outlet).__name__} {wishes.narrate} {wishes.working} {wishes.types}"
        self._member = reader.id
        self._as_any = f"{style} referee" if reader.is_referee else style
        self._as_confidant = self._as_any if reader.is_referee else f"{style} {reader.id}"

    def _encoded(
        self, records: list[Record], narrator: Narrator | None, edits: Mapping[int, Edit]
    ) -> list[bytes]:
        entries, last = shown(records, self.seat, narrator, self.wishes.types, edits), records[-1]
        passed = None if entries and entries[-1][0] == last.seq else (last.seq, last.hash)
        encode, id = self.outlet.encode, self.campaign.id
        if len(entries) < 2:
            return [encode(id, entries, passed)]
        *frames, final = _in_frames(entries)
        return [*(encode(id, frame, None) for frame in frames), encode(id, final, passed)]

    def hear(self, news: News) -> None:
        if news.reseats:
            try:
                self._take_seat()
            except Refused as revoked:
                self.cut_off(revoked)
                return
        audience = self._as_confidant if self._member in news.confidants else self._as_any
        self._push_news(news, audience)
        if self.wishes.views:
            self._render_views()

    def _push_news(self, news: News, audience: str) -> None:
        data = news.encoded.get(audience)
        if data is None:
            narrator = self._narrator(news.before) if self.wishes.narrate else None
            data = news.encoded[audience] = b"".join(self._encoded(news.records, narrator, {}))
        self.outlet.push(data)

    def _render_views(self) -> None:
        if self.wishes.views and (self._renderer is None or self._renderer.done()):
            self._renderer = self.services.tasks.start(self._push_views())

    async def _push_views(self) -> None:
        """A burst of entries costs one rendering, of the state that it left."""
        state = None
        while state is not self.campaign.state and self in self.campaign.listeners:
            async with self.services.lurkers.reads.room() if self.seat.visitor else nullcontext():
                if self in self.campaign.listeners:
                    await self._push_views_of(state := self.campaign.state)

    async def _push_views_of(self, state: State) -> None:
        for name in self.wishes.views:
            view = await self.services.view(self.seat, name, state)
            if replace(view, seq=0) != self._pushed.get(name):
                self._pushed[name] = replace(view, seq=0)
                self.outlet.push_view(self.campaign.id, name, view)

    def cut_off(self, why: Refused) -> None:
        self.stop()
        self.outlet.fail(self.campaign.id, why)
        if why.code == "unauthorized":
            self.outlet.hang_up()

    def stop(self) -> None:
        self.campaign.listeners.pop(self, None)
