"""A host cannot lose a campaign by restoring one, nor let anybody back in."""

import asyncio
import gzip
import json
import re

import pytest

from tests.clients.conftest import Machine
from tests.corpus.write_host import png
from tests.support.faults import Wire
from tests.support.server import HOST_KEY, RedisServer, Seat, Server, as_host
from tests.support.topologies import ask


async def talk(seat, posts):
    for number in range(posts):
        await seat.send("post.write", text=f"Post {number} [[d6]]")


async def backup_of(http, server, seat=None):
    path = f"backup?campaign={seat.campaign}" if seat else "backup"
    return (await as_host(http, server, "GET", path))[1]


async def replace(http, server, backup, more=""):
    status, answer = await as_host(http, server, "POST", f"restores?replace=true{more}", backup)
    assert status == 201, answer
    return answer["details"]


def with_token(seat, token):
    return Seat(seat.http, seat.url, seat.campaign, seat.member, token)


async def opens(seat):
    return (await seat.call("GET", "entries"))[0] == 200


@pytest.fixture
def host(own_server, tmp_path):
    return Machine(tmp_path / "host", HARDTACK_SERVER=own_server.url, HARDTACK_HOST_KEY=HOST_KEY)


async def test_one_campaign_comes_back_and_the_other_keeps_its_play(
    http, own_server, host, tmp_path
):
    alpha, beta = [await Seat.found(http, own_server, name=name) for name in ("Alpha", "Beta")]
    host.run("host", "backup", "-o", file := str(tmp_path / "backup.jsonl"))
    await talk(beta, 20)
    host.run("host", "delete", "Alpha", "--yes")

    advice = host.attempt("host", "restore", file).stderr
    assert f"Not on it: Alpha ({alpha.campaign})" in advice and "replace" not in advice
    assert "no campaign" in host.attempt("host", "restore", file, "--campaign", "Gamma").stderr
    assert "Restored: Alpha" in host.run("host", "restore", file, "--campaign", "alpha")
    assert (await alpha.head(), await beta.head()) == (2, 21)
    backup = await backup_of(http, own_server)
    assert (await as_host(http, own_server, "POST", "restores?campaign=abc", backup))[0] == 404


async def test_a_replace_shows_its_cost_asks_and_can_be_undone(http, own_server, host, tmp_path):
    beta = await Seat.found(http, own_server, name="Beta")
    host.run("host", "backup", "-o", file := str(tmp_path / "backup.jsonl"))
    late = await beta.invite("Late")
    await talk(late, 19)
    played = await beta.export()

    refused = host.attempt("host", "restore", file, "--replace")
    assert refused.returncode == 2 and "discards 20 entries" in refused.stderr
    terminal = host.terminal("host", "restore", file, "--replace")
    terminal.expect("(?s)discards 20 entries.*Replace")
    terminal.sendline("n")
    assert "Nothing was changed" in terminal.read() and await beta.export() == played

    (done,) = host.json("host", "restore", file, "--replace", "--yes")["details"]
    assert await beta.head() == 2 and not await opens(late)
    assert not await opens(with_token(await beta.invite("Heir to the id"), late.token))
    host.run("host", "restore", done["copy"], "--replace", "--yes")
    assert (await beta.export()).startswith(played) and await opens(late)


async def test_a_replace_gives_nobody_back_what_was_taken_from_them(http, tmp_path):
    with Server(tmp_path, "--allow-private-webhooks") as server:
        gil = await Seat.found(http, server)
        ann, bob, cy = (
            await gil.invite("Ann"),
            await gil.invite("Bob"),
            await gil.invite("Cy", "referee"),
        )
        post = (await gil.send("post.write", text="My address"))["seq"]
        reader = with_token(ann, (await ann.call("POST", "read-only-tokens"))[1]["token"])
        ticket = (await ann.call("POST", "tickets"))[1]["ticket"]
        hook = {"url": f"{server.url}/healthz"}
        gone, kept = [(await gil.call("POST", "webhooks", json=hook))[1]["webhook"] for _ in "12"]
        backup = await backup_of(http, server)

        renewed = with_token(
            ann, (await gil.call("POST", f"members/{ann.member}/token"))[1]["token"]
        )
        await gil.send("tokens.revoke", member=bob.member)
        await gil.send("member.role", member=cy.member, role="player")
        await gil.send("post.retract", post=post)
        await gil.request("DELETE", f"webhooks/{gone['id']}")
        for _ in range(2):
            await replace(http, server, backup)
            assert [await opens(each) for each in (ann, reader, bob)] == [False] * 3
            assert await opens(renewed) and await opens(gil)
            assert (await gil.call("GET", "stream", params={"ticket": ticket}))[0] == 401
            assert (await cy.view("campaign"))["me"]["role"] == "player"
            assert b"My address" not in await renewed.export()
            assert [each["id"] for each in (await gil.get("webhooks"))["webhooks"]] == [kept["id"]]
            assert (await gil.get("audit"))["verdict"] == "sound"


async def test_nor_does_a_series_of_replaces_and_nobody_else_pays_for_it(http, server):
    gil = await Seat.found(http, server)
    empty = await backup_of(http, server, gil)
    mal, al = await gil.invite("Mal", "spectator"), await gil.invite("Al", "referee")
    post = (await gil.send("post.write", text="My address"))["seq"]
    ticket, full = (
        (await mal.call("POST", "tickets"))[1]["ticket"],
        await backup_of(http, server, gil),
    )
    await gil.send("tokens.revoke", member=mal.member)
    await gil.send("member.role", member=al.member, role="spectator")
    await gil.send("post.retract", post=post)

    await replace(http, server, empty)
    heir = await gil.invite("Carol", "referee")
    assert (await gil.call("GET", "stream", params={"ticket": ticket}))[0] == 401
    await replace(http, server, await backup_of(http, server, gil))
    assert heir.member == mal.member and await opens(heir)

    await replace(http, server, full)
    assert not await opens(mal) and not await opens(heir)
    assert (await al.view("campaign"))["me"]["role"] == "spectator"
    assert b"My address" not in await al.export()


async def test_a_campaign_that_is_in_play_is_left_and_the_answer_tells_of_each(http, own_server):
    busy, quiet = [await Seat.found(http, own_server) for _ in "12"]
    backup = await backup_of(http, own_server)
    await talk(quiet, 3)
    playing = asyncio.create_task(talk(busy, 10**6))
    details = {each["id"]: each for each in await replace(http, own_server, backup)}
    playing.cancel()
    assert "played meanwhile" in details[busy.campaign]["problem"] and await busy.head() > 2
    assert details[quiet.campaign]["copy"] and await quiet.head() == 2


async def test_a_replace_that_runs_out_of_memory_leaves_the_campaign_as_it_was(http, tmp_path):
    with RedisServer(tmp_path / "r") as store, Server(tmp_path, "--redis", store.url) as server:
        referee = await Seat.found(http, server)
        for number in range(40):
            await referee.send("post.write", text=f"{number} " + "word " * 5000)
        backup, log = await backup_of(http, server), await referee.export()
        for policy in ("volatile-lru", "noeviction"):
            limit = ask(store, "INFO", "memory")["used_memory"] + 1_200_000
            ask(store, "CONFIG SET", "maxmemory-policy", policy, "maxmemory", limit)
            status, problem = await as_host(http, server, "POST", "restores?replace=true", backup)
            assert (status, problem["code"]) == (503, "unavailable")
            ask(store, "CONFIG SET", "maxmemory", 0)
            assert await referee.export() == log and not ask(store, "KEYS", "*incoming*")
        await referee.send("dice.roll", expression="d6")


class Forgetful(Wire):
    """It loses the first reply to each request that runs a script, so that each is run twice."""

    def __init__(self, port):
        super().__init__(port)
        self.seen = set()

    def dooms(self, data):
        if not data.startswith(b"*") or b"EVALSHA" not in data[:20] or data in self.seen:
            return False
        self.seen.add(data)
        return True


async def test_every_script_is_safe_to_repeat(http, tmp_path):
    with RedisServer(tmp_path / "r") as store:
        wire = await Forgetful(store.port).open()
        server = Server(tmp_path, "--redis", f"redis://127.0.0.1:{wire.port}", "--backups", "0")
        await asyncio.to_thread(server.start)
        try:
            referee = await Seat.found(http, server)
            ann = await referee.invite("Ann")
            image = (await ann.call("POST", "images", data=png(1)))[1]["hash"]
            await ann.send("post.write", text="[[d6]]", images=[image])
            assert (await ann.call("POST", "read-only-tokens"))[0] == 201
            await replace(http, server, await backup_of(http, server))
            assert (await referee.call("POST", "forks", json={}))[0] == 201
            await ann.send("dice.roll", expression="d6")

            assert wire.eaten > 15 and await ann.head() == 5
            assert (await referee.get("audit"))["verdict"] == "sound"
            mine = f"hardtack:{{{referee.campaign}}}"
            assert int(ask(store, "HGET", f"{mine}:images", "bytes")) == len(png(1))
            assert ask(store, "HGET", f"{mine}:vault", "read_only:m2:0") == b"1"
        finally:
            await asyncio.to_thread(server.stop)
            wire.listener.close()
            wire.cut()


async def test_a_fault_in_a_backups_file_costs_one_campaign_at_most(http, own_server):
    first, second = sorted(
        [await Seat.found(http, own_server) for _ in "12"], key=lambda s: s.campaign
    )
    await talk(first, 3)
    backup = await backup_of(http, own_server)

    async def restores(file, more=""):
        return {
            each["id"]
            for each in await replace(http, own_server, file, more)
            if not each["problem"]
        }

    assert await restores(gzip.compress(backup)) == {first.campaign, second.campaign}
    for old, new in ((b"Post 1", b"Post 7"), (b"Post 1", b'Post "'), (b'"within"', b'"wi"hin"')):
        assert await restores(backup.replace(old, new, 1)) == {second.campaign}
    opening = f'"campaign","id":"{second.campaign}"'.encode()
    assert len(await restores(backup.replace(opening, opening.replace(b"pai", b"p?i")))) == 2
    assert await restores(backup.replace(opening, opening[:-3] + b'??"')) == {first.campaign}
    assert await restores(backup.replace(b"Post 1", b"Post\n1", 1)) == {second.campaign}
    assert len(await restores(backup.replace(b'"within"', b'"wi"hin"', 1), "&repair=true")) == 2
    parts = [gzip.compress(each) for each in re.split(rb'(?={"part":"(?:campaign|end)")', backup)]
    parts[1] = parts[1][:40] + bytes(20) + parts[1][60:]
    assert await restores(b"".join(parts)) == {second.campaign}
    for cut in (backup[:-40], gzip.compress(backup)[:-60]):
        status, problem = await as_host(http, own_server, "POST", "restores?replace=true", cut)
        assert status == 400 and "cut short" in problem["detail"]
        assert await restores(cut, f"&campaign={first.campaign}") == {first.campaign}


async def test_a_backup_from_a_newer_version_says_to_upgrade(http, server):
    lines = [{"part": "backup", "format": 2, "at": ""}, {"part": "end", "lines": 1}]
    body = "\n".join(map(json.dumps, lines)).encode()
    status, problem = await as_host(http, server, "POST", "restores", body)
    assert status == 400 and "upgrade Hardtack" in problem["detail"]


@pytest.mark.parametrize("words", [["import"], ["host", "restore"]])
def test_a_file_that_cannot_be_read_exits_with_2(server, tmp_path, words):
    host = Machine(tmp_path, HARDTACK_SERVER=server.url, HARDTACK_HOST_KEY=HOST_KEY)
    (file := tmp_path / "notes.txt").write_text("Buy rope\n")
    for name in (file, tmp_path / "missing"):
        done = host.attempt(*words, str(name))
        assert done.returncode == 2 and name.name in done.stderr
