import asyncio
import json
import shutil
import subprocess
from contextlib import suppress

import aiohttp
import pytest

from tests.support.server import PATIENCE, RedisServer, Seat, Server, command, events, until
from tests.support.verify import assert_chained, assert_fair


def refusal_to_start(server):
    result = subprocess.run(
        server.command, env=server.env, capture_output=True, text=True, timeout=PATIENCE
    )
    assert result.returncode == 1 and "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize("redis_dies_too", [False, True])
async def test_a_kill_in_mid_load_loses_nothing_acknowledged(http, own_server, redis_dies_too):
    tables = [await Seat.found(http, own_server) for _ in range(5)]
    acknowledged = []

    async def write(seat):
        with suppress(aiohttp.ClientError):
            for _ in range(5000):
                acknowledged.append((seat, await seat.send("dice.roll", expression="d6")))
                if len(acknowledged) == 200:
                    own_server.kill()

    await asyncio.gather(*map(write, tables * 2))
    (redis,) = own_server.children
    assert redis.is_running()
    if redis_dies_too:
        redis.kill()
    own_server.start()
    logs = {seat: await seat.log() for seat in tables}
    assert all(logs[seat][entry["seq"] - 1] == entry for seat, entry in acknowledged)
    for seat in tables:
        await seat.send("dice.roll", expression="d6")
        assert assert_fair(await seat.log())


async def test_a_private_redis_that_dies_is_restarted(http, own_server):
    referee = await Seat.found(http, own_server)
    own_server.children[0].kill()
    until(lambda: "being restarted" in own_server.log)
    while (await referee.attempt("session.open"))[0] == 503:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    assert await referee.head() == 2


async def test_a_token_in_a_broken_request_stays_out_of_the_log(own_server):
    reader, writer = await asyncio.open_connection("127.0.0.1", own_server.port)
    writer.write(b"GET /healthz HTTP/1.1\r\nAuthorization: Bearer ht_secret\r\r\n\r\n")
    assert b" 400 " in await reader.read()
    writer.close()
    assert "not valid HTTP" in own_server.log and "ht_secret" not in own_server.log


def test_a_second_server_on_one_data_folder_is_refused(own_server):
    assert "Another Hardtack server" in refusal_to_start(Server(own_server.folder))
    assert own_server.redis().ping()


def test_stopping_stops_the_private_redis_and_logs_are_json(own_server):
    own_server.stop()
    assert own_server.process.returncode == 0
    assert not any(child.is_running() for child in own_server.children)
    assert [json.loads(line)["event"] for line in own_server.log.splitlines()][-1] == "stopped"


def test_with_no_redis_on_path_one_line_says_how_to_get_it(tmp_path):
    (line,) = refusal_to_start(Server(tmp_path, env={"PATH": str(tmp_path)})).splitlines()
    assert "apt install redis-server" in line


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        (("--maxmemory-policy", "allkeys-lru"), "noeviction"),
        (("--maxmemory-policy", "volatile-lru"), "noeviction"),
        (("--appendonly", "no"), "appendonly"),
        (("--appendfsync", "everysec"), "appendfsync everysec"),
        (("--no-appendfsync-on-rewrite", "yes"), "no-appendfsync-on-rewrite"),
        (("--rename-command", "CONFIG", ""), "will not say"),
    ],
)
def test_a_redis_that_could_lose_a_campaign_is_refused(tmp_path, setting, says):
    with RedisServer(tmp_path / "redis", *setting) as redis:
        (line,) = refusal_to_start(Server(tmp_path, "--redis", redis.url)).splitlines()
        assert says in line
        opted_in = Server(tmp_path, "--redis", redis.url, "--allow-unsynced-redis")
        if says == "noeviction":
            assert says in refusal_to_start(opted_in)
        else:
            with opted_in:
                assert "--allow-unsynced-redis" in line and "may lose" in opted_in.log


def test_the_host_key_is_made_once_and_kept_private(tmp_path):
    server, path = Server(tmp_path, env={"HARDTACK_HOST_KEY": ""}), tmp_path / "data/host-key"
    with server:
        key = path.read_text()
    with server:
        assert (path.read_text(), path.stat().st_mode & 0o777) == (key, 0o600)
    assert key.strip() not in server.log


async def test_snapshots_and_indexes_are_rebuilt_when_deleted(http, own_server):
    referee, first = await Seat.found(http, own_server), command("session.open")
    _, entry = await referee.call("POST", "commands", json=first)
    await referee.send("character.create", name="M", culture="barbarian", race="dwarf", code="x")
    socket = await referee.socket()
    for _ in range(520):
        await socket.send("dice.roll", expression="d6")
    views = [await referee.view(name) for name in ("party", "wealth")]
    at = (await socket.send("dice.roll", expression="d6"))["seq"] - 1
    with own_server.redis() as redis:
        spare = [f"hardtack:{{{referee.campaign}}}:{k}" for k in ("commands", "snapshots", "marks")]
        assert redis.delete(*spare) == 3
        assert await referee.call("POST", "commands", json=first) == (200, entry)
        assert [await referee.view(name, at=at) for name in ("party", "wealth")] == views
        assert redis.exists(*spare) == 3
        vault = redis.hgetall(f"hardtack:{{{referee.campaign}}}:vault")
        assert vault and referee.token not in str(vault)


async def test_two_servers_on_one_redis_keep_one_log(http, tmp_path):
    with (
        RedisServer(tmp_path / "redis") as redis,
        Server(tmp_path / "a", "--redis", redis.url) as a,
        Server(tmp_path / "b", "--redis", redis.url) as b,
    ):
        here = await Seat.found(http, a)
        there = (await here.invite("Ann")).on(b)
        socket = await there.socket()
        await asyncio.gather(*(s.send("dice.roll", expression="d6") for s in [here, there] * 30))
        await here.send("session.open")
        assert (await there.view("campaign"))["session"]["open"]
        await socket.up_to(63)
        assert_chained(socket.entries)
        assert assert_fair(await here.log()) == 60


async def test_when_redis_comes_back_with_less_clients_are_told_and_dice_rekeyed(http, tmp_path):
    with RedisServer(tmp_path / "redis") as redis, Server(tmp_path, "--redis", redis.url) as server:
        referee = await Seat.found(http, server)
        shutil.copytree(redis.folder, tmp_path / "backup")
        forgotten = await (await referee.invite("Ann")).socket()
        socket = await referee.socket()
        lost = await socket.send("dice.roll", expression="20d20")
        redis.kill()
        status, problem = await referee.attempt("post.write", text="nobody home")
        assert (status, problem["code"]) == (503, "unavailable")
        redis.folder = tmp_path / "backup"
        redis.start()

        again = await referee.send("dice.roll", expression="20d20", id=lost["id"])
        assert events(again, "seed.opened")[0]["open"] != events(lost, "seed.opened")[0]["open"]
        assert (await socket.receive())["code"] == "history_changed"
        resumed = await referee.dial(after=lost["seq"], hash=lost["hash"])
        assert (await resumed.receive())["code"] == "history_changed"
        assert events((await referee.log())[1], "dice.rekeyed")

        assert (await referee.invite("Heir to Ann's id", "referee")).member == "m2"
        await forgotten.say("command", command=command("session.open"))
        errors = [await forgotten.receive() for _ in range(3)][1:]
        assert [each["code"] for each in errors] == ["history_changed"] * 2


async def test_an_unknown_event_stops_writes_to_that_campaign_alone(http, own_server):
    harmed, healthy = await Seat.found(http, own_server), await Seat.found(http, own_server)
    entry = (await harmed.log())[0] | {"seq": 2, "events": [{"type": "moon.exploded"}]}
    with own_server.redis() as redis:
        log = f"hardtack:{{{harmed.campaign}}}:log"
        redis.xadd(log, {"entry": json.dumps(entry)}, id="2-0")
        _, problem = await harmed.attempt("post.write", text="hi")
        assert problem["code"] == "damaged" and "entry 2" in problem["detail"]
        assert redis.xlen(log) == 2
    await healthy.send("post.write", text="hi")
