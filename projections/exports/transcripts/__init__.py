"""A stretch of a campaign as one document, for one reader."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec.structs import replace

from domain.log.record import Record
from domain.model.table import LURKER, Member, Table
from projections.exports.holders import holder_of
from projections.exports.naming import seen_by
from projections.exports.transcripts import forum, page
from projections.exports.transcripts.appendix import pages_in
from projections.exports.transcripts.health import Health
from projections.exports.transcripts.pictures import Pictures
from projections.history.archive import Archive, Replayer
from projections.history.threads import EVERYTHING, Selection
from projections.narration.lines import Remark
from projections.narration.posts import Edit, Post, edits_in
from projections.narration.story import Line, Passage, passage

Format = Literal["markdown", "bbcode", "html"]
ENDINGS = {"markdown": "md", "bbcode": "txt", "html": "html"}


def transcript(
    replayer: Replayer,
    first: int,
    last: int,
    reader: Member,
    now: Table,
    pictures: Pictures,
    format: Format = "markdown",
    mechanics: bool = True,
    working: bool = False,
    selection: Selection = EVERYTHING,
    cited: Mapping[int, Record] | None = None,
    walked: tuple[int, int] | None = None,
) -> Iterator[str]:
    """Entries `first` to `last`. Posts take the latest wording that the archive holds.

    `cited` has the entries from before the archive that `selection` needs. `walked` is the
    first and last of a shorter stretch, if `selection` is known to hold nothing outside it.
    """
    health, (start, end) = Health(reader), walked or (first, last)

    def earlier(seq: int) -> Record | None:
        return (cited or {}).get(seq) or replayer.archive.record(seq)

    def passages() -> Iterator[Passage]:
        edits = _Edits(replayer.archive, start, end, reader, now)
        was_sealed = False
        for before, record, after in replayer.walk(start - 1, end):
            is_held = selection.holds(before, record, reader, now, earlier)
            is_charted = is_held or not selection.is_one_scene
            if format == "html" and is_charted and not now.is_undone(record.seq):
                health.add(after)
            if not is_held:
                continue
            told = passage(before, record, reader, now, edits.of(record.seq), mechanics)
            # One line says that the referee was busy, however many entries it took.
            is_echo, was_sealed = was_sealed and told.is_sealed, told.is_sealed
            if is_echo or all(_edits_one_here(line, first) for line in told.lines):
                continue
            if mechanics:
                yield told
            elif lines := [line for line in told.lines if _is_story(line)]:
                yield replace(told, undone=False, lines=lines)
        if "story" in selection.threads and selection.scene is None:
            yield from pages_in(replayer.archive, first, last, reader, now)

    is_known = reader.id in now.members or reader == LURKER
    who = reader if is_known else holder_of(replayer.archive, now)
    parts = (f"Entries {first:,} to {last:,}", selection.title, seen_by(who.name, who.role))
    subtitle = ", ".join(filter(None, parts))
    if format == "html":
        return page.written(now.name, subtitle, passages(), pictures, health, mechanics)
    return forum.written(
        forum.DIALECTS[format], now.name, subtitle, passages(), pictures, mechanics, working
    )


def _edits_one_here(line: Line, first: int) -> bool:
    """Such an edit shows on its post."""
    return isinstance(line, Remark) and line.type == "post.edited" and (line.post or 0) >= first


def _is_story(line: Line) -> bool:
    """A rewind takes back what happened, but not what was written."""
    if isinstance(line, Post):
        return not line.retracted
    return line.turning_point and not line.undone


class _Edits:
    """It keeps where each edit lies in the archive, and reads the words when they are wanted."""

    def __init__(self, archive: Archive, first: int, last: int, reader: Member, now: Table) -> None:
        self._archive, self._reader, self._now = archive, reader, now
        self._places: dict[int, list[int]] = {}
        for place, record in enumerate(archive.records(first - 1), first):
            for edit in edits_in(record, reader, now):
                if first <= edit.post <= last:
                    self._places.setdefault(edit.post, []).append(place)

    def of(self, post: int) -> list[Edit]:
        places = self._places.pop(post, ())
        records = (next(self._archive.records(place - 1)) for place in places)
        return [edit for record in records for edit in edits_in(record, self._reader, self._now)]
