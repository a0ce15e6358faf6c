"""Deciding each action again, which catches a forger who has rebuilt the chain."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import zip_longest

from msgspec.structs import replace

from domain.aggregates.deadlines import DeadlineSet
from domain.aggregates.table import (
    SERVER,
    CampaignCreated,
    DiceRekeyed,
    MemberJoined,
    RulesRevised,
    SeedCommitted,
    SeedOpened,
)
from domain.engine.perform import redo, request_in
from domain.entry import Entry
from domain.event import Event
from domain.log.record import canonical
from domain.refusal import Refused
from domain.rulesets import rules_of
from domain.state import State
from domain.stored import tag_of
from domain.story import Action, RollRevealed, Sealed, SeedUncovered
from projections.archive import Archive, Replayer, Unreadable
from projections.audit.report import Report, Tampered

_SEEDS = (SeedOpened, SeedCommitted, SeedUncovered)


def check_form(before: State, entry: Entry) -> None:
    """An entry is the founding, a rekey or a command, whoever reads it and under any rules."""
    kinds = [type(event) for event in entry.events if not isinstance(event, _SEEDS)]
    if entry.seq == 1:
        if kinds != [CampaignCreated, MemberJoined, DiceRekeyed]:
            raise Tampered("It is not the founding of a campaign.")
    elif CampaignCreated in kinds:
        raise Tampered("It founds the campaign a second time.")
    elif DiceRekeyed in kinds:
        if kinds != [DiceRekeyed] or entry.actor != SERVER.id:
            raise Tampered("It replaces the commitments, but is not a rekey by the server.")
    elif kinds[:1] not in ([Action], [Sealed]):
        raise Tampered("It changes the game with no command behind it.")
    elif entry.actor != SERVER.id and entry.actor not in before.table.members:
        raise Tampered(f"It comes from {entry.actor}, who is no member.")


def check_decision(before: State, entry: Entry, replayer: Replayer, report: Report) -> None:
    told = [event for event in entry.events if not isinstance(event, _SEEDS)]
    if type(told[-1]) is DiceRekeyed:
        return
    try:
        rules = rules_of(before.table)
    except Refused as unknown:
        raise Unreadable(f"Line 1 names rules that this version does not have. {unknown}") from None
    revised = [event.revision for event in told if type(event) is RulesRevised]
    if revised and revised[0] <= before.table.revision:
        raise Tampered("It takes the rules back to an earlier revision.")
    if max([before.table.revision, *revised]) != rules.revision:
        report.unverified.other_revision += 1
    elif report.unverified.sealed_events:
        report.unverified.undecided += 1
    else:
        try:
            sender = before.table.members.get(entry.actor, SERVER)
            past = replayer.cited(request_in(entry, rules).command.cites(before), sender, before)
            _compare(told, redo(before, rules, entry, past).events)
        except Refused as refusal:
            raise Tampered(f"The rules refuse its command. {refusal}") from None
        report.decided_again += 1


def _compare(told: Sequence[Event], decided: list[Event]) -> None:
    for place, (ours, theirs) in enumerate(zip_longest(decided, told), 1):
        if theirs is not None and theirs.salt is not None:
            theirs = replace(theirs, salt=None)
        if ours == theirs or canonical(ours) == canonical(theirs):
            continue
        # When a deadline falls depends on the time zone tables of the day.
        if type(ours) is type(theirs) is DeadlineSet and ours.key == theirs.key:
            continue
        raise Tampered(f"Its event {place} is {_brief(theirs)}, but the rules give {_brief(ours)}.")


def _brief(event: Event | None) -> str:
    text = "nothing" if event is None else canonical(event).decode()
    return text if len(text) < 300 or event is None else f"a {tag_of(event)}: {text[:300]}…"


def check_reveals(entry: Entry, archive: Archive) -> None:
    for reveal in entry.events:
        if type(reveal) is RollRevealed:
            cited = (
                archive.records(reveal.entry - 1, reveal.entry)
                if 0 < reveal.entry < entry.seq
                else ()
            )
            digests = [record.digest_of(reveal.event) for record in cited]
            if digests != [sha256(canonical(reveal.roll)).hexdigest()]:
                raise Tampered(f"The roll that it reveals is not what entry {reveal.entry} sealed.")
