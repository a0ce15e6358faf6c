"""The data folder's `backups/`: gzip files that take their names only once they are whole."""

import asyncio
import gzip
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from server.archives.format import FORMAT, End, Part, Section, Start, line_of
from server.archives.jobs import compress
from server.services import Services

_TIME = "%Y-%m-%dT%H%M%SZ"
_ENDING = ".jsonl.gz"


def folder_of(services: Services) -> Path:
    return services.settings.data / "backups"


def dated(services: Services, stem: str) -> str:
    return f"{stem}-{services.campaigns.clock.now().strftime(_TIME)}"


def daily_files(services: Services) -> list[tuple[datetime, Path]]:
    """Newest first. One that a wrong clock dated in the future must not hold off the next."""
    found, now = [], services.campaigns.clock.now()
    for path in folder_of(services).glob("hardtack-*.jsonl*"):
        with suppress(ValueError):
            at = datetime.strptime(path.name.removesuffix(".gz"), f"hardtack-{_TIME}.jsonl")
            found.append((at.replace(tzinfo=UTC), path))
    return sorted(((at, path) for at, path in found if at <= now), reverse=True)


def files_with(services: Services, id: str) -> list[Path]:
    """Any that may hold a good copy of a campaign's entries."""
    own = sorted(folder_of(services).glob(f"*-{id}[-.]*jsonl*"), reverse=True)
    return [*(path for _, path in daily_files(services)), *own]


class Draft:
    def __init__(self, services: Services, path: Path) -> None:
        self._services, self._path, self.lines = services, path, 0

    def add_line(self, part: Part) -> None:
        with self._path.open("ab") as file:
            file.write(gzip.compress(line_of(part)))
        self.lines += 1

    async def add(self, section: Section) -> None:
        self.lines += await self._services.job_pool.run(compress, section, self._path)


@asynccontextmanager
async def writing(services: Services, path: Path) -> AsyncIterator[Draft]:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".draft")  # With mode 600.
    try:
        draft = Draft(services, Path(name))
        draft.add_line(Start(FORMAT, services.campaigns.clock.stamp()))
        yield draft
        draft.add_line(End(draft.lines))
        await asyncio.to_thread(os.fsync, handle)
        await asyncio.to_thread(_rename_durably, Path(name), path)
    finally:
        os.close(handle)
        Path(name).unlink(missing_ok=True)  # noqa: ASYNC240


def path_for(services: Services, stem: str) -> Path:
    return folder_of(services) / f"{stem}{_ENDING}"


async def keep_copy(services: Services, section: Section) -> Path:
    """Of a campaign that is about to be replaced. The server never deletes it."""
    stem = dated(services, f"replaced-{section.id}")
    paths = (path_for(services, f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    async with writing(
        services, path := next(each for each in paths if not each.exists())
    ) as draft:
        await draft.add(section)
    return path


def _rename_durably(draft: Path, path: Path) -> None:
    """The new name must be on disk before anything is deleted on the strength of it."""
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
