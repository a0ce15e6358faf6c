"""An entry as lines that a page can draw, for one reader."""

from collections.abc import Sequence

from msgspec import Struct

from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model import calendar, combat, creature, party, story, table
from domain.model.rewinds import taken_back
from domain.model.state import AnyEvent, State
from domain.model.table import Member, Table
from projections.narration.dice import result
from projections.narration.lines import Remark, Roll
from projections.narration.narrator import Narrator
from projections.narration.posts import Edit, Post, drawn_post
from projections.text.markup import printable

_OPENINGS = (calendar.SessionOpened, calendar.AdventureOpened)
_TURNING_POINTS = (
    *_OPENINGS,
    calendar.SessionClosed,
    calendar.AdventureClosed,
    combat.FightStarted,
    combat.FightEnded,
    creature.StatusChanged,
    party.CharacterCreated,
    story.DeedDone,
    story.RulingRecorded,
    story.SessionRecapped,
    table.GameRewound,
)


Line = Post | Roll | Remark


class Passage(Struct):
    seq: int
    at: str
    actor: str
    undone: bool
    """A rewind took back some of it. Each roll and remark has its own `undone`."""
    lines: list[Line]

    @property
    def fate(self) -> str:
        is_whole = all(not isinstance(line, Post) and line.undone for line in self.lines)
        return "" if not self.undone else "undone" if is_whole else "partly undone"


def passage(
    before: State, record: Record, reader: Member, now: Table, edits: Sequence[Edit] = ()
) -> Passage:
    """`edits` are those of this entry's post, oldest first. `now` is the latest table."""
    entry, narrator = decode_entry(record.shown_to(reader, now)), Narrator(before, reader)
    told = narrator.story_lines(entry)
    gone = taken_back(entry.seq, entry.events, now)
    lines = [_line(e, text, e in gone) for e, text in told if type(e) is not story.PostWritten]
    retracted = entry.seq in now.retracted
    if written := next((e for e, _ in told if type(e) is story.PostWritten), None):
        rolls = [line for line in lines if isinstance(line, Roll) and line.marker]
        post = drawn_post(narrator.voice, entry, written, edits, rolls)
        speaker = before.seen_by(reader).get(written.speaker or "")
        post.portrait, post.retracted = speaker.portrait if speaker else None, retracted
        lines = [post, *(line for line in lines if not (isinstance(line, Roll) and line.marker))]
    elif retracted:
        lines.insert(0, Remark("sealed", "A post was retracted.", hidden=True))
    elif not lines:
        sealed = any(type(event) is story.Sealed for event in entry.events)
        text = printable(narrator.tell(entry).replace("\n", " "))
        type_ = "sealed" if sealed else "bookkeeping"
        lines.append(Remark(type_, text, hidden=sealed, undone=bool(gone)))
    undone = any(line.undone for line in lines if not isinstance(line, Post))
    return Passage(entry.seq, entry.at, entry.actor, undone, lines)


def _line(event: AnyEvent, told: str, undone: bool) -> Line:
    text, *quoted = printable(told).split("\n")
    # The line's own words say where it happened, so the mark is kept for what is hidden there too.
    hidden = isinstance(event.audience, tuple) and event.within is None
    if isinstance(event, story.DiceRolled):
        return Roll(
            text,
            event.who,
            event.purpose,
            event.dice,
            event.modifiers,
            event.total,
            event.target,
            event.success,
            printable(result(event)),
            printable(event.marker),
            event.by_hand,
            hidden,
            undone,
        )
    return Remark(
        str(event.__struct_config__.tag),
        text,
        "\n".join(line.removeprefix("> ") for line in quoted),
        event.post if isinstance(event, story.PostEdited | table.PostRetracted) else None,
        isinstance(event, _TURNING_POINTS),
        isinstance(event, _OPENINGS),
        hidden,
        undone,
    )
