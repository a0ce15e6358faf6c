"""The later edits of posts that are being read."""

from collections.abc import AsyncIterator, Iterable

from msgspec.structs import replace

from domain.log.record import Record
from projections.history.threads import cited_in
from projections.narration.posts import Edit, edits_in
from projections.views.marks import edit_mark
from server.campaigns.campaign import Seat
from server.runtime.fair import give_way
from server.services import Services

_AT_ONCE = 20


async def edits_of(
    services: Services, seat: Seat, first: int, last: int, head: int
) -> AsyncIterator[Record]:
    """The entries that edit the posts of a range, oldest first."""
    id = seat.campaign.id
    seqs = await services.marks.between(id, edit_mark(first), edit_mark(last), head)
    async for record in _read(services, id, seqs):
        yield record


async def edits_among(
    services: Services, seat: Seat, records: Iterable[Record], head: int
) -> AsyncIterator[Record]:
    """The entries that edit these posts, oldest first. The posts may lie far apart."""
    id = seat.campaign.id
    if posts := {edit_mark(each.seq) for each in records if b'"post.written"' in each.data}:
        filed = await services.marks.filed(id, min(posts), max(posts), head)
        async for record in _read(services, id, sorted(n for mark, n in filed if mark in posts)):
            yield record


async def _read(services: Services, id: str, seqs: list[int]) -> AsyncIterator[Record]:
    for start in range(0, len(seqs), _AT_ONCE):
        for record in await services.logs.entries(id, seqs[start : start + _AT_ONCE]):
            await give_way(id)
            yield record


async def latest_edits(
    services: Services, seat: Seat, records: Iterable[Record]
) -> dict[int, Edit]:
    """By the entry of the post."""
    now = seat.campaign.state
    return {
        edit.post: edit
        async for record in edits_among(services, seat, records, now.seq)
        for edit in edits_in(record, seat.member, now.table)
    }


async def retracted_edits(services: Services, seat: Seat, record: Record) -> list[int]:
    """If this entry retracts a post, the edits of it that the reader could read until then."""
    if b'"post.retracted"' not in record.data or not (post := cited_in(record)):
        return []
    until_then = replace(seat.campaign.state.table, retracted=frozenset())
    edits = edits_of(services, seat, post, post, record.seq)
    return [each.seq async for each in edits if edits_in(each, seat.member, until_then)]
