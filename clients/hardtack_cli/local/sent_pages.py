"""Which version of which page each file on this machine began from."""

from hashlib import sha256
from pathlib import Path

import msgspec

from hardtack import Link, folders
from hardtack.files import whole_or_absent


class Sent(msgspec.Struct):
    page: str
    version: int
    digest: str
    """Of the file and its images as they then were."""
    to: list[str] | None = None
    """What its front matter then said."""
    was_sent: bool = True
    """False if the file was made from that version, and not that version from the file."""


def _record(link: Link, member: str, file: Path) -> Path:
    name = sha256(f"{link.campaign} {member} {file.resolve()}".encode(errors="replace"))
    return folders.config() / "pages" / f"{name.hexdigest()}.json"


def recall(link: Link, member: str, file: Path) -> Sent | None:
    try:
        return msgspec.json.decode(_record(link, member, file).read_bytes(), type=Sent)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def remember(link: Link, member: str, file: Path, sent: Sent) -> None:
    record = _record(link, member, file)
    record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with whole_or_absent(record) as out:
        out.write(msgspec.json.encode(sent))
