"""Copying campaigns out of Redis as they are, damaged or not, and checking each on the way."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

from redis.exceptions import ResponseError

from server.archives.format import FORMAT, End, Kept, Section, Start, Torn, line_of
from server.archives.jobs import check
from server.services import Services
from server.storage import keys
from server.storage.keys import key
from server.storage.logs import is_legible


async def dumped(services: Services, id: str, folder: Path) -> Section:
    section = Section(id, folder)
    with section.log.open("wb") as log, section.rest.open("wb") as rest:
        # Tokens first: one issued meanwhile would be for a member that this log lacks.
        for part in (keys.VAULT, keys.WEBHOOKS, keys.DEVICES):
            await _dump_fields(services, key(id, part), part, rest)
        # With each campaign, so that its devices still work if it is restored alone.
        await _dump_fields(services, keys.PUSH_KEYS, keys.PUSH_KEYS, rest)
        section.entries = (await services.logs.extent(id)).last
        async for page in services.logs.remains(id, 0, section.entries):
            for seq, data in page:
                if is_legible(seq, data):
                    log.write(data + b"\n")
                else:
                    rest.write(line_of(Torn(seq, data)))
        await _dump_fields(services, key(id, keys.IMAGES), keys.IMAGES, rest)
    return section


async def _dump_fields(services: Services, name: str, part: str, file: IO[bytes]) -> None:
    if await services.logs.redis.type(name) != b"hash":
        return
    async for field, value in services.logs.redis.hscan_iter(name, count=4):
        # A restore makes new dice, so a stolen backup need not give the old ones away.
        if not field.startswith(b"dice:"):
            file.write(line_of(Kept(part, field.decode(errors="replace"), value)))


async def checked(services: Services, section: Section) -> str | None:
    """Gives what damage its log has, and has the host and the referees told."""
    damage = (await services.job_pool.run(check, section)).damage
    with suppress(ResponseError):  # A Redis that takes no writes is when a backup matters most.
        await services.campaigns.note_damage(section.id, damage)
    return damage


async def backup(services: Services, ids: list[str]) -> AsyncGenerator[bytes, None]:
    yield line_of(Start(FORMAT, services.campaigns.clock.stamp()))
    count = 1
    with services.scratch_folder() as folder:
        for id in ids:
            section = await dumped(services, id, folder)
            if section.entries:
                await checked(services, section)
                lines = section.lines()
                while some := await asyncio.to_thread(_some_of, lines):
                    count += len(some)
                    yield b"".join(some)
            section.discard()
    yield line_of(End(count))


def _some_of(lines: Iterator[bytes]) -> list[bytes]:
    some, size = [], 0
    for line in lines:
        some.append(line)
        if (size := size + len(line)) > 256 * 1024:
            break
    return some
