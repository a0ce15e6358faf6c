"""The daily backup. A restore is all or nothing, so only what passes its check goes in."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO

import structlog
from redis.exceptions import ResponseError

from domain.refusal import Refused
from server import metrics
from server.archives.backups import End, Logged, Start, campaign_parts, copy_campaign, line_of
from server.archives.jobs import require_whole
from server.hall import Hall
from server.storage.connection import FAILURES

log = structlog.get_logger()

CHECK_SECONDS = 600
_NAME = "hardtack-%Y-%m-%dT%H%M%SZ.jsonl"


def _folder(hall: Hall) -> Path:
    return hall.settings.data / "backups"


def _taken(hall: Hall) -> list[tuple[datetime, Path]]:
    """Newest first. One that a wrong clock dated in the future must not hold off the next."""
    found, now = [], hall.campaigns.clock.now()
    for path in _folder(hall).glob("hardtack-*.jsonl"):
        with suppress(ValueError):
            found.append((datetime.strptime(path.name, _NAME).replace(tzinfo=UTC), path))
    return sorted(((at, path) for at, path in found if at <= now), reverse=True)


def age(hall: Hall) -> timedelta | None:
    taken = _taken(hall)
    return hall.campaigns.clock.now() - taken[0][0] if taken else None


def watch(hall: Hall) -> None:
    hall.chores.every(CHECK_SECONDS, lambda: back_up_if_due(hall))


async def back_up_if_due(hall: Hall) -> None:
    try:
        since = age(hall)
        if (since is None or since >= timedelta(days=1)) and (ids := await hall.campaigns.ids()):
            await _back_up(hall, ids)
    except Exception:
        metrics.BACKUP_FAILURES.inc()
        log.exception("the daily backup failed, and will be tried again")


async def _back_up(hall: Hall, ids: list[str]) -> None:
    clock, left_out = hall.campaigns.clock, []
    path = _folder(hall) / clock.now().strftime(_NAME)
    _folder(hall).mkdir(mode=0o700, exist_ok=True)
    for stale in _folder(hall).glob("*.draft"):  # What a killed server left.
        stale.unlink()
    async with _whole_or_absent(path) as file:
        file.write(line_of(Start(1, clock.stamp())))
        lines = 1
        for id in ids:
            added = await _add_if_sound(hall, id, file)
            lines += added
            if not added:
                left_out.append(id)
                await _keep_last_good(hall, id)
        file.write(line_of(End(lines)))
    for _, old in _taken(hall)[hall.settings.backups :]:
        old.unlink()
    log.info("backed up", file=str(path), campaigns=len(ids) - len(left_out), left_out=left_out)


async def _add_if_sound(hall: Hall, id: str, file: IO[bytes]) -> int:
    """Gives the number of lines added."""
    start = file.tell()
    try:
        lines = await _add(hall, id, file)
    except Exception as error:
        if _is_passing(error):
            raise
        file.seek(start)
        file.truncate()
        metrics.note_damage(id)
        log.error("a damaged campaign is left out of the backup", campaign=id, error=str(error))
        return 0
    if lines:
        metrics.forget_damage(id)
    return lines


async def _add(hall: Hall, id: str, file: IO[bytes]) -> int:
    lines = 0
    with tempfile.NamedTemporaryFile(dir=hall.scratch) as entries:
        async for parts in campaign_parts(hall, id):
            lines += len(parts)
            file.writelines(map(line_of, parts))
            entries.writelines(bytes(p.entry) + b"\n" for p in parts if isinstance(p, Logged))
        entries.flush()
        if lines:
            await hall.workshop.run(require_whole, Path(entries.name), False)
    return lines


def _is_passing(error: Exception) -> bool:
    """Whether the fault is the moment's or the machine's, and not the campaign's."""
    if isinstance(error, Refused):
        return error.code in ("unavailable", "rate_limited", "history_changed")
    if isinstance(error, ResponseError):
        return "WRONGTYPE" not in str(error)
    return isinstance(error, (*FAILURES, OSError, MemoryError))


async def _keep_last_good(hall: Hall, id: str) -> None:
    """In a file of its own, which outlasts the daily ones and restores without the others."""
    path = _folder(hall) / f"last-good-{id}.jsonl"
    for _, source in _taken(hall):
        with suppress(LookupError):
            async with _whole_or_absent(path) as file:
                await asyncio.to_thread(copy_campaign, source, id, file)
            break
    if path.exists():  # Only this tells a log that is gone from one that is being founded.
        metrics.note_damage(id)


@asynccontextmanager
async def _whole_or_absent(path: Path) -> AsyncIterator[IO[bytes]]:
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=".draft")  # With mode 600.
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            await asyncio.to_thread(os.fsync, handle)
        await asyncio.to_thread(_rename_durably, Path(name), path)
    finally:
        _discard(Path(name))


def _discard(draft: Path) -> None:
    draft.unlink(missing_ok=True)


def _rename_durably(draft: Path, path: Path) -> None:
    """The new name must be on disk before an old backup is deleted."""
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
