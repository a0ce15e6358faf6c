"""An entry as lines that a page can draw, for one reader."""

from collections.abc import Iterator, Sequence
from html import escape

from msgspec import Struct

from domain.dice.throw import Modifier, Throw
from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model import calendar, combat, creature, party, story, table
from domain.model.entry import Entry
from domain.model.rewinds import taken_back
from domain.model.state import AnyEvent, State
from domain.model.table import Member, Table
from domain.table.posts import INLINE_ROLL
from projections.narration.dice import result
from projections.narration.narrator import Narrator
from projections.narration.record import post_heading
from projections.narration.voice import Voice
from projections.text.markup import printable
from projections.text.prose import as_html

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


class Roll(Struct, tag="roll", tag_field="kind"):
    text: str
    who: str | None
    purpose: str
    dice: tuple[Throw, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    target: int | None
    success: bool | None
    result: str
    """The dice, the sum and the verdict, in words."""
    marker: str
    by_hand: bool
    hidden: bool
    undone: bool = False


class Wording(Struct):
    seq: int
    at: str
    text: str
    html: str
    """Safe to insert. Only a true roll is a `span.roll`; its `data-roll` indexes `rolls`."""
    unplaced: list[int]
    """The rolls that this wording has no place for. Show them under it."""


class Post(Struct, tag="post", tag_field="kind"):
    heading: str
    author: str
    author_name: str
    speaker: str | None
    speaker_name: str | None
    portrait: str | None
    voice: story.Voice
    to: list[str] | None
    """For a whisper, the names of those who hear it besides the referees."""
    scene: str | None
    images: tuple[str, ...]
    wording: Wording
    earlier: list[Wording]
    rolls: list[Roll]
    hidden: bool
    retracted: bool


class Remark(Struct, tag="remark", tag_field="kind"):
    type: str
    text: str
    quote: str = ""
    """A member's own words that go with it, as plain text."""
    post: int | None = None
    """The entry of a post that this changes, and that a live page should fetch again."""
    turning_point: bool = False
    opens_chapter: bool = False
    hidden: bool = False
    undone: bool = False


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


class Edit(Struct):
    post: int
    seq: int
    at: str
    text: str


def edits_in(record: Record, reader: Member, now: Table) -> list[Edit]:
    if b'"post.edited"' not in record.data:
        return []
    events = decode_entry(record.shown_to(reader, now)).events
    edited = (event for event in events if isinstance(event, story.PostEdited))
    return [Edit(event.post, record.seq, record.at, event.text) for event in edited]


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
        post = _post(written, list(_wordings(entry, written, edits, rolls)), rolls, narrator.voice)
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


def _post(
    post: story.PostWritten, wordings: list[Wording], rolls: list[Roll], voice: Voice
) -> Post:
    return Post(
        printable(post_heading(voice, post)),
        post.author,
        voice.name(post.author),
        post.speaker,
        voice.name(post.speaker) if post.speaker else None,
        None,
        post.voice,
        None if post.to is None else [voice.name(each) for each in post.to],
        post.scene,
        post.images,
        wordings[-1],
        wordings[:-1],
        rolls,
        hidden=isinstance(post.audience, tuple),
        retracted=False,
    )


def _wordings(
    entry: Entry, post: story.PostWritten, edits: Sequence[Edit], rolls: list[Roll]
) -> Iterator[Wording]:
    markers = [printable(match[1]) for match in INLINE_ROLL.finditer(post.text) if match[1]]
    for version in (Edit(entry.seq, entry.seq, entry.at, post.text), *edits):
        yield _wording(version, markers, rolls)


def _wording(version: Edit, markers: list[str], rolls: list[Roll]) -> Wording:
    left = list(range(len(rolls)))

    def draw(marker: str) -> str:
        # One marker may give several results, and the same marker may stand several times.
        share = sum(roll.marker == marker for roll in rolls) // max(1, markers.count(marker))
        mine = [place for place in left if rolls[place].marker == marker][:share]
        left[:] = [place for place in left if place not in mine]
        return " ".join(_chip(place, rolls[place]) for place in mine) or escape(f"[[{marker}]]")

    html = as_html(version.text, draw)
    return Wording(version.seq, version.at, version.text, html, left)


def _chip(place: int, roll: Roll) -> str:
    verdict = {None: "", True: " success", False: " failure"}[roll.success]
    secret = " secret" if roll.hidden else ""
    return (
        f'<span class="roll{verdict}{secret}" data-roll="{place}" '
        f'title="{escape(roll.text)}">{escape(roll.result)}</span>'
    )
