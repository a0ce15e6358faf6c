"""Logs and images out of a host's backup, and images out of a folder, with no server."""

import gzip
import zlib
from collections.abc import Iterator
from hashlib import file_digest, sha256
from pathlib import Path
from typing import IO, cast

import click
import filetype
from msgspec import DecodeError, Raw, Struct, json

from hardtack_cli.local.naming import find

_OPENING = b'{"part":"backup"'


class _Part(Struct):
    part: str
    id: str = ""
    within: str = ""
    field: str = ""
    value: bytes = b""
    entry: Raw = Raw()


def _opened(path: Path) -> IO[bytes]:
    return cast(
        IO[bytes], gzip.open(path) if filetype.guess_extension(path) == "gz" else path.open("rb")
    )


def is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with _opened(path) as file:
            return file.read(len(_OPENING)) == _OPENING
    except (OSError, EOFError, zlib.error):
        return False


def _parts(backup: Path) -> Iterator[tuple[str, _Part]]:
    """Each with the id of its campaign."""
    campaign, decode = "", json.Decoder(_Part).decode
    try:
        with _opened(backup) as file:
            for part in map(decode, file):
                campaign = part.id or campaign
                yield campaign, part
    except (DecodeError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise click.FileError(str(backup), f"The backup is damaged: {error}.") from None


def extract_log(backup: Path, wanted: str | None, export: Path) -> None:
    """`wanted` is a campaign's id or name. A backup of one campaign needs none."""
    names: dict[str, str] = {}
    for id, part in _parts(backup):
        if part.part == "entry" and id not in names:
            founding = (event.get("name") for event in json.decode(part.entry).get("events", ()))
            names[id] = next(filter(None, founding), id)
    if wanted is None and len(names) != 1:
        listing = ", ".join(f"{name} ({id})" for id, name in names.items()) or "none"
        raise click.UsageError(f"Say which --campaign of the backup. It holds {listing}.")
    chosen = (
        wanted
        if wanted in names
        else find(wanted, names, names.__getitem__, "campaign")
        if wanted
        else next(iter(names))
    )
    with export.open("wb") as out:
        for id, part in _parts(backup):
            if id == chosen and part.part == "entry":
                out.write(bytes(part.entry) + b"\n")


def images_in(source: Path, scratch: Path, mentioned: set[str]) -> dict[str, Path]:
    """By hash, whatever their files are called. Those of a backup are put in `scratch`."""
    if source.is_dir():
        files = (each for each in source.iterdir() if each.is_file() and filetype.is_image(each))
        return {_hash_of(each): each for each in files}
    if not is_backup(source):
        raise click.FileError(str(source), "It is neither a folder of images nor a backup.")
    found = {}
    for _, part in _parts(source):
        if part.within == "images" and part.field in mentioned:
            hash = sha256(part.value).hexdigest()
            found[hash] = scratch / hash
            found[hash].write_bytes(part.value)
    return found


def _hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
