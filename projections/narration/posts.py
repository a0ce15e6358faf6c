"""A member's post, with its dice and its edits, as text and as a page draws it."""

from collections.abc import Sequence
from html import escape

from msgspec import Struct
from msgspec.structs import replace

from domain.log.record import Record
from domain.model import story
from domain.model.entry import Entry
from domain.model.state import AnyEvent
from domain.model.table import Member, Table
from domain.text.words import counted, listed
from projections.narration.inline_rolls import HIDDEN, Placed, covered, placed
from projections.narration.lines import Roll
from projections.narration.voice import Voice
from projections.text.costly import costly
from projections.text.dialects import AS_PLAIN, as_text
from projections.text.direction import in_order
from projections.text.english import cited
from projections.text.html import as_html
from projections.text.markup import printable, quoted


class Edit(Struct):
    post: int
    seq: int
    at: str
    text: str


def post_heading(voice: Voice, post: story.PostWritten) -> str:
    author = voice.name(post.author)
    by = f"{voice.name(post.speaker)} ({author})" if post.speaker else author
    if post.speaker_name and not post.speaker:
        by = f"{post.speaker_name} (voiced by {author})"
    to = listed(map(voice.name, post.to or ()), "and") or "the referee"
    images = "an image" if len(post.images) == 1 else counted(len(post.images), "image")
    verb = "narrates" if post.voice == "narration" else "writes"
    deed = verb if post.to is None else f"whispers to {to}"
    if not post.text:
        deed = f"shows {images}" if post.to is None else f"shows {images} only to {to}"
    parts = [
        f"{by} {deed}",
        "out of character" if post.voice == "out_of_character" else "",
        f"in the scene {cited(post.scene)}" if post.scene else "",
        f"with {images}" if post.images and post.text else "",
    ]
    return ", ".join(filter(None, parts))


def tell_post(voice: Voice, event: story.PostWritten | story.PostEdited) -> str:
    """One line of the server's. For a post, the member's words follow, quoted and covered."""
    if isinstance(event, story.PostEdited):
        what = ", and ".join(_change(*each) for each in event.changes)
        edits = f"{voice.name(event.author)} edits their post of entry {event.post}"
        return f"{edits}: {what}." if what else f"{edits}."
    text = event.text if voice.rewording is None else voice.rewording
    heading = post_heading(voice, replace(event, text=text))
    if voice.rewording is not None:
        heading += " (edited)"
    words = _in_plain(text, dice_in(voice, event, text)) if voice.quotes_posts else ""
    return f"{heading}:\n{words}" if words else f"{heading}."


@costly
def _in_plain(text: str, dice: list[str]) -> str:
    words = as_text(text, dice, AS_PLAIN)
    return words and quoted(words)


def _change(was: str, now: str) -> str:
    if was and now:
        return f"{cited(was)} is now {cited(now)}"
    return f"{cited(now)} is added" if now else f"{cited(was)} is gone"


def dice_in(voice: Voice, post: story.PostWritten, text: str) -> list[str]:
    """The words for each [[marker]] in a wording of the present entry's post."""
    rolls, given = _rolls(voice), (e.text for e in voice.all(story.TableConsulted) if e.marker)
    rows = ["" if each.purpose == "roll" else next(given, "") for each in rolls]
    return [each.words for each in placed(text, post.text, [e.marker for e in rolls], rows)]


def is_under_spoiler(voice: Voice, event: AnyEvent) -> bool:
    """It is a roll of the present entry's post, whose latest wording covers it."""
    if not (isinstance(event, story.DiceRolled) and event.marker):
        return False
    if not (post := next((e for e in voice.events if isinstance(e, story.PostWritten)), None)):
        return False
    text, rolls = post.text if voice.rewording is None else voice.rewording, _rolls(voice)
    places = covered(placed(text, post.text, [each.marker for each in rolls]))
    return any(rolls[place] is event for place in places)


def _rolls(voice: Voice) -> list[story.DiceRolled]:
    return [each for each in voice.events if isinstance(each, story.DiceRolled) and each.marker]


class Wording(Struct):
    seq: int
    at: str
    text: str
    html: str
    """Safe to insert. Only a true roll is a `span.roll`; its `data-roll` indexes `rolls`."""
    unplaced: list[int]
    """The rolls that this wording has no place for. Show them under it."""
    dice: list[str]
    """What stands for each [[marker]] in plain text, such as `(1d6)` or `(hidden roll)`."""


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
    mentions: tuple[str, ...] = ()
    """The members whom its first wording names."""
    to_members: tuple[str, ...] | None = None
    """The ids of those in `to`."""


def edits_in(record: Record, reader: Member, now: Table) -> list[Edit]:
    if b'"post.edited"' not in record.data:
        return []
    events = record.read_by(reader, now).events
    edited = (event for event in events if isinstance(event, story.PostEdited))
    return [Edit(event.post, record.seq, record.at, event.text) for event in edited]


def drawn_post(
    voice: Voice,
    entry: Entry,
    post: story.PostWritten,
    edits: Sequence[Edit],
    rolls: list[Roll],
    earlier: bool,
) -> Post:
    versions = [Edit(entry.seq, entry.seq, entry.at, post.text), *edits]
    wordings = [_wording(post, each, rolls) for each in (versions if earlier else versions[-1:])]
    markers = placed(versions[-1].text, post.text, [r.marker for r in rolls]) if rolls else []
    for place in covered(markers):
        rolls[place].spoiler = True
    return Post(
        in_order(printable(post_heading(voice, replace(post, text=wordings[-1].text)))),
        post.author,
        voice.name(post.author),
        post.speaker,
        voice.name(post.speaker) if post.speaker else post.speaker_name,
        post.portrait,
        post.voice,
        None if post.to is None else [voice.name(each) for each in post.to],
        post.scene,
        post.images,
        wordings[-1],
        wordings[:-1],
        rolls,
        hidden=isinstance(post.audience, tuple),
        retracted=False,
        mentions=post.mentions,
        to_members=post.to,
    )


def _wording(post: story.PostWritten, version: Edit, rolls: list[Roll]) -> Wording:
    return Wording(
        version.seq, version.at, version.text, *_rendered(version.text, post.text, rolls)
    )


@costly
def _rendered(text: str, first: str, rolls: list[Roll]) -> tuple[str, list[int], list[str]]:
    markers = placed(text, first, [r.marker for r in rolls], [r.row for r in rolls])
    html = as_html(text, (_drawn(each, rolls) for each in markers))
    shown = {place for each in markers for place in each.rolls}
    left = [place for place in range(len(rolls)) if place not in shown]
    return html, left, [each.words for each in markers]


def _drawn(marker: Placed, rolls: list[Roll]) -> str:
    if marker.is_hidden:
        return f'<span class="withheld" dir="ltr">{HIDDEN}</span>'
    chips = " ".join(_chip(place, rolls[place]) for place in marker.rolls)
    return chips or f'<span class="unrolled" dir="ltr">{escape(marker.words)}</span>'


def _chip(place: int, roll: Roll) -> str:
    verdict = {None: "", True: " success", False: " failure"}[roll.success]
    secret = " secret" if roll.hidden else ""
    if roll.row:
        about = f'data-roll="{place}" title="{escape(roll.text)}"'
        return f'<span class="roll drawn{secret}" {about}>{escape(roll.row)}</span>'
    return (
        f'<span class="roll{verdict}{secret}" data-roll="{place}" dir="ltr" '
        f'title="{escape(roll.text)}">{escape(roll.result)}</span>'
    )
