"""Many campaigns' commands in one trip to Redis."""

import asyncio

import pytest

from domain.log.scribe import Charter
from server.campaigns import journal
from server.runtime.clock import Clock
from server.runtime.settings import Settings
from server.serve import running
from server.storage import keys
from tests.support.server import command, free_port


@pytest.fixture
async def services(tmp_path):
    async with running(
        Settings(tmp_path, None, "127.0.0.1", free_port(), None, False), Clock()
    ) as s:
        yield s


async def seat_at_new(services):
    return await services.campaigns.seat(*await services.campaigns.found(Charter("A", "desperate")))


async def test_each_log_gets_its_own_entries_whatever_befalls_the_others_in_the_trip(services):
    seats = [await seat_at_new(services) for _ in range(6)]
    redis, send = services.logs.redis, services.journal.send
    await redis.set(keys.key(seats[1].campaign.id, keys.COMMANDS), "of the wrong type")
    await redis.delete(keys.key(seats[3].campaign.id, keys.COMMANDS))
    posts = [command("post.write", text=f"“Post” {number}") for number in range(3)]
    bodies = [posts[0], command("session.close"), *posts[1:]]

    def sent(seat):
        return asyncio.gather(*(send(seat, body) for body in bodies), return_exceptions=True)

    answers = await asyncio.gather(*map(sent, seats))
    assert {each.code for each in answers.pop(1)} == {"damaged"}
    for seat, (first, refusal, *rest) in zip([seats[0], *seats[2:]], answers, strict=True):
        assert refusal.code == "illegal"
        assert [each.sent_by[1] for each in (first, *rest)] == [each["id"] for each in posts]
        stored = await services.logs.read(seat.campaign.id, 1, 10)
        assert stored == [each.data for each in (first, *rest)]


async def test_a_lone_table_never_waits_for_company(services, monkeypatch):
    monkeypatch.setattr(journal, "LULL_SECONDS", 3600)
    seat = await seat_at_new(services)
    async with asyncio.timeout(60):
        for _ in range(3):
            rolls = (command("dice.roll", expression="d6") for _ in range(10))
            await asyncio.gather(*(services.journal.send(seat, each) for each in rolls))
    assert seat.campaign.state.seq == 31
