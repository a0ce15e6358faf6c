"""The stores that hosts really have: Valkey, passwords, TLS, ACL users, and one that is loading."""

import asyncio
import secrets
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.server.storage.test_durability import refusal_to_start
from tests.support.failovers import failing_over
from tests.support.pictures import GIF
from tests.support.programs import valkey
from tests.support.server import RedisServer, Seat, Server, as_host, until
from tests.support.topologies import Build, Cluster, SentinelSet, ask, certificate, replication


async def assert_everything_works(http, server):
    referee = await Seat.found(http, server)
    socket = await (await referee.invite("Ann")).socket()
    await socket.up_to((await referee.send("dice.roll", expression="d20"))["seq"])
    _, backup = await as_host(http, server, "GET", "backup")
    assert (await as_host(http, server, "POST", "restores?replace=true", backup))[0] == 201
    assert (await referee.call("POST", "images", data=GIF))[0] == 201
    await referee.send("dice.roll", expression="d20")
    assert (await referee.get("audit"))["verdict"] == "sound"
    async with http.get(f"{server.url}/readyz") as response:
        assert response.status == 200
    assert '"error"' not in server.log, server.log
    return referee


async def test_valkey_serves_as_the_private_redis(http, tmp_path):
    (tmp_path / "valkey-server").symlink_to(valkey())
    with Server(tmp_path, env={"PATH": str(tmp_path)}) as server:
        assert "valkey_version" in server.redis().info()
        referee = await assert_everything_works(http, server)
        log = await referee.export()
        server.kill()
        await asyncio.to_thread(server.start)
        assert await referee.export() == log


@pytest.mark.parametrize("kind", ["address", "sentinel"])
async def test_valkey_fails_over_and_loses_nothing(http, tmp_path, kind):
    assert await failing_over(http, tmp_path, kind, 1, Build(valkey()))


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    return Build(password="secret", certificate=certificate(tmp_path_factory.mktemp("tls")))


async def test_one_redis_with_tls_and_a_password(http, tmp_path, guarded):
    with guarded.node(tmp_path / "r") as node:
        url = guarded.url("", [node])
        with Server(tmp_path, "--redis", url) as server:
            await assert_everything_works(http, server)
        for bad, says in (
            (url.replace("secret", "guess"), "Cannot log in"),
            (url.partition("?")[0], "certificate verify failed"),
            (url.replace("ssl_ca_certs", "ssl_ca_cert"), "ssl_ca_cert"),
        ):
            refusal = refusal_to_start(Server(tmp_path, "--redis", bad))
            assert says in refusal and "guess" not in refusal and "secret" not in refusal


@pytest.mark.parametrize("sentinel_password", [None, "secret", "another"])
async def test_sentinels_with_tls_and_any_password(http, tmp_path, guarded, sentinel_password):
    with SentinelSet(guarded) as topology:
        url = topology.start(tmp_path / "r", sentinel_password).url
        if sentinel_password == "another":
            refusal = refusal_to_start(Server(tmp_path, "--redis", url))
            assert "sentinel_password" in refusal and "secret" not in refusal
            url += "&sentinel_password=another"
        with Server(tmp_path, "--redis", url) as server:
            await assert_everything_works(http, server)


async def test_a_valkey_cluster_with_tls_and_a_password(http, tmp_path, guarded):
    with Cluster(replace(guarded, program=valkey())) as topology:
        url = topology.start(tmp_path / "r").url
        with Server(tmp_path, "--redis", url) as server:
            await assert_everything_works(http, server)


async def test_an_acl_user_is_told_what_it_lacks_and_works_with_what_it_is_told(http, tmp_path):
    with RedisServer(tmp_path / "r") as store:
        ask(store, "ACL SETUSER", "game", "on", ">p@ss", "~hardtack:*", "+@all", "resetchannels")
        server = Server(tmp_path, "--redis", store.url.replace("//", "//game:p%40ss@"))
        assert "&hardtack:news" in refusal_to_start(server)
        ask(store, "ACL SETUSER", "game", "&hardtack:news")
        with server:
            await assert_everything_works(http, server)


def test_a_redis_that_is_still_loading_is_waited_for(tmp_path):
    slowly = ("--key-load-delay", "1000", "--loading-process-events-interval-bytes", "1024")
    with RedisServer(tmp_path / "r") as store:
        with store.client() as client:
            client.mset({f"filler:{n}": secrets.token_hex(600) for n in range(20_000)})
            client.bgrewriteaof()
            until(lambda: not client.info("persistence")["aof_rewrite_in_progress"])
        store.kill()
        store.process = subprocess.Popen(
            [store.program, *store.arguments, *slowly], cwd=store.folder, stdout=subprocess.DEVNULL
        )
        until(lambda: replication(store))
        server = Server(tmp_path, "--redis", store.url)

        def hurry():
            until(lambda: (server.folder / "log").exists() and "still loading" in server.log)
            ask(store, "CONFIG SET", "key-load-delay", 0)

        with ThreadPoolExecutor() as pool:
            hurried = pool.submit(hurry)
            with server:
                hurried.result()
