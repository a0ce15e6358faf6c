"""The long jobs that worker processes do on a spooled log."""

from pathlib import Path

from msgspec import msgpack

from domain.refusal import Refused, require
from domain.state import State
from domain.stored import revive
from projections.archive import Archive
from projections.audit import Head, Report, audit


def unpacked(state: bytes) -> State:
    return msgpack.decode(state, type=State, dec_hook=revive)


def audit_file(path: Path, kept: Head | None) -> Report:
    with path.open("rb") as file:
        return audit(Archive(file), kept)


def admit(source: Path, canonical: Path, decide_again: bool) -> None:
    """Refuse a log that is not sound and whole, or else write it out as Redis will hold it."""
    with source.open("rb") as file, canonical.open("wb") as out:
        archive = Archive(file)
        report = audit(archive, decide_again=decide_again)
        if report.verdict != "sound":
            raise Refused(
                "malformed" if report.verdict == "unreadable" else "tampered", str(report.problem)
            )
        require(
            not report.unverified.sealed_events,
            "This export has sealed events in it. Only a referee's holds the whole campaign.",
            "malformed",
        )
        out.writelines(line.record.data + b"\n" for line in archive.lines())
