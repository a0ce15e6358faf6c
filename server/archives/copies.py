"""Making a campaign from a log that was written elsewhere: an import or a fork."""

import asyncio
import os
from collections.abc import AsyncIterable, Iterable
from contextlib import suppress
from pathlib import Path

import structlog

from domain.aggregates.plans import Fields
from domain.aggregates.table import SERVER
from domain.engine.reading import read_request
from domain.entry import Past
from domain.log.entry import decode_entry
from domain.log.scribe import Scribe
from domain.refusal import Refused
from domain.rulesets import rules_of
from domain.state import State
from server.archives.format import Section
from server.archives.jobs import admit
from server.archives.spool import spooled
from server.campaign import Seat, servers_seat
from server.campaigns import new_id
from server.hall import Founded, Hall
from server.storage import keys
from server.storage.history import unpacked
from server.storage.keys import key
from server.storage.staging import Staging
from server.storage.vault import Pass, fresh, new_scribe

log = structlog.get_logger()

MAX_IMPORT_BYTES = 2 * 1024**3


async def admitted(
    hall: Hall, source: Path | Section, folder: Path, accept_mended: bool = False
) -> State:
    """Refuse a log that is not sound. `stage` takes a sound one from the folder."""
    return unpacked(await hall.workshop.run(admit, source, folder, accept_mended))


async def stage(staging: Staging, folder: Path) -> None:
    with (folder / keys.LOG).open("rb") as file:
        while page := file.readlines(256 * 1024):
            await staging.append(line.rstrip(b"\n") for line in page)
    for field in await asyncio.to_thread(os.listdir, folder / keys.SNAPSHOTS):
        value = await asyncio.to_thread((folder / keys.SNAPSHOTS / field).read_bytes)
        await staging.put(keys.SNAPSHOTS, field, value)


async def seal_off(
    hall: Hall, staging: Staging, state: State, reason: str, commands: Iterable[Fields] = ()
) -> Scribe:
    """End a staged log with new dice, and with commands that must hold before anyone enters."""
    scribe, at = new_scribe(), hall.campaigns.clock.stamp()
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


async def open_up(hall: Hall, id: str) -> Seat:
    """Load what was just installed."""
    seat = servers_seat(await hall.campaigns.get(id))
    await hall.logs.reindex(id, seat.campaign.state)
    log.info("campaign added", campaign=id, entries=seat.campaign.state.seq)
    return seat


async def _hand_over(hall: Hall, seat: Seat, wanted: str = "") -> Founded:
    id, members = seat.campaign.id, seat.campaign.state.table.members
    referees = [each for each in members.values() if each.is_referee]
    referee = next((each for each in referees if each.id == wanted), referees[0])
    token = await hall.campaigns.vault.issue(id, Pass(referee.id, referee.revocations))
    return Founded(id, referee.id, token, hall.link(id, token))


# The players have no links yet, and their characters must not act without them.
_PAUSE: list[Fields] = [{"type": "pace.pause"}]


async def import_log(hall: Hall, body: AsyncIterable[bytes], accept_mended: bool) -> Founded:
    with hall.scratch_folder() as folder:
        async with spooled(hall.scratch, body, MAX_IMPORT_BYTES) as source:
            state = await admitted(hall, source, folder, accept_mended)
        async with Staging(hall.logs.writer, id := new_id()) as staging:
            await stage(staging, folder)
            reason = "the campaign was imported"
            await staging.install(await seal_off(hall, staging, state, reason, _PAUSE))
    return await _hand_over(hall, await open_up(hall, id))


async def fork(hall: Hall, seat: Seat, at: int | None) -> Founded:
    source, now, state = seat.campaign.id, seat.campaign.state, await hall.state_at(seat, at)
    async with Staging(hall.logs.writer, id := new_id()) as staging:
        async for page in hall.logs.pages(source, 0, state.seq):
            await staging.append(page)
        async for field, value in hall.campaigns.history.kept(source, state.seq):
            await staging.put(keys.SNAPSHOTS, field, value)
        async for name, value in hall.logs.redis.hscan_iter(key(source, keys.IMAGES), count=4):
            await staging.put(keys.IMAGES, name.decode(), value)
        reason = f"the campaign was forked at entry {state.seq}"
        # What was retracted later must not be readable again in the fork.
        posts = sorted(now.table.retracted - state.table.retracted)
        retract = [{"type": "post.retract", "post": post} for post in posts if post <= state.seq]
        await staging.install(await seal_off(hall, staging, state, reason, [*retract, *_PAUSE]))
    return await _hand_over(hall, await open_up(hall, id), seat.member.id)
