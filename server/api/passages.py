"""A subscription that is sent each entry's passage in place of the entry."""

from functools import partial

from msgspec import Raw, Struct, json

from domain.model.table import LURKER, Member
from domain.text.refusal import require
from projections.history.pushed import OwnEntry, PushedPassage, pushed, reads_alike_to_all
from projections.history.threads import EVERYTHING, cited_in
from server.api.edits import latest_edits, retracted_edits
from server.api.feeds import MAX_FRAME_BYTES
from server.api.frames import PassagesFrame
from server.api.telling import TellingFeed
from server.api.wire import framed
from server.campaigns.campaign import News, Seat
from server.services import Services

_AT_ONCE = 50
_FROM_MEMORY = 8
_ALL = "passages for all"
"""The audience of news that everyone reads alike."""
_IS_ALIKE = "passages are alike"


class Told(Struct):
    """Some entries in a row, for one audience."""

    passages: list[bytes] = []
    own: dict[str, list[bytes]] = {}
    """By the member who sent them."""
    frame: bytes = b""
    """For those who sent none of them."""

    def add(self, passage: PushedPassage, own: OwnEntry) -> None:
        self.passages.append(json.encode(passage))
        self.own.setdefault(passage.actor, []).append(json.encode(own))

    def framed_for(self, campaign: str, member: str) -> bytes:
        if member in self.own:
            own = [*map(Raw, self.own[member])]
            return framed(PassagesFrame(campaign, [*map(Raw, self.passages)], own))
        self.frame = self.frame or framed(PassagesFrame(campaign, [*map(Raw, self.passages)]))
        return self.frame


class PassageFeed(TellingFeed):
    async def check(self) -> None:
        why = "Passages are told already, and are of every entry. Leave out “narrate” and “types”."
        require(not (self.wishes.narrate or self.wishes.types), why, "malformed")
        await super().check()

    async def _push_past(self, after: int) -> None:
        while after < self.campaign.state.seq:
            make = partial(_read, self.services, after)
            told = await self.services.readings.read(self.seat, ("pushed", after), make)
            self.outlet.push(told.framed_for(self.campaign.id, self.seat.admits.member))
            await self.outlet.drain()
            after += len(told.passages)

    def _told(self, news: News, audience: str) -> bytes | None:
        if _IS_ALIKE not in news.told:
            news.told[_IS_ALIKE] = all(map(reads_alike_to_all, news.befores, news.records))
        is_alike = news.told[_IS_ALIKE]
        key = _ALL if is_alike else ("passages", audience)
        if key not in news.told:
            # What everyone is sent is made of what anyone may see, whoever hears of it first.
            reader = LURKER if is_alike else self.seat.member
            try:
                news.told[key] = self.services.rendering.now(_from_memory, news, reader)
            except Exception:  # If it is a fault, and not a long post, reading it reports that.
                news.told[key] = None
        told: Told | None = news.told[key]
        return told.framed_for(self.campaign.id, self._member) if told else None


def _from_memory(news: News, reader: Member) -> Told | None:
    """None for a burst, and for an entry that is about an earlier one."""
    records, now = news.records, news.written[-1].state.table
    if len(records) > _FROM_MEMORY or any(map(cited_in, records)):
        return None
    told = Told()
    for before, record in zip(news.befores, records, strict=True):
        told.add(*pushed(before, record, reader, now))
    return told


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
        arguments = before, record, reader, now.table, about, edit, gone
        told.add(*await services.rendering.done(id, pushed, *arguments))
        if sum(map(len, told.passages)) > MAX_FRAME_BYTES:
            break
    return told
