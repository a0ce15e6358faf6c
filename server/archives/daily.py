"""The daily backup, which one of the servers that share a Redis takes."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import structlog
from redis.exceptions import ResponseError

from domain.text.refusal import Refused
from server.archives.backups import checked, dumped
from server.archives.folder import daily_files, dated, folder_of, path_for, writing
from server.archives.jobs import check
from server.archives.reading import sort_out
from server.runtime import metrics
from server.runtime.settings import server_id, write_secret
from server.services import Services
from server.storage import keys
from server.storage.vault import fresh

log = structlog.get_logger()

CHECK_SECONDS = 600
TURN = timedelta(hours=26)
"""If the server whose turn it is takes no backup for this long, another takes over."""
_NOT_OURS = "taken-elsewhere"
"""A file in the scratch folder, by which this server's workers know."""


def age(services: Services) -> timedelta | None:
    taken = daily_files(services)
    if not taken or (services.scratch / _NOT_OURS).exists():
        return None
    return services.campaigns.clock.now() - taken[0][0]


def watch(services: Services) -> None:
    services.tasks.every(CHECK_SECONDS, lambda: back_up_if_due(services))


async def back_up_if_due(services: Services) -> None:
    try:
        if (ids := await services.campaigns.ids()) and await _is_our_turn(services):
            since = age(services)
            if since is None or since >= timedelta(days=1):
                await _back_up(services, ids)
    except Exception as error:
        metrics.BACKUP_FAILURES.inc()
        log.exception("the daily backup failed, and will be tried again", why=str(error))


async def _is_our_turn(services: Services) -> bool:
    """The same server keeps it, so that a week's backups are in one folder."""
    redis, me = services.logs.redis, server_id(services.settings.data).encode()
    with suppress(ResponseError):  # A Redis that takes no writes is when a backup matters most.
        await redis.set(keys.BACKUP, me, TURN, nx=True)
    if is_ours := await redis.get(keys.BACKUP) in (None, me):
        (services.scratch / _NOT_OURS).unlink(missing_ok=True)
    else:
        (services.scratch / _NOT_OURS).touch()
    return is_ours


async def _back_up(services: Services, ids: list[str]) -> None:
    await _keep_what_another_store_had(services)
    path, damaged = path_for(services, dated(services, "hardtack")), []
    for stale in folder_of(services).glob("*.draft"):  # What a killed server left.
        if time.time() - stale.stat().st_mtime > CHECK_SECONDS:
            stale.unlink()
    with services.scratch_folder() as folder:
        async with writing(services, path) as draft:
            for id in ids:
                section = await dumped(services, id, folder)
                if section.entries:
                    await draft.add(section)
                if not section.entries or await checked(services, section):
                    has_copy = await _keep_last_good(services, id)
                    # Only an earlier copy tells a log that is gone from one that is being founded.
                    if not section.entries and has_copy and await services.campaigns.is_known(id):
                        await services.campaigns.note_damage(id, "Its log is gone.")
                    damaged.append(id)
                section.discard()
    for _, old in daily_files(services)[services.settings.backups :]:
        old.unlink()
    with suppress(ResponseError):
        await services.logs.redis.set(keys.BACKUP, server_id(services.settings.data), TURN)
    log.info("backed up", file=str(path), campaigns=len(ids), damaged=damaged)


async def _keep_what_another_store_had(services: Services) -> None:
    """Or a week's backups of an emptied Redis would push out the last that has its campaigns."""
    redis, noted = services.logs.redis, services.settings.data / "store-id"
    with suppress(ResponseError):
        await redis.set(keys.STORE, fresh(), nx=True)
    store: Any = await redis.get(keys.STORE)
    if noted.exists() and noted.read_bytes() == store:
        return
    for _, latest in daily_files(services)[:1] if noted.exists() else ():
        kept = latest.rename(latest.with_name(f"other-redis-{latest.name}"))
        log.error("Redis is not the one that was last backed up, so that is kept", file=str(kept))
    write_secret(noted, store or b"")


async def _keep_last_good(services: Services, id: str) -> bool:
    """In a file of its own, which outlasts the daily ones. Gives whether there is one."""
    path = path_for(services, f"last-good-{id}")
    for _, source in daily_files(services):
        with services.scratch_folder() as folder, suppress(Refused):
            for section in await services.job_pool.run(sort_out, source, folder, id):
                if not (section.flaw or (await services.job_pool.run(check, section)).problem):
                    async with writing(services, path) as draft:
                        await draft.add(section)
                    return True
    return path.exists()
