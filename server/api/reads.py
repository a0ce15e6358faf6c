"""Everything that a member can read, by HTTP GET and by the websocket's `get` alike."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Raw, Struct, json, msgpack
from msgspec.structs import replace

from domain.aggregates.combat import Side
from domain.engine.decide import scene_for
from domain.engine.reading import read
from domain.log.record import Record
from domain.refusal import Refused, require
from domain.words import Line, listed
from projections.narration import Narrator
from projections.odds import Odds
from projections.views import View
from server.api import past, telling
from server.campaign import Seat
from server.feeds import Cursor, shown
from server.hall import Hall
from server.workshop import encounter_odds

T = TypeVar("T")

MAX_ODDS_SECONDS = 5
MAX_ENTRIES = 1000
MAX_PAGE_BYTES = 3 * 1024 * 1024


class EntriesQuery(Struct, forbid_unknown_fields=True):
    after: Cursor | None = None
    before: Annotated[Cursor | None, Meta(description="Page backwards from this entry")] = None
    limit: Annotated[int, Meta(ge=0, description=f"At most {MAX_ENTRIES} come at once")] = 100
    narrate: bool = False


class Entries(Struct):
    entries: list[Raw]
    head: int


async def entries(hall: Hall, seat: Seat, query: EntriesQuery) -> Entries:
    """A page of the log."""
    head, limit = seat.campaign.state.seq, min(query.limit, MAX_ENTRIES)
    last = head if query.before is None else min(head, query.before - 1)
    backwards = query.after is None and query.before is not None
    after = max(0, last - limit) if backwards else query.after or 0
    narrator = None
    if query.narrate and after < last:
        narrator = Narrator(await hall.state_at(seat, after), seat.member)
    found: list[Raw] = []
    async for page in hall.logs.pages(seat.campaign.id, after, min(last, after + limit)):
        records = [Record.read(data) for data in page]
        found += (Raw(data) for _, data in shown(records, seat, narrator))
        # What is cut is the far end, from which the next page will go on.
        size = sum(map(len, found))
        was_cut = size > MAX_PAGE_BYTES
        while size > MAX_PAGE_BYTES and len(found) > 1:
            size -= len(found.pop(0 if backwards else -1))
        if was_cut and not backwards:
            break
    return Entries(found, head)


class ViewQuery(Struct, forbid_unknown_fields=True):
    at: Annotated[int, Meta(ge=1, lt=2**53)] | None = None


async def view(hall: Hall, seat: Seat, query: ViewQuery, name: str) -> View:
    """A view, now or as of an entry."""
    return await hall.view(seat, name, await hall.state_at(seat, query.at))


class OddsQuery(Struct, forbid_unknown_fields=True):
    monsters: Annotated[Line, Meta(description="Such as: 4 goblins, elite orc")]
    party: Annotated[Line | None, Meta(description="By default, every living character")] = None
    started_by: Side = "party"
    ground: Line | None = None
    fights: Annotated[int, Meta(ge=1, le=10_000, description="Fewer come if time runs out")] = 1000


async def odds(hall: Hall, seat: Seat, query: OddsQuery) -> Odds:
    """Play an encounter many times with scratch dice. Nothing is written."""
    require(seat.member.is_referee, "Only a referee can ask for an encounter's odds.", "forbidden")
    lists = {"monsters": query.monsters, "party": query.party, "ground": query.ground}
    start: dict[str, Any] = {
        name: [item.strip() for item in text.split(",") if item.strip()]
        for name, text in lists.items()
        if text
    }
    start["started_by"] = query.started_by
    state = msgpack.encode(seat.campaign.state)
    return await hall.workshop.run(encounter_odds, state, start, query.fights, MAX_ODDS_SECONDS)


class Read(Struct):
    query: type[Any]
    handler: Callable[..., Awaitable[Any]]


READS = {
    "entries": Read(EntriesQuery, entries),
    "story": Read(telling.StoryQuery, telling.story),
    "transcript": Read(telling.TranscriptQuery, telling.transcript_text),
    "luck": Read(telling.RangeQuery, telling.luck),
    "chapters": Read(past.ChaptersQuery, past.list_chapters),
    "replay": Read(past.ReplayQuery, past.replay),
    "search": Read(past.SearchQuery, past.search),
    "why": Read(past.WhyQuery, past.why),
    "audit": Read(past.AuditQuery, past.audit),
    "proof": Read(past.ProofQuery, past.proof),
    "odds": Read(OddsQuery, odds),
    "views/{name}": Read(ViewQuery, view),
}


async def get(hall: Hall, seat: Seat, path: str, query: Mapping[str, Any]) -> bytes:
    first, *names = path.split("/")
    route = READS.get("/".join([first, *["{name}"] * len(names)]))
    if route is None:
        raise Refused("not_found", f"There is nothing at “{path[:100]}”. Try {listed(READS)}.")
    seat, asked = await prepared(hall, seat, query, route.query)
    return json.encode(await route.handler(hall, seat, asked, *names))


async def prepared(
    hall: Hall, seat: Seat, query: Mapping[str, Any], kind: type[T]
) -> tuple[Seat, T]:
    """Any read may name, in `as`, the member through whose eyes a referee wants it."""
    fields = {name: value for name, value in query.items() if value != ""}
    watched = fields.pop("as", None)
    asked = read(fields, kind, strict=False)
    await hall.campaigns.refresh(seat.campaign)
    me = seat.member
    if watched is not None:
        member = scene_for(seat.campaign.state, me).member(str(watched)[:100])
        require(me.is_referee or member == me, "Only a referee can read as another.", "forbidden")
        seat = replace(seat, watching=member.id)
    return seat, asked
