"""An entry as Discord messages. The same entry always gives the same ones, in the same order."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from domain.model.deadlines import DeadlineNeared, DeadlinePassed, DeadlineSet
from domain.model.entry import Entry
from domain.model.state import AnyEvent, State
from domain.model.story import DiceRolled, PostWritten
from domain.model.table import Member
from projections.narration.discord_text import (
    QUOTE,
    packed,
    pieces,
    post_pieces,
    shortened,
    username,
)
from projections.narration.narrator import Narrator
from projections.narration.notices import Notice, notices
from projections.narration.posts import dice_in, is_under_spoiler
from projections.narration.voice import Voice
from projections.text.costly import costly
from projections.text.direction import in_order
from projections.text.markup import MARKDOWN

NARRATOR = "Hardtack"
"""A post's name always ends in a bracket, so it is never this."""
HEAD_DIGITS = 16

_SUPPRESS_EMBEDS = 4
_PING = re.compile(r"<@(\d+)>")

Mentions = Mapping[str, str]


def messages(
    before: State, entry: Entry, after: State, reader: Member, mentions: Mentions, personal: bool
) -> list[dict[str, Any]]:
    narrator = Narrator(before, reader)
    untimed = replace(entry, events=tuple(each for each in entry.events if not _is_timed(each)))
    # Whom a post awaits is told to each of them, with a ping.
    said = (line for line in narrator.told(untimed) if not line.clauses[0].is_asking)
    told = [(line.event, narrator.uncovered(line)) for line in said]
    wanted = [
        each
        for each in notices(before, entry, after, reader)
        if (each.member == reader.id if personal else _is_wanted(each, mentions))
    ]
    story = _addressed(told, wanted, entry) if personal else told
    lines = [
        (_speaker(event, narrator.voice, after), line)
        for event, text in story
        for line in _lines(event, text, narrator.voice)
    ]
    lines += ((NARRATOR, line) for line in _pings(wanted, narrator.voice, mentions))
    head = f"-# {entry.seq}:{entry.hash[:HEAD_DIGITS]}"
    return [
        _message(name, f"{content}\n{head}")
        for name, run in groupby(lines, itemgetter(0))
        for content in packed(line for _, line in run)
    ]


def _message(name: str, content: str) -> dict[str, Any]:
    # Escaping breaks every <@ that a member typed, so these pings are all ours.
    users = list(dict.fromkeys(_PING.findall(content)))
    return {
        "username": name,
        "content": content,
        "allowed_mentions": {"parse": [], **({"users": users} if users else {})},
        # A link's preview could be dressed up as a roll.
        "flags": _SUPPRESS_EMBEDS,
    }


def _addressed(
    told: list[tuple[AnyEvent, str]], wanted: list[Notice], entry: Entry
) -> list[tuple[AnyEvent, str]]:
    """Another's post that is meant for the reader, with the dice in it."""
    others = (each for each in wanted if each.member != entry.actor)
    if not any(each.is_of_a_post and each.entry == entry.seq for each in others):
        return []
    return [
        (event, text)
        for event, text in told
        if isinstance(event, PostWritten) or (isinstance(event, DiceRolled) and event.marker)
    ]


def _speaker(event: AnyEvent, voice: Voice, after: State) -> str:
    if not isinstance(event, PostWritten):
        return NARRATOR
    author = after.table.members[event.author]
    if event.speaker_name and not event.speaker:
        return username(event.speaker_name, f"voiced by {author.name}")
    if event.speaker:
        return username(voice.name(event.speaker), f"played by {author.name}")
    return username(author.name, author.role)


def _lines(event: AnyEvent, text: str, voice: Voice) -> list[str]:
    """A post is quoted from its heading on: only the narrator's own lines stand unquoted."""
    heading, is_quoting, words = text.partition("\n")
    if isinstance(event, PostWritten):
        post = _quoted_post(event.text, dice_in(voice, event, event.text))
        return [*pieces(in_order(heading), QUOTE), *post]
    if is_under_spoiler(voice, event):
        return list(map(MARKDOWN.spoiler.format, pieces(in_order(heading))))
    return [*pieces(in_order(heading)), *(_quoted_words(words) if is_quoting else ())]


@costly
def _quoted_post(text: str, dice: list[str]) -> list[str]:
    return list(shortened(post_pieces(text, dice)))


@costly
def _quoted_words(words: str) -> list[str]:
    lines = (line.removeprefix(QUOTE) for line in words.split("\n"))
    return list(shortened(piece for line in lines for piece in pieces(line, QUOTE)))


def _is_timed(event: AnyEvent) -> bool:
    """Told as a reminder to each member, in place of its narration."""
    return isinstance(event, DeadlineSet | DeadlineNeared | DeadlinePassed) and bool(event.members)


def _is_wanted(notice: Notice, mentions: Mentions) -> bool:
    """By a whole channel, for which a member who is not mapped may still be worth a line."""
    match notice.kind:
        case "scene":
            return False
        case "mention" | "secret":
            return notice.member in mentions
        case "turn" if notice.is_for_referees:
            # A referee's chores are noise to a channel, unless the referee asked for them there.
            return notice.member in mentions
        case _:
            return True


def _pings(wanted: Iterable[Notice], voice: Voice, mentions: Mentions) -> Iterator[str]:
    """A member's new turns share a line. A whisper needs none, since it is itself shown."""
    together: dict[object, list[Notice]] = {}
    for each in wanted:
        if each.kind != "whisper":
            key = (each.member, each.due, each.kind == "turn" or each.text)
            together.setdefault(key, []).append(each)
    for group in together.values():
        member, text = group[0].member, " ".join(dict.fromkeys(each.text for each in group))
        is_pinged = group[0].kind != "deadline" and member in mentions
        first, *rest = pieces(in_order(f"{voice.name(member)}: {text}"))
        *most, last = (f"<@{mentions[member]}> {first}" if is_pinged else first, *rest)
        yield from (*most, last + _due(group[0].due))


def _due(stamp: str | None) -> str:
    """Discord shows it on each reader's own clock."""
    if stamp is None:
        return ""
    seconds = int(datetime.fromisoformat(stamp).timestamp())
    return f" Due <t:{seconds}:f>, <t:{seconds}:R>."
