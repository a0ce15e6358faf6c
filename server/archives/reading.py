"""Splitting a backup's file into its campaigns. A fault in the file costs only the one it is in."""

import mmap
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from msgspec import MsgspecError

from domain.text.fields import fault_in
from domain.text.refusal import Refused, require
from projections.history.archive import IF_NEWER
from server.archives.format import (
    FORMAT,
    MAX_BACKUP_BYTES,
    End,
    Kept,
    Logged,
    Opens,
    Part,
    Section,
    Start,
    Torn,
    read_part,
)
from server.storage import keys

MAX_LINE_BYTES = 32 * 1024 * 1024

_GZIP = b"\x1f\x8b\x08"
_OPENS = b'{"part":"campaign"'
_ID_IN_OPENS = re.compile(rb'(?:^.{0,20}|"campaign",)"id":"([a-z0-9]{1,32})"')


def _unzipped(data: mmap.mmap) -> Iterator[bytes]:
    """Each campaign of a daily backup is compressed apart, so reading goes on after a bad one."""
    at, is_lost = 0, False
    while 0 <= at < len(data):
        stream, start = zlib.decompressobj(wbits=31), at
        try:
            while not stream.eof and (chunk := data[at : at + 4096]):
                yield stream.decompress(chunk)
                at += len(chunk) - len(stream.unused_data)
            if not stream.eof:
                raise zlib.error
            is_lost = False
        except zlib.error:
            if not is_lost:  # A line that spoils the campaign in hand, or stands for an unread one.
                yield b"\n?\n" if at > start else b"\n%s\n" % _OPENS
            at, is_lost = data.find(_GZIP, start + 1), True


def _lines_of(chunks: Iterable[bytes]) -> Iterator[bytes]:
    line, size = bytearray(), 0
    for chunk in chunks:
        limit = f"The limit is {MAX_BACKUP_BYTES >> 20:,} MiB."
        require((size := size + len(chunk)) <= MAX_BACKUP_BYTES, limit, "over_limit")
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield bytes(line + end)
            line.clear()
        line += rest[: max(0, MAX_LINE_BYTES - len(line))]
    yield bytes(line)


def _lines_in(source: Path) -> Iterator[tuple[int, bytes]]:
    with source.open("rb") as file, ExitStack() as stack:
        chunks: Iterable[bytes] = iter(lambda: file.read(2**20), b"")
        if file.peek(3).startswith(_GZIP):
            chunks = _unzipped(
                stack.enter_context(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
            )
        for number, line in enumerate(_lines_of(chunks), 1):
            if line := line.removeprefix(BOM_UTF8).strip():
                yield number, line


def _is_known(part: Torn | Kept) -> bool:
    return isinstance(part, Torn) or part.within in (*keys.BESIDE_THE_LOG, keys.PUSH_KEYS)


class _Sorter:
    def __init__(self, folder: Path, only: str | None, open_files: ExitStack) -> None:
        self.folder, self.only, self.open_files = folder, only, open_files
        self.sections: dict[str, Section] = {}
        self.section: Section | None = None
        self.files: dict[str, IO[bytes]] = {}
        self.has_bad_line = self._may_be_anothers = False

    def take(self, number: int, line: bytes, part: Part | None) -> None:
        match part:
            case Opens() if part.id not in self.sections:
                self._open(part)
            case Logged() if self.section:
                self.files["log"].write(bytes(part.entry) + b"\n")
            case Kept(within=keys.VAULT | keys.WEBHOOKS | keys.DEVICES) if self._may_be_anothers:
                pass
            case Torn() | Kept() if self.section and _is_known(part):
                self.files["rest"].write(line + b"\n")
            case Logged() | Torn() | Kept() if not self.section:
                pass
            case _:
                self._take_bad(number, line)

    def _take_bad(self, number: int, line: bytes) -> None:
        self.has_bad_line, named = True, _ID_IN_OPENS.search(line)
        if named and named[1].decode() not in self.sections:
            self._open(Opens(named[1].decode()))
        elif line.startswith(_OPENS):
            self._open(
                Opens(f"line{number}"), f"A campaign at line {number} cannot be read at all."
            )
            self.section = None
        elif self.section:
            self.section.flaw = f"Line {number} of the backup is corrupt."
            # A longer fault may have swallowed the start of a campaign, whose tokens come next.
            self._may_be_anothers |= len(line) > 400 or b'"field"' not in line

    def _open(self, opens: Opens, flaw: str | None = None) -> None:
        self.open_files.close()
        self.section, self._may_be_anothers = None, False
        if self.only in (None, opens.id):
            self.section = Section(opens.id, self.folder, opens.entries, flaw)
            self.sections[opens.id] = self.section
            for name, path in (("log", self.section.log), ("rest", self.section.rest)):
                self.files[name] = self.open_files.enter_context(path.open("wb"))


def sort_out(source: Path, folder: Path, only: str | None = None) -> list[Section]:
    """`only` needs no more of the file than that campaign's own part."""
    fault, count, lines = "is cut short", 0, _lines_in(source)
    with ExitStack() as open_files:
        sorter = _Sorter(folder, only, open_files)
        for count, (number, line) in enumerate(lines):
            try:
                part = read_part(line)
            except (MsgspecError, RecursionError, UnicodeError) as error:
                why = f"Line {number} is no part of a backup: {fault_in(error)}."
                require(count, why, "malformed")
                part = None
            if count == 0:
                _require_start(number, part)
            elif isinstance(part, Opens | End) and only in sorter.sections:
                return [*sorter.sections.values()]
            elif isinstance(part, End):
                if (part.lines == count or sorter.has_bad_line) and next(lines, None) is None:
                    return [*sorter.sections.values()]
                fault = "has lost or gained lines"
                break
            else:
                is_placed = count > 1 or isinstance(part, Opens | None)
                require(is_placed, f"Line {number} is out of place in a backup.", "malformed")
                sorter.take(number, line, part)
    ids = [*sorter.sections][: -1 if fault == "is cut short" else None][:20]
    hint = f" These can still be tried alone, by id: {', '.join(ids)}." if ids else ""
    raise Refused("malformed", f"The backup {fault}, after {count:,} lines.{hint}")


def _require_start(number: int, part: Part | None) -> None:
    if not isinstance(part, Start):
        raise Refused("malformed", f"Line {number} is out of place in a backup.")
    why = f"This backup is in format {part.format}, which this version cannot read."
    require(part.format == FORMAT, f"{why} {IF_NEWER}", "malformed")
