"""Making a campaign from a log that was written elsewhere: an import or a fork."""

import asyncio
import os
from collections.abc import AsyncIterable, Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import structlog

from domain.catalogue.deciding import rules_of
from domain.engine.reading import read_request
from domain.log.entry import decode_entry
from domain.log.scribe import Scribe
from domain.model.entry import Past
from domain.model.plans import Fields
from domain.model.state import State
from domain.model.table import SERVER
from domain.text.refusal import Refused
from server.archives.format import Section
from server.archives.jobs import admit
from server.campaigns.campaign import Seat, servers_seat
from server.campaigns.registry import new_id
from server.runtime.spool import spooled
from server.services import Founded, Services
from server.storage import keys
from server.storage.history import unpacked
from server.storage.keys import key
from server.storage.staging import Staging
from server.storage.vault import Pass, fresh, new_scribe

log = structlog.get_logger()

MAX_IMPORT_BYTES = 2 * 1024**3


async def admitted(
    services: Services, source: Path | Section, folder: Path, accept_mended: bool = False
) -> State:
    """Refuse a log that is not sound. `stage` takes a sound one from the folder."""
    return unpacked(await services.job_pool.run(admit, source, folder, accept_mended))


async def stage(staging: Staging, folder: Path) -> None:
    with (folder / keys.LOG).open("rb") as file:
        while page := file.readlines(256 * 1024):
            await staging.append(line.rstrip(b"\n") for line in page)
    for field in await asyncio.to_thread(os.listdir, folder / keys.SNAPSHOTS):
        value = await asyncio.to_thread((folder / keys.SNAPSHOTS / field).read_bytes)
        await staging.put(keys.SNAPSHOTS, field, value)


async def seal_off(
    services: Services, staging: Staging, state: State, reason: str, commands: Iterable[Fields] = ()
) -> Scribe:
    """End a staged log with new dice, and with commands that must hold before anyone enters."""
    scribe, at = new_scribe(), services.campaigns.clock.stamp()
    written = [scribe.rekey(state, reason, at)]
    for command in commands:
        now = written[-1].state
        with suppress(Refused):
            request = read_request(rules_of(now.table), {"id": fresh(), **command})
            cited = request.command.cites(now)
            entries = await staging.entries(cited.first, cited.last) if cited else ()
            past = Past(tuple(map(decode_entry, entries)))
            written.append(scribe.write(now, request, SERVER, at, past))
    await staging.append(each.record.data for each in written)
    return scribe


async def open_up(services: Services, id: str) -> Seat:
    """Load what was just installed."""
    seat = servers_seat(await services.campaigns.get(id))
    await services.logs.reindex(id, seat.campaign.state)
    log.info("campaign added", campaign=id, entries=seat.campaign.state.seq)
    return seat


async def _hand_over(services: Services, seat: Seat, wanted: str = "") -> Founded:
    id, members = seat.campaign.id, seat.campaign.state.table.members
    referees = [each for each in members.values() if each.is_referee]
    referee = next((each for each in referees if each.id == wanted), referees[0])
    token = await services.campaigns.vault.issue(id, Pass(referee.id, referee.revocations))
    return Founded(id, referee.id, token, services.link(id, token))


# The players have no links yet, and their characters must not act without them.
# Nor has anybody chosen to publish the copy.
_PAUSE: list[Fields] = [{"type": "address.withdraw"}, {"type": "pace.pause"}]


async def import_log(
    services: Services,
    body: AsyncIterable[bytes],
    accept_mended: bool,
    wanted: AbstractContextManager[None],
) -> Founded:
    """`wanted` may stop it while it is checked. Once it is being stored, it finishes."""
    with services.scratch_folder() as folder:
        async with spooled(services.scratch, body, MAX_IMPORT_BYTES) as source:
            with wanted:
                state = await admitted(services, source, folder, accept_mended)
        async with Staging(services.logs.writer, id := new_id()) as staging:
            await stage(staging, folder)
            reason = "the campaign was imported"
            await staging.install(await seal_off(services, staging, state, reason, _PAUSE))
    seat = await open_up(services, id)
    await services.searches.get_ready(seat.campaign)
    return await _hand_over(services, seat)


async def fork(services: Services, seat: Seat, at: int | None) -> Founded:
    source, now, state = seat.campaign.id, seat.campaign.state, await services.state_at(seat, at)
    async with Staging(services.logs.writer, id := new_id()) as staging:
        async for page in services.logs.pages(source, 0, state.seq):
            await staging.append(page)
        async for field, value in services.campaigns.history.kept(source, state.seq):
            await staging.put(keys.SNAPSHOTS, field, value)
        async for name, value in services.logs.redis.hscan_iter(key(source, keys.IMAGES), count=4):
            await staging.put(keys.IMAGES, name.decode(), value)
        reason = f"the campaign was forked at entry {state.seq}"
        # What was retracted later must not be readable again in the fork.
        posts = sorted(now.table.retracted - state.table.retracted)
        retract = [{"type": "post.retract", "post": post} for post in posts if post <= state.seq]
        await staging.install(await seal_off(services, staging, state, reason, [*retract, *_PAUSE]))
    return await _hand_over(services, await open_up(services, id), seat.member.id)
