"""The long jobs that worker processes do on a spooled log."""

from collections.abc import Callable
from pathlib import Path

from domain.log.record import Record
from domain.refusal import Refused, require
from domain.state import State
from projections.archive import Archive, Replayer
from projections.audit import Head, Report, audit
from server.storage import keys
from server.storage.history import snapshot
from server.storage.logs import PAGE


def audit_file(path: Path, kept: Head | None) -> Report:
    with path.open("rb") as file:
        return audit(Archive(file), kept)


def _require_playable(founded: State) -> None:
    """An audit decides commands again, and no command stands behind the founding."""
    has_referee = any(each.is_referee for each in founded.table.members.values())
    require(has_referee, "Entry 1 founds a campaign with no referee.", "tampered")


def require_whole(
    source: Path, decide_again: bool, passed: Callable[[Record, State], object] = lambda *_: None
) -> None:
    """Refuse a log that is not sound, or from which no campaign could be made."""
    with source.open("rb") as file:
        archive = Archive(file)
        report = audit(archive, decide_again=decide_again, passed=passed)
        if report.verdict != "sound":
            raise Refused(
                "malformed" if report.verdict == "unreadable" else "tampered", str(report.problem)
            )
        require(
            not report.unverified.sealed_events,
            "This export has sealed events in it. Only a referee's holds the whole campaign.",
            "malformed",
        )
        if decide_again:
            _require_playable(Replayer(archive).state_at(1))


def admit(source: Path, folder: Path, decide_again: bool) -> None:
    """Check a log, and in the same pass write out what Redis will hold of it."""

    def keep(record: Record, state: State) -> None:
        log.write(record.data + b"\n")
        if state.seq % PAGE == 0:
            field, value = snapshot(state)
            (folder / keys.SNAPSHOTS / field).write_bytes(value)

    (folder / keys.SNAPSHOTS).mkdir()
    with (folder / keys.LOG).open("wb") as log:
        require_whole(source, decide_again, keep)
