"""Checking that a log is true: its chain, its commitments, its dice and its decisions."""

from collections.abc import Callable

from domain.aggregates.table import GameRewound
from domain.entry import Entry
from domain.state import State
from domain.story import Overruled, RollCorrected, Sealed
from projections.archive import Archive, Line, Replayer, Unreadable
from projections.audit.decisions import check_decision, check_reveals
from projections.audit.dice import check_dice
from projections.audit.report import Head, Report, Tampered, Unverified

__all__ = ["Head", "Report", "audit"]


def audit(
    archive: Archive,
    kept: Head | None = None,
    decide_again: bool = True,
    progress: Callable[[], object] = lambda: None,
) -> Report:
    """It stops at the first bad entry. `kept` is a head that someone saw earlier."""
    report, replayer, state = Report(), Replayer(archive), State()
    try:
        for line in archive.lines():
            report.bad_entry = state.seq + 1
            state = _check(line, state, replayer, report, decide_again)
            if kept and kept.seq == state.seq and kept.hash != state.hash:
                raise Tampered(
                    "It is not the entry that you saw: it, or one before it, was rewritten."
                )
            report.entries, report.head = state.seq, Head(state.seq, state.hash)
            progress()
        report.bad_entry = state.seq + 1
        if not state.seq:
            raise Unreadable("The file has no entries in it.")
        if kept and kept.seq > state.seq:
            raise Tampered(f"It is missing: the log ends at {state.seq}, but you saw {kept.seq}.")
        report.bad_entry = None
    except Tampered as fault:
        report.verdict, report.problem = "tampered", f"Entry {report.bad_entry}: {fault}"
    except Unreadable as fault:
        report.verdict, report.problem = "unreadable", str(fault)
    return report


def _check(line: Line, before: State, replayer: Replayer, report: Report, again: bool) -> State:
    record, seq = line.record, before.seq + 1
    if record.seq != seq:
        fate = "missing or out of place" if record.seq > seq else "displaced by a repeat"
        raise Tampered(f"It is {fate}: line {line.number} holds entry {record.seq}.")
    if line.extra or record.hash_after(before.hash) != record.hash:
        raise Tampered(f"It does not match its hash (line {line.number}).")
    entry = line.entry()
    _count(entry, report.unverified)
    check_dice(before, entry, report)
    check_reveals(entry, replayer.archive)
    if again:
        check_decision(before, entry, replayer, report)
    try:
        return replayer.step(before, entry)
    except LookupError as error:
        raise Tampered(f"It names {error}, which is not there.") from None


def _count(entry: Entry, unverified: Unverified) -> None:
    kinds = [type(event) for event in entry.events]
    unverified.sealed_events += kinds.count(Sealed)
    unverified.overrides += Overruled in kinds or RollCorrected in kinds or GameRewound in kinds
