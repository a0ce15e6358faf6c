"""One page, in any version that its reader could read, and its history."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model.pages import PageWritten
from domain.model.table import Table
from domain.table.pages import find_page, readable, version_in
from domain.text.refusal import Refused, require
from domain.text.words import Name, Seq
from projections.text.pages import page_html
from projections.views.marks import page_mark
from projections.views.pages import ListedPage, listed_page
from server.campaigns.campaign import Seat
from server.runtime.fair import give_way
from server.services import Services

MAX_VERSIONS = 50
_AT_ONCE = 10


class PageQuery(Struct, forbid_unknown_fields=True):
    page: Annotated[Name | None, Meta(description="Its title, or its id")] = None
    version: Annotated[Seq | None, Meta(description="An entry. By default, the latest")] = None


class WholePage(Struct):
    page: ListedPage
    html: str
    """Safe to insert. A `span` with `data-image` or `data-page` is an image or a link."""
    is_present: bool
    """False for an earlier version, and for a page that is gone."""


class HistoryQuery(Struct, forbid_unknown_fields=True):
    page: Annotated[Name, Meta(description="Its title, or its id")]
    before: Seq | None = None


class Version(Struct):
    version: int
    at: str
    author: str
    author_name: str
    title: str
    changes: tuple[str, ...]
    merged: bool
    clashes: int


class PageHistory(Struct):
    versions: list[Version]
    """The latest first. Those written before the reader was shown the page are not among them."""
    before: int | None
    """Where to go on from, if there are more."""


def _version(seat: Seat, record: Record | None) -> PageWritten | None:
    return version_in(decode_entry(seat.sees(record))) if record else None


def _told(found: PageWritten, table: Table) -> Version:
    made, author = found.page, table.everyone.get(found.page.author)
    name = author.name if author else ""
    return Version(
        made.version,
        made.at,
        made.author,
        name,
        made.title,
        found.changes,
        found.merged,
        found.clashes,
    )


async def page(services: Services, seat: Seat, query: PageQuery) -> WholePage:
    """A page as it is now, or as one entry left it."""
    why = "Give a page, or a version of one."
    require(query.page or query.version, why, "malformed", about=("page", "version"))
    table, reader = seat.campaign.state.table, seat.member
    head = find_page(table, reader, query.page) if query.page else None
    seq = query.version or (head.version if head else 0)
    found = _version(seat, await services.logs.entry(seat.campaign.id, seq))
    if found is None or (head and found.page.id != head.id):
        why = f"Entry {seq} is not a version of that page that you can read."
        raise Refused("not_found", why, about="version")
    present = next((each for each in readable(table, reader) if each.version == seq), None)
    shown = listed_page(present or found.page, found.text, reader, table)
    shown.at, shown.author = found.page.at, found.page.author
    shown.author_name = _told(found, table).author_name
    html = await services.rendering.done(seat.campaign.id, page_html, found.text)
    return WholePage(shown, html, present is not None)


async def history(services: Services, seat: Seat, query: HistoryQuery) -> PageHistory:
    """Who changed a page, and when."""
    id, state = seat.campaign.id, seat.campaign.state
    head = find_page(state.table, seat.member, query.page)
    mark, upto = page_mark(head.id), min(state.seq, (query.before or state.seq + 1) - 1)
    seqs = await services.marks.between(id, mark, mark, upto)
    versions = list[Version]()
    # It reads on past sealed ones, or `before` would count the drafts that the reader never saw.
    while seqs and len(versions) <= MAX_VERSIONS:
        seqs, batch = seqs[:-_AT_ONCE], seqs[-_AT_ONCE:]
        for record in reversed(await services.logs.entries(id, batch)):
            await give_way(id)
            if found := _version(seat, record):
                versions.append(_told(found, state.table))
    shown = versions[:MAX_VERSIONS]
    return PageHistory(shown, shown[-1].version if len(versions) > MAX_VERSIONS else None)
