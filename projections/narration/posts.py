"""A member's post, with its dice and its edits, as text and as a page draws it."""

from collections.abc import Iterator, Sequence
from html import escape

from msgspec import Struct

from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model import story
from domain.model.entry import Entry
from domain.model.table import Member, Table
from domain.table.posts import INLINE_ROLL
from domain.text.words import counted, listed
from projections.narration.lines import Roll
from projections.narration.voice import Voice
from projections.text.markup import printable, quoted
from projections.text.prose import as_html


def post_heading(voice: Voice, post: story.PostWritten) -> str:
    author = voice.name(post.author)
    by = f"{voice.name(post.speaker)} ({author})" if post.speaker else author
    to = listed(map(voice.name, post.to or ()), "and") or "the referee"
    images = "an image" if len(post.images) == 1 else counted(len(post.images), "image")
    verb = "narrates" if post.voice == "narration" else "writes"
    deed = verb if post.to is None else f"whispers to {to}"
    if not post.text:
        deed = f"shows {images}" if post.to is None else f"shows {images} only to {to}"
    parts = [
        f"{by} {deed}",
        "out of character" if post.voice == "out_of_character" else "",
        f"in the scene “{post.scene}”" if post.scene else "",
        f"with {counted(len(post.images), 'image')}" if post.images and post.text else "",
    ]
    return ", ".join(filter(None, parts))


def tell_post(voice: Voice, event: story.PostWritten | story.PostEdited) -> str:
    """One line of the server's, then the member's words, quoted."""
    if isinstance(event, story.PostWritten):
        heading = post_heading(voice, event)
        return f"{heading}:\n{quoted(event.text)}" if event.text else f"{heading}."
    if not event.text:
        return f"{voice.name(event.author)} takes the words from their post of entry {event.post}."
    heading = f"{voice.name(event.author)} rewords their post of entry {event.post}"
    return f"{heading}:\n{quoted(event.text)}"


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


def drawn_post(
    voice: Voice, entry: Entry, post: story.PostWritten, edits: Sequence[Edit], rolls: list[Roll]
) -> Post:
    wordings = list(_wordings(entry, post, edits, rolls))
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
