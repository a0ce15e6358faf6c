"""Exports and backups on their way to and from a disk, in flat memory."""

import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from aiohttp import ClientPayloadError, ClientResponse

StrPath = str | os.PathLike[str]
Progress = Callable[[int, int | None], object]
"""Is told how much is done, and of how much if that is known."""

_CHUNK = 256 * 1024


def unwatched(done: int, total: int | None) -> None:
    """The `Progress` of a caller who wants none."""


@contextmanager
def whole_or_absent(path: StrPath) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which takes its name only once all of it is on the disk."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent}.")
    if target.exists() and not target.is_file():
        raise OSError(f"{path} is not an ordinary file.")
    draft = NamedTemporaryFile(dir=target.parent, prefix=".", suffix=".part", delete=False)  # noqa: SIM115
    try:
        with draft:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(target)
    finally:
        Path(draft.name).unlink(missing_ok=True)


class Upload:
    """It starts from the top each time, so that a request can be tried again."""

    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        self._file, self._progress, self.size = file, progress, file.seek(0, os.SEEK_END)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        self._file.seek(0)
        while chunk := self._file.read(min(_CHUNK, self.size - self._file.tell())):
            yield chunk
            self._progress(self._file.tell(), self.size)


@contextmanager
def uploading(path: StrPath, progress: Progress) -> Iterator[Upload]:
    with Path(path).open("rb") as file:
        yield Upload(file, progress)


async def _copied(response: ClientResponse, file: IO[bytes]) -> AsyncIterator[bytes]:
    file.seek(0)
    file.truncate()
    async for chunk in response.content.iter_chunked(_CHUNK):
        file.write(chunk)
        yield chunk


async def save_document(file: IO[bytes], response: ClientResponse) -> int:
    return sum([len(chunk) async for chunk in _copied(response, file)])


async def save_export(file: IO[bytes], progress: Progress, response: ClientResponse) -> int | None:
    """A proxy can end a broken body cleanly, so it must reach the head. A damaged log has gaps."""
    head, entries, tail = response.headers.get("Hardtack-Head", ""), 0, b""
    if not head.isdecimal():
        return None
    async for chunk in _copied(response, file):
        entries, tail = entries + chunk.count(b"\n"), (tail + chunk)[-100:]
        progress(entries, int(head))
    if entries != int(head) and not tail.endswith(b'"seq":%d}\n' % int(head)):
        raise ClientPayloadError(f"the export stopped after {entries:,} of {int(head):,} entries")
    return entries


async def save_backup(file: IO[bytes], progress: Progress, response: ClientResponse) -> int:
    """A backup's last line counts the lines before it."""
    lines, tail = 0, b""
    async for chunk in _copied(response, file):
        lines, tail = lines + chunk.count(b"\n"), (tail + chunk)[-100:]
        progress(file.tell(), None)
    if not tail.endswith(b'\n{"part":"end","lines":%d}\n' % (lines - 1)):
        raise ClientPayloadError(f"the backup stopped after {lines:,} lines")
    return file.tell()
