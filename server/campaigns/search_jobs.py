"""What worker processes do for a search. One long post can take too long for the event loop."""

from msgspec import Struct

from domain.log.entry import replay
from domain.log.record import Record
from domain.model.table import Member, Table
from projections.history.hits import Hit, Reading
from projections.history.search import Search
from projections.narration.narrator import Narrator
from projections.narration.posts import Edit
from server.campaigns.presenting import presented
from server.storage.history import decoded, unpacked
from server.storage.search_index import Packed, packed, unpacked_rows


class Extract(Struct):
    """Entries that follow one another, with all that telling them needs. States cross packed."""

    before: bytes
    entries: list[bytes]
    edits: dict[int, Edit]
    """The latest of each post."""
    earlier: dict[int, bytes] = {}
    """The states that its rewinds go back to."""


class Presented(Struct):
    entry: bytes
    """With narration."""
    hit: Hit


def index(log: Extract, reader: Member, now: Table, search: Search) -> tuple[Packed, list[int]]:
    """With the `seq` of each match, so that a new stretch takes one job."""
    state, rows = unpacked(log.before), []
    earlier = {seq: unpacked(each) for seq, each in log.earlier.items()}
    for data, entry in zip(log.entries, decoded(log.entries, state), strict=True):
        rows.append(Reading(state, Record.read(data), reader, now, log.edits.get(entry.seq)).row)
        state = replay(state, [entry], earlier)
    return packed(rows), [row.seq for row in rows if search.matches(row)]


def scan(rows: bytes, search: Search) -> list[int]:
    return [row.seq for row in unpacked_rows(rows) if search.matches(row)]


def present(logs: list[Extract], reader: Member, now: Table, search: Search) -> list[Presented]:
    """Each is one entry, told afresh: no word of the index is ever sent to a reader."""
    found = []
    for log in logs:
        before, record = unpacked(log.before), Record.read(log.entries[0])
        shown, edit = record.shown_to(reader, now), log.edits.get(record.seq)
        hit = Reading(before, record, reader, now, edit).hit(search)
        if hit and (entry := presented(shown, Narrator(before, reader), edit=edit)):
            found.append(Presented(entry, hit))
    return found
