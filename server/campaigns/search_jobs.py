"""What a search works out: in a worker process, or for a few entries in slices of the loop."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from domain.log.entry import replay
from domain.log.record import Record
from domain.model.entry import Entry
from domain.model.state import State
from domain.model.story import Action, PostWritten
from domain.model.table import LURKER, Member, Role, Table
from projections.history.hits import Hit, Reading
from projections.history.search import Row, Search
from projections.narration.narrator import Narrator
from projections.narration.posts import Edit
from projections.narration.voice import sounds_alike_to_all
from server.campaigns.presenting import presented
from server.storage.history import decoded, unpacked
from server.storage.search_index import EVERYONE, Packed, packed, unpacked_rows

REFEREES = "*"


def audience_of(reader: Member) -> str:
    return REFEREES if reader.is_referee else reader.id


def reader_for(audience: str) -> Member:
    """An entry reads the same for all referees, and for all who were shown nothing in private."""
    role: Role = "referee" if audience == REFEREES else "player"
    return LURKER if audience == EVERYONE else Member(audience, "", role)


class Extract(Struct):
    """Entries that follow one another, with all that telling them needs. States cross packed."""

    before: bytes
    entries: list[bytes]
    edits: dict[int, dict[str, Edit]]
    """By post, the latest that each audience may read."""
    earlier: dict[int, bytes] = {}
    """The states that its rewinds go back to."""

    def edit(self, post: int, audience: str) -> Edit | None:
        latest = self.edits.get(post, {})
        found = (latest[each] for each in (EVERYONE, audience) if each in latest)
        return max(found, key=attrgetter("seq"), default=None)

    @property
    def size(self) -> int:
        texts = (edit.text for each in self.edits.values() for edit in each.values())
        return sum(map(len, (*self.entries, *texts)))


class Presented(Struct):
    entry: bytes
    """With narration."""
    hit: Hit


def _rows(log: Extract, now: Table) -> Iterator[tuple[str, Row]]:
    """Each entry as everyone reads it, and then as each audience does that might differ."""
    state = unpacked(log.before)
    earlier = {seq: unpacked(each) for seq, each in log.earlier.items()}
    for data, entry in zip(log.entries, decoded(log.entries, state), strict=True):
        record = Record.read(data)
        named = {*record.confidants, *state.aside, *log.edits.get(entry.seq, ())}
        common = Reading(state, record, LURKER, now, log.edit(entry.seq, EVERYONE)).row
        yield EVERYONE, common
        is_alike = entry.seq not in log.edits and _is_open_post(state, entry, now)
        for audience in (REFEREES, *named & now.everyone.keys()):
            reader, edit = reader_for(audience), log.edit(entry.seq, audience)
            if is_alike:
                tags = Row.of(entry.seq, record.shown_to(reader, now), ()).tags
                yield audience, Row(entry.seq, common.text, tags)
            else:
                yield audience, Reading(state, record, reader, now, edit).row
        state = replay(state, [entry], earlier)


def _is_open_post(before: State, entry: Entry, now: Table) -> bool:
    """Only its command is private, and that is never told. So its Markdown is read just once."""
    told = [each for each in entry.events if type(each) is not Action]
    return (
        any(type(each) is PostWritten for each in told)
        and all(each.audience in (None, "all") for each in told)
        and entry.seq not in now.retracted
        and sounds_alike_to_all(before)
    )


def index(log: Extract, now: Table) -> dict[str, Packed]:
    layers: dict[str, list[Row]] = {}
    for audience, row in _rows(log, now):
        if audience == EVERYONE or row != layers[EVERYONE][-1]:
            layers.setdefault(audience, []).append(row)
    return packed(layers)


def scan(common: bytes, own: bytes | None, search: Search) -> list[int]:
    return [row.seq for row in unpacked_rows(common, own) if search.matches(row)]


def present(log: Extract, reader: Member, now: Table, search: Search) -> Presented | None:
    """One entry, told afresh: no word of the index is ever sent to a reader."""
    before, record = unpacked(log.before), Record.read(log.entries[0])
    shown, edit = record.shown_to(reader, now), log.edit(record.seq, audience_of(reader))
    hit = Reading(before, record, reader, now, edit).hit(search)
    entry = hit and presented(shown, Narrator(before, reader), edit=edit)
    return Presented(entry, hit) if hit and entry else None
