"""Deadlines on real servers, whose clock the test moves."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from domain.table.times import moment
from server.runtime.clock import Clock
from server.runtime.settings import Settings
from server.serve import running
from tests.domain.rulesets.desperate.support import BASICS, FIGHTER
from tests.support.server import HOST_KEY, RedisServer, Seat, events, free_port

HEROES = {"Ann": "Mara", "Bob": "Osk", "Cy": "Pell", "Di": "Wren"}
ATTACK = [{"type": "combat.attack", "target": "orc"}, {"type": "combat.pass"}]


class MovedClock(Clock):
    def __init__(self, at):
        self.at = at

    def now(self):
        return moment(self.at)


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("HARDTACK_HOST_KEY", HOST_KEY)
    monkeypatch.setenv("HARDTACK_RATE_LIMIT", "0")


@asynccontextmanager
async def serving(data, clock, redis=None):
    port = free_port()
    async with running(Settings(data, redis, "127.0.0.1", port, None, False), clock):
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}")


async def long_fight(http, server, **pace):
    """Nobody can fall, whatever the dice do, and the orc needs no referee."""
    referee, players = await Seat.found(http, server), []
    for name, hero in HEROES.items():
        players.append(player := await referee.invite(name))
        await player.send(
            "character.create", **BASICS | FIGHTER | {"name": hero, "orders": "usual"}
        )
        await player.send("orders.set", default="attack")
        for number in ("max_hp", "hp"):
            await referee.send("number.set", who=hero, number=number, value=500, reason="tough")
    await referee.send("pace.set", **pace)
    await referee.send("orders.set", who="monsters", at_once=True)
    await referee.send(
        "fight.start", monsters=[{"monster": "orc", "hp": "900"}], started_by="party"
    )
    return referee, players


async def round_and_due(seat):
    (fight,) = (await seat.view("combat"))["fights"]
    (due,) = {wait["due"] for wait in (await seat.view("waiting"))["waiting"] if "due" in wait}
    return fight["round"], due


async def logged(seat, type):
    return [(entry["at"], each) for entry in await seat.log() for each in events(entry, type)]


async def passed(seat, count):
    socket = await seat.socket()
    while len(await logged(seat, "deadline.passed")) < count:
        await socket.until("entries")
    await socket.ws.close()


async def test_five_rounds_at_one_command_each_across_a_restart_and_a_change_of_clocks(
    http, tmp_path
):
    clock = MovedClock("2027-03-25T09:00:00.000Z")
    dues = [f"2027-03-{each}:00:00.000Z" for each in ("25T20", "26T20", "27T20", "28T19", "29T19")]

    async def play(server, round):
        assert await round_and_due(referee.on(server)) == (round, dues[round - 1])
        clock.at = dues[round - 1][:11] + "18:00:00.000Z"
        for player in players if round == 1 else players[:3]:
            await player.on(server).send("action.declare", commands=ATTACK)

    async def expire(server, round):
        clock.at = dues[round - 1]
        await passed(referee.on(server), round - 1)

    async with serving(tmp_path, clock) as server:
        referee, players = await long_fight(http, server, hour="20:00", zone="Europe/London")
        begun = await referee.head()
        await play(server, 1)
        await play(server, 2)
        await expire(server, 2)
        await play(server, 3)
    clock.at = dues[2]
    async with serving(tmp_path, clock) as server:
        await expire(server, 3)
        for round in (4, 5):
            await play(server, round)
            await expire(server, round)
        referee = referee.on(server)
        assert await round_and_due(referee) == (6, "2027-03-30T19:00:00.000Z")
        missed = [(at, each["members"]) for at, each in await logged(referee, "deadline.passed")]
        assert missed == [(due, [players[3].member]) for due in dues[1:]]
        taken = await logged(referee, "default.taken")
        assert [at for at, _ in taken] == dues[1:]
        # The players' commands and the four deadlines are all that the fight took.
        assert await referee.head() - begun == 4 + 3 * 4 + 4


async def test_two_servers_ring_once_and_a_month_of_downtime_costs_one_round(http, tmp_path):
    clock = MovedClock("2027-01-01T12:00:00.000Z")
    with RedisServer(tmp_path / "redis") as redis:

        @asynccontextmanager
        async def both():
            async with (
                serving(tmp_path / "one", clock, redis.url) as one,
                serving(tmp_path / "two", clock, redis.url) as two,
            ):
                yield one, two

        async with both() as (one, two):
            referee, _ = await long_fight(http, one, span="1 day", reminders=["6h"])
            begun = await referee.on(two).head()
            clock.at = "2027-01-02T12:00:00.000Z"
            await passed(referee, 1)
        clock.at = "2027-02-02T15:00:00.000Z"
        async with both() as (one, two):
            await passed(referee.on(two), 2)
        async with both() as servers:
            for server in servers:
                assert await round_and_due(referee.on(server)) == (3, "2027-02-03T15:00:00.000Z")
                assert await referee.on(server).head() == begun + 2
