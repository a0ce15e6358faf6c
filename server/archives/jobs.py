"""The long jobs that worker processes do on a spooled log."""

import gzip
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import MsgspecError, Struct, json, msgpack

from domain.log.record import Record
from domain.model.state import State
from domain.text.refusal import Code, Refused, require
from projections.audit import Head, Report, audit
from projections.exports.repair import Mended, mend
from projections.history.archive import Archive, Unreadable
from server.archives.format import Section, Torn
from server.archives.reading import sort_out
from server.storage import keys
from server.storage.history import snapshot
from server.storage.logs import PAGE

SEARCH_SECONDS = 20
"""For trying each byte of damaged entries, when no backup has them."""


def audit_file(path: Path, kept: Head | None) -> Report:
    with path.open("rb") as file:
        return audit(Archive(file), kept)


def _require_whole(report: Report) -> None:
    if not report.reaches_the_end:
        code: Code = "malformed" if report.verdict == "unreadable" else "tampered"
        raise Refused(code, str(report.problem))
    require(
        not report.unverified.sealed_events,
        "This export has sealed events in it. Only a referee's holds the whole campaign.",
        "malformed",
    )


def _integrity(section: Section, passed: Callable[[Record, State], object]) -> Report:
    """No rule is run: a fault in one must never stand between a host and their own backup."""
    with section.log.open("rb") as file:
        reached = Head(section.entries, "") if section.entries else None
        return audit(Archive(file), reached, decide_again=False, passed=passed)


class Finding(Struct):
    problem: str | None
    needs_upgrade: bool

    @property
    def damage(self) -> str | None:
        return None if self.needs_upgrade else self.problem


def check(section: Section) -> Finding:
    report = _integrity(section, lambda *_: None)
    return Finding(report.problem, report.needs_upgrade)


def admit(source: Path | Section, folder: Path, accept_mended: bool = False) -> bytes:
    """Check an export or a backup's campaign, and write out what Redis will hold of it.

    Gives its last state, packed.
    """
    last = State()

    def keep(record: Record, state: State) -> None:
        nonlocal last
        last = state
        log.write(record.data + b"\n")
        if state.seq % PAGE == 0:
            field, value = snapshot(state)
            (folder / keys.SNAPSHOTS / field).write_bytes(value)

    (folder / keys.SNAPSHOTS).mkdir()
    with (folder / keys.LOG).open("wb") as log:
        if isinstance(source, Section):
            require(not source.flaw, str(source.flaw), "tampered")
            _require_whole(_integrity(source, keep))
        else:
            with source.open("rb") as file:
                _require_whole(report := audit(Archive(file), passed=keep))
            require(
                accept_mended or report.verdict == "sound",
                f"This log is not proved. {report.summary} "
                "If you trust that, choose to accept the mended log.",
                "tampered",
                about="accept_mended",
            )
    has_referee = any(each.is_referee for each in last.table.members.values())
    require(has_referee, "It is a campaign with no referee.", "tampered")
    return msgpack.encode(last)


def compress(section: Section, onto: Path) -> int:
    """Add it to a gzip file, and count its lines."""
    with gzip.open(onto, "ab", compresslevel=6) as file:
        return sum(1 for line in section.lines() if file.write(line))


class Seen(Struct):
    seq: int
    id: str
    at: str
    hash: str


class Outline(Struct):
    name: str
    last: int
    last_played: str
    shared: int
    """The last entry that another log has too."""


def seen_in(section: Section) -> Iterator[tuple[Seen, bytes]]:
    with section.log.open("rb") as file:
        for line in file:
            with suppress(MsgspecError, UnicodeError):
                yield json.decode(line, type=Seen), line.rstrip(b"\n")


def outline(section: Section, other: Section | None = None) -> Outline:
    theirs = {seen.seq: seen.hash for seen, _ in seen_in(other)} if other else {}
    found = Outline(section.id, section.entries, "", 0)
    for seen, line in seen_in(section):
        if seen.seq == 1:
            with suppress(LookupError, TypeError, MsgspecError, UnicodeError):
                found.name = str(json.decode(line)["events"][0]["name"])
        found.last, found.last_played = max(found.last, seen.seq), seen.at
        found.shared = seen.seq if theirs.get(seen.seq) == seen.hash else found.shared
    return found


def mend_section(section: Section, backups: list[Path], folder: Path) -> Mended:
    """Its log is written again in place, with the help of any backup that has the campaign."""

    def lines_of(each: Section) -> dict[int, bytes]:
        torn = {part.seq: part.data for part in each.parts() if isinstance(part, Torn)}
        return torn | {seen.seq: line for seen, line in seen_in(each)}

    def copies() -> Iterator[dict[int, bytes]]:
        for path in backups:
            with suppress(Refused, OSError):
                yield from map(lines_of, sort_out(path, folder, section.id))

    remains, deadline = lines_of(section), list[float]()

    def has_time() -> bool:
        deadline[:] = deadline or [time.monotonic() + SEARCH_SECONDS]
        return time.monotonic() < deadline[0]

    with section.log.open("w+b") as out:
        try:
            return mend(remains, max(section.entries, *remains, 0), copies(), has_time, out)
        except Unreadable as fault:
            raise Refused("malformed", str(fault)) from None
