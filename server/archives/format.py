"""A backup is JSON Lines of our own, so it restores on any Redis or Valkey, of any version."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Raw, Struct, json

from server.campaigns.registry import ID

FORMAT = 1
MAX_BACKUP_BYTES = 64 * 1024**3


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


read_part = json.Decoder(Start | Opens | Kept | Logged | Torn | End).decode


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
            yield from map(read_part, file)

    def fields(self, within: str) -> dict[str, bytes]:
        kept = (each for each in self.parts() if isinstance(each, Kept))
        return {each.field: each.value for each in kept if each.within == within}

    def lines(self) -> Iterator[bytes]:
        yield line_of(Opens(self.id, self.entries))
        with self.rest.open("rb") as rest, self.log.open("rb") as log:
            yield from rest
            yield from (line_of(Logged(Raw(entry[:-1]))) for entry in log)

    def discard(self) -> None:
        self.log.unlink()
        self.rest.unlink()
