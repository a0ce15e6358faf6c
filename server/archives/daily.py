"""The daily backup, which one of the servers that share a Redis takes."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import structlog
from redis.exceptions import ResponseError

from domain.refusal import Refused
from server import metrics
from server.archives.backups import checked, dumped
from server.archives.folder import daily_files, dated, folder_of, path_for, writing
from server.archives.jobs import check
from server.archives.reading import sort_out
from server.hall import Hall
from server.settings import server_id, write_secret
from server.storage import keys
from server.storage.vault import fresh

log = structlog.get_logger()

CHECK_SECONDS = 600
TURN = timedelta(hours=26)
"""If the server whose turn it is takes no backup for this long, another takes over."""
_NOT_OURS = "taken-elsewhere"
"""A file in the scratch folder, by which this server's workers know."""


def age(hall: Hall) -> timedelta | None:
    taken = daily_files(hall)
    if not taken or (hall.scratch / _NOT_OURS).exists():
        return None
    return hall.campaigns.clock.now() - taken[0][0]


def watch(hall: Hall) -> None:
    hall.chores.every(CHECK_SECONDS, lambda: back_up_if_due(hall))


async def back_up_if_due(hall: Hall) -> None:
    try:
        if (ids := await hall.campaigns.ids()) and await _is_our_turn(hall):
            since = age(hall)
            if since is None or since >= timedelta(days=1):
                await _back_up(hall, ids)
    except Exception as error:
        metrics.BACKUP_FAILURES.inc()
        log.exception("the daily backup failed, and will be tried again", why=str(error))


async def _is_our_turn(hall: Hall) -> bool:
    """The same server keeps it, so that a week's backups are in one folder."""
    redis, me = hall.logs.redis, server_id(hall.settings.data).encode()
    with suppress(ResponseError):  # A Redis that takes no writes is when a backup matters most.
        await redis.set(keys.BACKUP, me, TURN, nx=True)
    if is_ours := await redis.get(keys.BACKUP) in (None, me):
        (hall.scratch / _NOT_OURS).unlink(missing_ok=True)
    else:
        (hall.scratch / _NOT_OURS).touch()
    return is_ours


async def _back_up(hall: Hall, ids: list[str]) -> None:
    await _keep_what_another_store_had(hall)
    path, damaged = path_for(hall, dated(hall, "hardtack")), []
    for stale in folder_of(hall).glob("*.draft"):  # What a killed server left.
        if time.time() - stale.stat().st_mtime > CHECK_SECONDS:
            stale.unlink()
    with hall.scratch_folder() as folder:
        async with writing(hall, path) as draft:
            for id in ids:
                section = await dumped(hall, id, folder)
                if section.entries:
                    await draft.add(section)
                if not section.entries or await checked(hall, section):
                    has_copy = await _keep_last_good(hall, id)
                    # Only an earlier copy tells a log that is gone from one that is being founded.
                    if not section.entries and has_copy and await hall.campaigns.is_known(id):
                        await hall.campaigns.note_damage(id, "Its log is gone.")
                    damaged.append(id)
                section.discard()
    for _, old in daily_files(hall)[hall.settings.backups :]:
        old.unlink()
    with suppress(ResponseError):
        await hall.logs.redis.set(keys.BACKUP, server_id(hall.settings.data), TURN)
    log.info("backed up", file=str(path), campaigns=len(ids), damaged=damaged)


async def _keep_what_another_store_had(hall: Hall) -> None:
    """Or a week's backups of an emptied Redis would push out the last that has its campaigns."""
    redis, noted = hall.logs.redis, hall.settings.data / "store-id"
    with suppress(ResponseError):
        await redis.set(keys.STORE, fresh(), nx=True)
    store: Any = await redis.get(keys.STORE)
    if noted.exists() and noted.read_bytes() == store:
        return
    for _, latest in daily_files(hall)[:1] if noted.exists() else ():
        kept = latest.rename(latest.with_name(f"other-redis-{latest.name}"))
        log.error("Redis is not the one that was last backed up, so that is kept", file=str(kept))
    write_secret(noted, store or b"")


async def _keep_last_good(hall: Hall, id: str) -> bool:
    """In a file of its own, which outlasts the daily ones. Gives whether there is one."""
    path = path_for(hall, f"last-good-{id}")
    for _, source in daily_files(hall):
        with hall.scratch_folder() as folder, suppress(Refused):
            for section in await hall.workshop.run(sort_out, source, folder, id):
                if not (section.flaw or (await hall.workshop.run(check, section)).problem):
                    async with writing(hall, path) as draft:
                        await draft.add(section)
                    return True
    return path.exists()
