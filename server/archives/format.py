"""A backup is JSON Lines of our own, so it restores on any Redis or Valkey, of any version."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Annotated

from msgspec import Meta, MsgspecError, Raw, Struct, json

from domain.refusal import Refused, require
from projections.archive import IF_NEWER
from server.campaigns import ID
from server.storage import keys

FORMAT = 1
MAX_BACKUP_BYTES = 64 * 1024**3
MAX_LINE_BYTES = 32 * 1024 * 1024


class Part(Struct, tag_field="part"):
    pass


class Start(Part, tag="backup"):
    format: int
    at: str


class Opens(Part, tag="campaign"):
    id: Annotated[str, Meta(pattern=rf"^{ID.pattern}$(?!\n)")]
    entries: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    """The `seq` that its log had reached, whether or not that entry was still there."""


class Kept(Part, tag="kept"):
    """One field of what is stored beside a log."""

    within: str
    field: str
    value: bytes


class Logged(Part, tag="entry"):
    entry: Raw


class Torn(Part, tag="torn"):
    """An entry that was too damaged to be a line of JSON."""

    seq: int
    data: bytes


class End(Part, tag="end"):
    lines: int
    """How many came before, so that a backup that is cut short or has lost a line shows."""


_decode = json.Decoder(Start | Opens | Kept | Logged | Torn | End).decode
_LOGGED = b'{"part":"entry"'


def line_of(part: Part) -> bytes:
    return json.encode(part) + b"\n"


class Section(Struct):
    """One campaign of a backup, as two files in a scratch folder."""

    id: str
    folder: Path
    entries: int = 0
    flaw: str | None = None
    """Why its part of the backup's file cannot be relied on."""

    @property
    def log(self) -> Path:
        """An export."""
        return self.folder / f"{self.id}.log"

    @property
    def rest(self) -> Path:
        """Its other lines."""
        return self.folder / f"{self.id}.rest"

    def parts(self) -> Iterator[Kept | Torn]:
        with self.rest.open("rb") as file:
            yield from map(_decode, file)

    def lines(self) -> Iterator[bytes]:
        yield line_of(Opens(self.id, self.entries))
        with self.rest.open("rb") as rest, self.log.open("rb") as log:
            yield from rest
            yield from (line_of(Logged(Raw(entry[:-1]))) for entry in log)

    def discard(self) -> None:
        self.log.unlink()
        self.rest.unlink()


def _lines_in(source: Path) -> Iterator[bytes]:
    """A compressed file that breaks off ends there, as a plain one would."""
    with source.open("rb") as raw, suppress(EOFError, zlib.error, gzip.BadGzipFile):
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        while line := file.readline(MAX_LINE_BYTES):
            limit = f"The limit is {MAX_BACKUP_BYTES >> 20:,} MiB."
            require(file.tell() <= MAX_BACKUP_BYTES, limit, "over_limit")
            yield line.removeprefix(BOM_UTF8).strip()


class _Sorter:
    def __init__(self, folder: Path, only: str | None, open_files: ExitStack) -> None:
        self.folder, self.only, self.open_files = folder, only, open_files
        self.sections: dict[str, Section] = {}
        self.section: Section | None = None
        self.files: dict[str, IO[bytes]] = {}

    def take(self, number: int, line: bytes, part: Part | None) -> None:
        """A line that cannot be read spoils its own campaign, and no other."""
        match part:
            case Opens() if part.id not in self.sections:
                self._open(part)
            case _ if self.section is None:
                pass
            case Logged():
                self.files["log"].write(bytes(part.entry) + b"\n")
            case Torn() | Kept() if getattr(part, "within", keys.VAULT) in keys.BESIDE_THE_LOG:
                self.files["rest"].write(line + b"\n")
            case None if line.startswith(_LOGGED):
                pass  # The check of the log finds the gap.
            case _:
                # It may have opened another campaign, whose tokens must not be given to this.
                self.section.flaw, self.section = f"Line {number} of the backup is corrupt.", None

    def _open(self, opens: Opens) -> None:
        self.open_files.close()
        self.section = None
        if self.only in (None, opens.id):
            self.section = self.sections[opens.id] = Section(opens.id, self.folder, opens.entries)
            for name, path in (("log", self.section.log), ("rest", self.section.rest)):
                self.files[name] = self.open_files.enter_context(path.open("wb"))


def sort_out(source: Path, folder: Path, only: str | None = None) -> list[Section]:
    """Split a backup into its campaigns. `only` needs no more of the file than its own part."""
    count, has_campaign = 0, False
    with ExitStack() as open_files:
        sorter, lines = _Sorter(folder, only, open_files), enumerate(_lines_in(source), 1)
        for number, line in (each for each in lines if each[1]):
            try:
                part = _decode(line)
            except (MsgspecError, RecursionError, UnicodeError) as error:
                if not has_campaign:
                    why = f"Line {number} is no part of a backup: {error}."
                    raise Refused("malformed", why) from None
                part = None
            if isinstance(part, Opens) and only in sorter.sections:
                return [*sorter.sections.values()]
            if isinstance(part, End) and count:
                is_whole = part.lines == count and not any(line for _, line in lines)
                require(is_whole, "The backup has lost or gained lines.", "malformed")
                return [*sorter.sections.values()]
            if not has_campaign:
                _require_opening(number, part, is_first=count == 0)
            has_campaign |= isinstance(part, Opens)
            sorter.take(number, line, part)
            count += 1
    raise Refused(
        "malformed",
        f"The backup is cut short after {count:,} lines. "
        "A campaign that lies wholly before the cut can still be restored alone.",
    )


def _require_opening(number: int, part: Part | None, is_first: bool) -> None:
    is_in_place = isinstance(part, Start if is_first else Opens)
    require(is_in_place, f"Line {number} is out of place in a backup.", "malformed")
    if isinstance(part, Start):
        why = f"This backup is in format {part.format}, which this version cannot read."
        require(part.format == FORMAT, f"{why} {IF_NEWER}", "malformed")
