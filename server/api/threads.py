"""Reading one thread or one scene, the list of scenes, and unread counts."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from domain.log.record import Record
from domain.model.state import State
from domain.text.words import Name
from projections.history.thread_marks import SCENES, labels_of
from projections.history.threads import KnownScene, SceneList, Selection, Threads
from server.campaigns.campaign import Seat
from server.campaigns.presenting import Cursor
from server.services import Services

MAX_SELECTED = 200


class Filtered(Struct, kw_only=True, forbid_unknown_fields=True):
    thread: Annotated[Threads | None, Meta(description="The story, or the table talk")] = None
    scene: Annotated[Name | None, Meta(description="Only what happened in this scene")] = None
    outside: Annotated[bool, Meta(description="Only what happened in no scene")] = False


async def selection_for(services: Services, seat: Seat, query: Filtered) -> Selection:
    known = await _known_scenes(services, seat) if query.scene else []
    return Selection.of(query.thread, query.scene, query.outside, known)


async def _known_scenes(services: Services, seat: Seat) -> list[KnownScene]:
    return await services.readings.read(seat, "scenes", partial(_read_scenes, services))


async def _read_scenes(services: Services, seat: Seat) -> list[KnownScene]:
    id, now, reader = seat.campaign.id, seat.campaign.state, seat.member
    known, span = SceneList(reader, now.table), range(1, now.seq + 1)
    async for seqs in services.threads.candidates(id, now, reader, [SCENES], span):
        known.add(await services.logs.entries(id, seqs))
    return known.scenes


async def selected(
    services: Services, seat: Seat, selection: Selection, span: range, limit: int, backwards: bool
) -> tuple[list[tuple[State, Record]], bool]:
    """A page of entries in order, each with the state before it, and whether there are more."""
    id, now, reader = seat.campaign.id, seat.campaign.state, seat.member
    index, limit = services.threads, min(limit, MAX_SELECTED)
    if selection.is_whole:
        page = span[max(len(span) - limit, 0) :] if backwards else span[:limit]
        return await index.held(id, now, reader, selection, page), len(page) < len(span)
    found: list[tuple[State, Record]] = []
    async for seqs in index.candidates(id, now, reader, labels_of(selection), span, backwards):
        while seqs and len(found) <= limit:
            wanted = limit + 1 - len(found)
            if backwards:
                found = await index.held(id, now, reader, selection, seqs[-wanted:]) + found
            else:
                found += await index.held(id, now, reader, selection, seqs[:wanted])
            seqs = seqs[:-wanted] if backwards else seqs[wanted:]
        if len(found) > limit:
            return found[1:] if backwards else found[:-1], True
    return found, False


async def narrowed(
    services: Services, seat: Seat, selection: Selection, first: int, last: int
) -> tuple[int, int]:
    """The part of a range in which a scene was played, so that its cost is not the campaign's."""
    if not selection.is_one_scene:
        return first, last
    span, ends = range(first, last + 1), list[int]()
    for backwards in (False, True):
        page, _ = await selected(services, seat, selection, span, 1, backwards)
        ends += (record.seq for _, record in page)
    return min(ends, default=first), max(ends, default=first)


async def among(services: Services, seat: Seat, selection: Selection, seqs: list[int]) -> list[int]:
    """Those of some entries, which are in order and near each other, that a selection holds."""
    if selection.is_whole or not seqs:
        return seqs
    id, now, reader = seat.campaign.id, seat.campaign.state, seat.member
    index, span, found = services.threads, range(seqs[0], seqs[-1] + 1), list[int]()
    async for batch in index.candidates(id, now, reader, labels_of(selection), span):
        held = await index.held(id, now, reader, selection, sorted({*batch} & {*seqs}))
        found += (record.seq for _, record in held)
    return found


class ScenesQuery(Struct, forbid_unknown_fields=True):
    pass


class Scenes(Struct):
    scenes: list[KnownScene]
    """The oldest first."""


async def scenes(services: Services, seat: Seat, query: ScenesQuery) -> Scenes:
    """Every scene that you have been told of, open or closed."""
    return Scenes(await _known_scenes(services, seat))


class UnreadQuery(Struct, forbid_unknown_fields=True):
    story: Annotated[Cursor, Meta(description="The last entry that you read in the story")] = 0
    talk: Annotated[Cursor, Meta(description="The last that you read in the table talk")] = 0


class Unread(Struct):
    story: int
    talk: int
    head: int


async def unread(services: Services, seat: Seat, query: UnreadQuery) -> Unread:
    """How many entries of each thread are new to you. Your own and sealed ones are not counted."""
    now = seat.campaign.state
    counts = await services.threads.unread(
        seat.campaign.id, now, seat.member, {"story": query.story, "talk": query.talk}
    )
    return Unread(counts["story"], counts["talk"], now.seq)
