"""An entry as Discord messages. The same entry always gives the same ones, in the same order."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from domain.catalogue.deciding import context_for
from domain.engine.parts import CALLED_CHECK
from domain.model.awaits import post_of
from domain.model.deadlines import DeadlineNeared, DeadlinePassed, DeadlineSet
from domain.model.entry import Entry
from domain.model.state import AnyEvent, State
from domain.model.story import DiceRolled, PostEdited, PostWritten
from domain.model.table import Member, SceneSet
from domain.table.timekeeping import phase_key
from projections.narration.discord_text import (
    QUOTE,
    packed,
    pieces,
    post_pieces,
    shortened,
    username,
)
from projections.narration.narrator import Narrator
from projections.narration.posts import dice_in, is_under_spoiler
from projections.narration.voice import Voice
from projections.text.costly import costly
from projections.text.direction import in_order
from projections.text.markup import MARKDOWN
from projections.views.waiting import Wait, waits

NARRATOR = "Hardtack"
"""A post's name always ends in a bracket, so it is never this."""
HEAD_DIGITS = 16

_SUPPRESS_EMBEDS = 4
_BEFORE_ANY_DIE = (CALLED_CHECK, "claim")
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
    story = _addressed(told, reader) if personal else told
    lines = [
        (_speaker(event, narrator.voice, after), line)
        for event, text in story
        for line in _lines(event, text, narrator.voice)
    ]
    reminders = _reminders(before, after, entry, reader, mentions, personal)
    # Several of a member's deadlines can fall together.
    for member, text, due, pings in dict.fromkeys(reminders):
        if member == reader.id or not personal:
            ping = f"<@{mentions[member]}> " if pings and member in mentions else ""
            first, *rest = pieces(in_order(f"{narrator.voice.name(member)}: {text}"))
            *most, last = (ping + first, *rest)
            lines += ((NARRATOR, line) for line in (*most, last + _due(due)))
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


def _addressed(told: list[tuple[AnyEvent, str]], reader: Member) -> list[tuple[AnyEvent, str]]:
    """Another's post that is meant for this reader, with the dice in it."""
    if not any(isinstance(event, PostWritten) and _is_for(event, reader) for event, _ in told):
        return []
    return [
        (event, text)
        for event, text in told
        if isinstance(event, PostWritten) or (isinstance(event, DiceRolled) and event.marker)
    ]


def _is_for(post: PostWritten, reader: Member) -> bool:
    is_whispered = post.to is not None and (reader.is_referee or reader.id in post.to)
    is_named = reader.id in (*post.awaits, *post.mentions)
    return post.author != reader.id and (is_whispered or is_named)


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


def _reminders(
    before: State,
    after: State,
    entry: Entry,
    reader: Member,
    mentions: Mentions,
    personal: bool,
) -> Iterator[tuple[str, str, str | None, bool]]:
    """For whom, what, by when, and whether it is worth a ping."""
    old = _waits(before, reader)
    new = [wait for key, wait in _waits(after, reader).items() if key not in old]
    covered = {(wait.member, wait.due) for wait in new}
    for event in entry.events:
        match event:
            case DeadlineNeared():
                yield from (
                    (each, "time is running out.", event.due, True) for each in event.members
                )
            case DeadlinePassed():
                then = "The story goes on." if post_of(event.key) else "The defaults apply."
                then = then if event.enforced else "The referee decides."
                yield from ((each, f"time is up. {then}", None, True) for each in event.members)
            case DeadlineSet(deadline=deadline):
                moved = (each for each in event.members if (each, deadline.due) not in covered)
                yield from ((each, "a new deadline.", deadline.due, False) for each in moved)
            case PostWritten() | PostEdited():
                post = event.post if isinstance(event, PostEdited) else entry.seq
                text = f"{after.table.everyone[event.author].name} mentions you in entry {post}."
                pinged = (each for each in event.mentions if personal or each in mentions)
                yield from ((each, text, None, True) for each in pinged)
            case SceneSet(scene=scene) if personal:
                text = f"you are no longer in the scene “{scene.name}”."
                yield from ((each, text, None, True) for each in event.left)
            case _:
                pass
    # A referee's chores are noise to a channel, unless the referee asked to hear of them there.
    referees = [
        each.id
        for each in after.table.members.values()
        if each.is_referee and (personal or each.id in mentions)
    ]
    for (member, due), texts in _by_member(new, referees).items():
        yield member, " ".join(texts), due, True
    for member, due in dict.fromkeys(_asked_in_secret(before, after, reader)):
        if member in mentions:
            yield member, "something waits on you.", due, True


def _asked_in_secret(
    before: State, after: State, reader: Member
) -> Iterator[tuple[str, str | None]]:
    """Who has a question that the reader may not see, which is new or whose time is running out.

    The channel learns that it was asked. So this is only for one that no hidden die led to, as a
    failure leads to a reroll, and that is outside any private scene or whisper.
    """
    seen, table, choices = after.seen_by(reader).choices.open, after.table, after.game.choices
    for id, choice in choices.open.items():
        asked, paused = choice.question, choices.paused.get(id)
        if id in seen or asked.kind not in _BEFORE_ANY_DIE:
            continue
        player = me.player if (me := after.game.get(asked.who)) else None
        is_whispered = paused and paused.whisper is not None
        if not player or choice.audience is None or is_whispered or table.scene_of(player):
            continue
        old, new = (each.deadlines.running.get(id) for each in (before.table, table))
        is_nearer = old and new and old.due == new.due and old.alarm != new.alarm
        if is_nearer or id not in before.game.choices.open:
            referees = (each.id for each in table.members.values() if each.is_referee)
            for member in referees if asked.for_referee else [player]:
                yield member, new.due if new else None


def _by_member(new: Iterable[Wait], referees: list[str]) -> dict[tuple[str, str | None], list[str]]:
    texts: dict[tuple[str, str | None], list[str]] = {}
    for wait in new:
        options = f" ({' / '.join(each.label for each in wait.options)})" if wait.options else ""
        for member in [wait.member] if wait.member else referees:
            texts.setdefault((member, wait.due), []).append(wait.text + options)
    return texts


def _waits(state: State, reader: Member) -> dict[tuple[str | None, ...], Wait]:
    """By what makes a wait the same one: a turn in a later phase is a new turn."""
    if not state.seq:
        return {}
    context = context_for(state, reader)
    phases = {id: phase_key(fight) for id, fight in context.game.combat.fights.items()}
    posts = {id: f"{each.key} {each.stage}" for id, each in context.table.open_posts.items()}
    return {
        (
            wait.member,
            wait.choice or wait.who or posts.get(wait.post or 0) or wait.text,
            phases.get(wait.fight or ""),
        ): wait
        for wait in waits(context)
    }


def _due(stamp: str | None) -> str:
    """Discord shows it on each reader's own clock."""
    if stamp is None:
        return ""
    seconds = int(datetime.fromisoformat(stamp).timestamp())
    return f" Due <t:{seconds}:f>, <t:{seconds}:R>."
