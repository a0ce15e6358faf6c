"""Making a damaged log whole: exactly where that can be proved, and otherwise with a loss."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from io import SEEK_END
from typing import IO, Any

from msgspec import MsgspecError, Struct, json

from domain.log.entry import decode_entry
from domain.log.record import Record, canonical
from domain.model.state import State
from projections.audit import Auditor
from projections.audit.report import Tampered
from projections.exports.repair.replacements import leans_on_loss, stand_in
from projections.history.archive import Archive, TooNew, Unreadable

Lines = dict[int, bytes]
"""Entries as they are stored, by `seq`. Any may be missing or wrong."""

_FIRST = State().hash
_ILLEGIBLE = (MsgspecError, UnicodeError, RecursionError)


class Mended(Struct):
    recovered: list[int]
    """Entries that are again exactly as they were written."""
    lost: list[int]
    """Entries of which only a part is kept. Every hash from the first of them on is new."""


def mend(
    remains: Lines, last: int, copies: Iterable[Lines], has_time: Callable[[], bool], out: IO[bytes]
) -> Mended:
    """`copies` are the same campaign in backups. `out` must be readable too."""
    lines, copies = dict(remains), iter(copies)
    while _broken(lines, last) and (copy := next(copies, None)) is not None:
        lines |= {seq: copy[seq] for seq in range(1, _agreed_upto(lines, copy, last) + 1)}
    tried = set[int]()
    while seq := min(_broken(lines, last) - tried, default=0):
        tried.add(seq)
        previous = _hash_in(lines, seq - 1)
        if previous and seq in lines and (found := _one_byte_off(lines[seq], previous, has_time)):
            lines[seq] = found
    lost = _rewrite(lines, last, _broken(lines, last), out)
    changed = (seq for seq in sorted(lines) if lines[seq] != remains.get(seq))
    return Mended([seq for seq in changed if seq not in lost], lost)


def _read(data: bytes | None) -> Record | None:
    with suppress(*_ILLEGIBLE):
        return Record.read(data) if data else None
    return None


def _hash_in(lines: Lines, seq: int) -> str | None:
    record = _read(lines.get(seq))
    return record.hash if record else None if seq else _FIRST


def _follows(data: bytes | None, previous: str) -> bool:
    record = _read(data)
    return record is not None and record.hash_after(previous) == record.hash


def _broken(lines: Lines, last: int) -> set[int]:
    """The entry after a lost one has nothing to be checked against, and is taken as it is."""
    broken, previous = set[int](), _hash_in(lines, 0)
    for seq in range(1, last + 1):
        record = _read(lines.get(seq))
        if record is None or (previous and record.hash_after(previous) != record.hash):
            broken.add(seq)
        previous = record.hash if record else None
    return broken


def _agreed_upto(lines: Lines, copy: Lines, last: int) -> int:
    """How far a copy is sound, and of the same history. It may be from before a restore."""
    sound = min(_broken(copy, last), default=last + 1) - 1
    end = max((seq for seq in lines if _read(lines[seq])), default=0)
    for seq in range(sound, 0, -1):
        hash = _hash_in(copy, seq) or ""
        if hash == _hash_in(lines, seq) or _follows(lines.get(seq + 1), hash):
            return sound if seq >= end else seq
    return 0


def _one_byte_off(data: bytes, previous: str, has_time: Callable[[], bool]) -> bytes | None:
    """A disk's usual fault is one bit, and the entry's hash tells when it has been put right."""
    single_bits = [1 << bit for bit in range(8)]
    for flips in (single_bits, [each for each in range(1, 256) if each not in single_bits]):
        for place in range(len(data)):
            if not has_time():
                return None
            before, after = data[:place], data[place + 1 :]
            for flip in flips:
                if _follows(tried := before + bytes([data[place] ^ flip]) + after, previous):
                    return tried
    return None


def _rewrite(lines: Lines, last: int, broken: set[int], out: IO[bytes]) -> list[int]:
    """An entry that no longer makes sense without a lost one is mended in its turn."""
    auditor, state, lost, at = Auditor(Archive(out), decide_again=False), State(), set(broken), ""
    for seq in range(1, last + 1):
        fields: dict[str, Any] = _fields(lines.get(seq)) | {"seq": seq}
        at = fields["at"] if "at" in fields and (seq == 1 or seq not in broken) else at
        is_whole = seq == 1 or not (seq in broken or leans_on_loss(state, fields, bool(lost)))
        if not (is_whole and (kept := _passed(auditor, state, fields))):
            if seq == 1:
                raise Unreadable("Entry 1 founds the campaign, and is lost. Only a backup has it.")
            lost.add(seq)
            record = _chained(stand_in(state, fields, at), state)
            kept = record, auditor.check(state, decode_entry(record.data))
        record, state = kept
        out.seek(0, SEEK_END)
        out.write(record.data + b"\n")
    return sorted(lost)


def _fields(data: bytes | None) -> dict[str, Any]:
    with suppress(*_ILLEGIBLE):
        return dict(json.decode(data.decode(errors="replace"))) if data and _read(data) else {}
    return {}


def _chained(fields: dict[str, Any], before: State) -> Record:
    hash = Record.read(canonical(fields)).hash_after(before.hash)
    return Record.read(canonical(fields | {"hash": hash}))


def _passed(auditor: Auditor, before: State, fields: dict[str, Any]) -> tuple[Record, State] | None:
    try:
        record = _chained(fields, before)
        return record, auditor.check(before, decode_entry(record.data))
    except TooNew:
        raise
    except (Tampered, Unreadable, *_ILLEGIBLE):
        return None
