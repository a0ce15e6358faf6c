import asyncio
import signal
from collections import Counter
from contextlib import ExitStack

import psutil
import pytest

from tests.support.failovers import failing_over, started
from tests.support.server import PATIENCE, RedisServer, Seat, Server, command, events, until
from tests.support.topologies import QUICK, Cluster, SentinelSet, ask


async def persist(seat, type, **fields):
    """As a client should: the same id, until the store is back."""
    sent = command(type, **fields)
    async with asyncio.timeout(PATIENCE):
        while (answer := await seat.call("POST", "commands", json=sent))[0] != 200:
            assert answer[1]["code"] == "unavailable", answer
            await asyncio.sleep(0.1)
    return answer[1]


def seeds(*entries):
    return [event["open"] for entry in entries for event in events(entry, "seed.opened")]


@pytest.mark.parametrize("kind", [SentinelSet, Cluster])
async def test_play_goes_on_through_a_failover_that_loses_entries(http, tmp_path, kind):
    """As one can, once the servers have given up waiting for a replica."""
    with kind() as topology:
        url = topology.start(tmp_path / "redis").url
        with (
            Server(tmp_path / "a", "--redis", url, "--replica-patience", "0") as a,
            Server(tmp_path / "b", "--redis", url) as b,
        ):
            seats = [await Seat.found(http, a) for _ in range(16)]
            watched, watcher = seats[0], await seats[0].on(b).socket()
            await watcher.up_to((await watched.send("dice.roll", expression="d20"))["seq"])
            primary, replica = topology.pair_for(watched.campaign)
            pairs = [topology.pair_for(seat.campaign) for seat in seats[1:]]
            while pairs[-1][0] is not primary:  # A campaign's id is random, and so is its shard.
                seats.append(await Seat.found(http, a))
                pairs.append(topology.pair_for(seats[-1].campaign))
            unwatched = seats[-1]

            topology.cut_off(primary, replica)
            lost = [await seat.send("dice.roll", expression="d20") for seat in (watched, unwatched)]
            await watcher.up_to(lost[0]["seq"])
            a.kill()  # Now no server remembers the second campaign's lost entry.
            primary.kill()

            for seat, gone in zip((watched.on(b), unwatched.on(b)), lost, strict=True):
                await persist(seat, "dice.roll", expression="d20")
                log = await seat.log()
                assert gone["hash"] not in [entry["hash"] for entry in log]
                assert seeds(gone) and seeds(gone)[0] not in seeds(*log)
                assert (await seat.get("audit"))["verdict"] == "sound"
                returning = await seat.dial(after=gone["seq"], hash=gone["hash"])
                assert (await returning.receive())["code"] == "history_changed"
            assert (await watcher.receive())["code"] == "history_changed"
            for seat in seats:
                await persist(seat.on(b), "dice.roll", expression="d6")
            async with http.get(f"{b.url}/readyz") as response:
                assert response.status == 200
            await copies_work(http, seats[1].on(b))


@pytest.mark.parametrize(("kind", "failovers"), [("address", 20), ("sentinel", 1), ("cluster", 1)])
async def test_no_failover_loses_what_was_acknowledged(http, tmp_path, kind, failovers):
    assert await failing_over(http, tmp_path, kind, failovers) > 5 * failovers


@pytest.fixture
async def pair(http, tmp_path):
    """A server on a primary and a replica behind one address, with a campaign."""
    with ExitStack() as stack:
        topology = await started(stack, "address", tmp_path / "redis")
        server = await asyncio.to_thread(Server(tmp_path, "--redis", topology.url).start)
        yield topology, server, await Seat.found(http, server)
        await asyncio.to_thread(server.stop)


async def test_a_primary_that_is_demoted_and_lives_on_is_left(pair):
    topology, _, referee = pair
    await referee.send("dice.roll", expression="d6")
    primary, replica = topology.pair_for(referee.campaign)
    topology.promote(replica)
    ask(primary, "REPLICAOF", "127.0.0.1", replica.port)
    last = await persist(referee, "dice.roll", expression="d6")
    assert ask(replica, "XLEN", f"hardtack:{{{referee.campaign}}}:log") == last["seq"]


async def test_nothing_is_acknowledged_while_the_replica_is_frozen_or_away(http, pair):
    topology, server, referee = pair
    primary, replica = topology.pair_for(referee.campaign)
    sent = command("dice.roll", expression="d6")
    replica.process.send_signal(signal.SIGSTOP)
    for _ in range(2):  # The resend finds its entry stored, and still must wait.
        assert (await referee.call("POST", "commands", json=sent))[0] == 503
    replica.process.send_signal(signal.SIGCONT)
    assert (await persist(referee, **sent))["seq"] == 2

    topology.cut_off(primary, replica)
    for restarted in (server, primary, None):  # Neither must forget the replica.
        status, problem = await referee.attempt("dice.roll", expression="d6")
        assert status == 503 and "replica" in problem["detail"] and "lost its replica" in server.log
        assert (await referee.call("POST", "read-only-tokens"))[0] == 503
        async with http.get(f"{server.url}/readyz") as response:
            assert response.status == 503
        if restarted:
            restarted.kill()
            await asyncio.to_thread(restarted.start)
    assert await referee.head() == 2
    ask(replica, "CONFIG SET", "masteruser", "", "masterauth", "")
    await persist(referee, "dice.roll", expression="d6")


async def test_a_lone_redis_that_was_dumped_by_a_tool_waits_for_no_replica(http, tmp_path):
    with (
        RedisServer(tmp_path / "r", *QUICK) as store,
        Server(tmp_path, "--redis", store.url) as one,
    ):
        referee = await Seat.found(http, one)
        dump = ("redis-cli", "-p", str(store.port), "--rdb", tmp_path / "dump.rdb")
        assert await (await asyncio.create_subprocess_exec(*dump)).wait() == 0
        await asyncio.to_thread(one.stop)
        await asyncio.to_thread(one.start)
        await referee.send("dice.roll", expression="d6")


async def copies_work(http, seat):
    status, fork = await seat.call("POST", "forks", json={})
    assert status == 201, fork
    forked = Seat(http, seat.url, fork["id"], fork["member"], fork["token"])
    assert await forked.head() > await seat.head()


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if "spawn_main" in " ".join(each.cmdline())]


async def test_workers_share_a_port_and_a_log_and_a_dead_one_is_replaced(http, tmp_path):
    with Server(tmp_path, "--workers", "3") as server:
        referee = await Seat.found(http, server)
        until(lambda: server.redis().pubsub_numsub("hardtack:news")[0][1] == 3)
        sockets = await asyncio.gather(*(referee.socket() for _ in range(12)))
        await asyncio.gather(*(each.send("dice.roll", expression="d6") for each in sockets))
        log = await referee.log()
        for each in sockets:
            await each.up_to(len(log))
            assert [entry["hash"] for entry in each.entries] == [entry["hash"] for entry in log]
        assert max(Counter(entry["id"] for entry in log).values()) == 1
        victim, _ = workers_of(server)
        victim.kill()
        until(lambda: "being restarted" in server.log and len(workers_of(server)) == 2)
        crew = workers_of(server)
        server.kill()
        assert not psutil.wait_procs(crew, timeout=PATIENCE)[1]


async def test_a_full_redis_refuses_clearly_fails_readiness_and_recovers(http, tmp_path):
    with RedisServer(tmp_path / "r") as store, Server(tmp_path, "--redis", store.url) as server:
        referee = await Seat.found(http, server)
        for limit, status in ((1, 503), (0, 200)):
            ask(store, "CONFIG SET", "maxmemory", limit)
            answer = await referee.attempt("dice.roll", expression="d6")
            assert answer[0] == status and (status == 200 or "full" in answer[1]["detail"])
            async with http.get(f"{server.url}/readyz") as response:
                assert response.status == status


async def test_stopping_answers_the_commands_in_hand(http, tmp_path):
    with RedisServer(tmp_path / "r") as store, Server(tmp_path, "--redis", store.url) as server:
        socket = await (await Seat.found(http, server)).socket()
        ask(store, "CLIENT PAUSE", 1500, "WRITE")
        await socket.say("command", command=command("dice.roll", expression="d6"))
        until(lambda: ask(store, "INFO", "clients")["blocked_clients"])
        server.process.send_signal(signal.SIGTERM)
        assert (await socket.until("ack"))["seq"] == 2
        assert server.process.wait(PATIENCE) == 0
