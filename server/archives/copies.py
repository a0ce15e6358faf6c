"""Making a campaign from a log that was written elsewhere: an import or a fork."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import suppress
from pathlib import Path

import structlog

from domain.aggregates.table import Member
from domain.refusal import Refused
from domain.state import State
from server.archives.jobs import admit
from server.archives.spool import spooled
from server.campaign import Seat, servers_seat
from server.campaigns import new_id
from server.hall import Founded, Hall
from server.storage import keys
from server.storage.history import Snapshot
from server.storage.keys import key
from server.storage.staging import Staging
from server.storage.vault import Pass, fresh

log = structlog.get_logger()

MAX_IMPORT_BYTES = 2 * 1024**3


async def pages_of(path: Path) -> AsyncIterator[list[bytes]]:
    with path.open("rb") as file:
        while page := file.readlines(256 * 1024):
            yield [line.rstrip(b"\n") for line in page]


async def _snapshots_in(folder: Path) -> AsyncIterator[Snapshot]:
    for field in await asyncio.to_thread(os.listdir, folder):
        yield field, await asyncio.to_thread((folder / field).read_bytes)


async def staged(hall: Hall, id: str, source: Path, decide_again: bool) -> Staging:
    staging = Staging(hall.logs.redis, id)
    with tempfile.TemporaryDirectory(dir=hall.scratch) as scratch:
        folder = Path(scratch)
        await hall.workshop.run(admit, source, folder, decide_again)
        await staging.fill(pages_of(folder / keys.LOG), _snapshots_in(folder / keys.SNAPSHOTS))
    return staging


async def install(hall: Hall, staging: Staging, reason: str) -> State:
    """Nobody can enter until the caller adds a token, and by then the dice are new."""
    id = staging.campaign
    await staging.install()
    try:
        state = (await hall.campaigns.rekey(id, reason)).state
    except BaseException:
        with suppress(Exception):
            await hall.campaigns.delete(id)
        raise
    await hall.logs.redis.sadd(keys.CAMPAIGNS, id)
    log.info("campaign added", campaign=id, reason=reason, entries=state.seq)
    return state


async def _hand_over(hall: Hall, id: str, state: State, wanted: str, retract: list[int]) -> Founded:
    seat = servers_seat(await hall.campaigns.get(id))
    for post in retract:
        await hall.journal.send(seat, {"id": fresh(), "type": "post.retract", "post": post})
    # The players have no links yet, and their characters must not act without them.
    with suppress(Refused):
        await hall.journal.send(seat, {"id": fresh(), "type": "pace.pause"})
    referees: list[Member] = [each for each in state.table.members.values() if each.is_referee]
    referee = next((each for each in referees if each.id == wanted), referees[0])
    token = await hall.campaigns.vault.issue(id, Pass(referee.id, referee.revocations))
    return Founded(id, referee.id, token, hall.link(id, token))


async def import_log(hall: Hall, body: AsyncIterable[bytes]) -> Founded:
    id = new_id()
    async with spooled(hall.scratch, body, MAX_IMPORT_BYTES) as source:
        staging = await staged(hall, id, source, decide_again=True)
    state = await install(hall, staging, "the campaign was imported")
    return await _hand_over(hall, id, state, "", [])


async def fork(hall: Hall, seat: Seat, at: int | None) -> Founded:
    id, source, now = new_id(), seat.campaign.id, seat.campaign.state
    upto = (await hall.state_at(seat, at)).seq
    staging = Staging(hall.logs.redis, id)
    await staging.fill(hall.logs.pages(source, 0, upto), hall.campaigns.history.kept(source, upto))
    state = await install(hall, staging, f"the campaign was forked at entry {upto}")
    async for field, value in hall.logs.redis.hscan_iter(key(source, keys.IMAGES), count=4):
        await hall.logs.redis.hset(key(id, keys.IMAGES), field, value)
    # What was retracted later must not be readable again in the fork.
    retract = sorted(post for post in now.table.retracted - state.table.retracted if post <= upto)
    return await _hand_over(hall, id, state, seat.member.id, retract)
