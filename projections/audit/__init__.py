"""Checking that a log is true: its chain, its commitments, its dice and its decisions."""

from collections.abc import Callable

from domain.aggregates.table import SERVER, GameRewound
from domain.entry import Entry
from domain.log.record import Record
from domain.state import State
from domain.story import Overruled, RollCorrected, Sealed
from projections.archive import Archive, Line, Replayer, Unreadable
from projections.audit.decisions import check_decision, check_form, check_reveals
from projections.audit.dice import check_dice
from projections.audit.report import Head, Report, Tampered, Unverified

__all__ = ["Head", "Report", "audit"]


def audit(
    archive: Archive,
    kept: Head | None = None,
    decide_again: bool = True,
    passed: Callable[[Record, State], object] = lambda *_: None,
) -> Report:
    """It stops at the first bad entry. `kept` is a head that someone saw earlier.

    `passed` is given each good entry, with the state after it.
    """
    report, replayer, state = Report(), Replayer(archive), State()
    try:
        for line in archive.lines():
            state = _check(line, state, replayer, report, decide_again)
            if kept and kept.seq == state.seq and not state.hash.startswith(kept.hash):
                raise Tampered(
                    "It is not the entry that you saw: it, or one before it, was rewritten."
                )
            report.entries, report.head = state.seq, Head(state.seq, state.hash)
            passed(line.record, state)
        if not state.seq:
            raise Unreadable("The file has no entries in it.")
        if kept and kept.seq > state.seq:
            raise Tampered(f"It is missing: the log ends at {state.seq}, but you saw {kept.seq}.")
    except Tampered as fault:
        report.bad_entry = report.entries + 1
        report.verdict, report.problem = "tampered", f"Entry {report.bad_entry}: {fault}"
    except Unreadable as fault:
        report.bad_entry = report.entries + 1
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
    try:
        check_form(before, entry)
        check_dice(before, entry, report)
        check_reveals(entry, replayer.archive)
        if again:
            check_decision(before, entry, replayer, report)
        after = replayer.step(before, entry)
    except (Tampered, Unreadable, OSError, MemoryError):
        raise
    except Exception as error:  # The rules and the fold trust their input, and a forger's is wild.
        raise Tampered(f"It cannot have happened in this campaign ({error!r:.200}).") from error
    if after.table is not before.table:
        _check_commitments(after)
    return after


def _check_commitments(state: State) -> None:
    """A gap would let a seed be chosen later, once the command's id is known."""
    if odd := state.table.seeds.keys() ^ {SERVER.id, *state.table.members}:
        raise Tampered(f"It does not leave one commitment for each member: see {min(odd)}.")


def _count(entry: Entry, unverified: Unverified) -> None:
    kinds = [type(event) for event in entry.events]
    unverified.sealed_events += kinds.count(Sealed)
    unverified.overrides += Overruled in kinds or RollCorrected in kinds or GameRewound in kinds
