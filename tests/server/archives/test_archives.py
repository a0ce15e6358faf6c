import json

import pytest

from tests.support.pictures import PNG
from tests.support.server import RedisServer, Seat, Server, as_host, events
from tests.support.verify import assert_fair, hash_of


def seated(http, server, made):
    return Seat(http, server.url, made["id"], made["member"], made["token"])


async def played(referee):
    ann = await referee.invite("Ann")
    await ann.send("character.create", name="Ælf", race="dwarf", culture="barbarian", code="x")
    await ann.send("post.write", text="a\u2028b [[3d6]]")
    await referee.send("fight.start", monsters=["ogre"], started_by="foes")
    return ann


async def ids(http, server):
    return [
        each["id"] for each in (await as_host(http, server, "GET", "campaigns"))[1]["campaigns"]
    ]


def resaved(export):
    lines = (json.dumps(dict(reversed(json.loads(e).items()))) for e in export.split(b"\n") if e)
    return b"\xef\xbb\xbf" + "\r\n\r\n".join(lines).encode()


@pytest.mark.parametrize("save", [bytes, resaved])
async def test_an_import_keeps_every_entry_and_gets_new_tokens_and_seeds(
    http, server, referee, save
):
    ann = await played(referee)
    export = await referee.export()
    status, made = await as_host(http, server, "POST", "imports", save(export))
    copy = seated(http, server, made)
    assert status == 201 and (await copy.export()).startswith(export)
    assert events((await copy.log())[-1], "dice.rekeyed")
    assert (await Seat(http, server.url, copy.campaign, "", ann.token).call("GET", "entries"))[
        0
    ] == 401
    rolls = [await s.send("dice.roll", expression="20d20", id="same") for s in (referee, copy)]
    assert len({str(events(each, "dice.rolled")) for each in rolls}) == 2
    assert (await copy.get("audit"))["verdict"] == "sound" and assert_fair(await copy.log())


async def test_a_bad_import_names_its_place_and_leaves_nothing(http, own_server):
    referee = await Seat.found(http, own_server)
    ann = await played(referee)
    export, log = await referee.export(), await referee.log()
    events(log[-1], "creature.described")[0]["numbers"]["hp"] = 99
    log[-1]["hash"] = hash_of(log[-1], log[-2]["hash"])
    with own_server.redis() as redis:
        before = set(redis.keys())
        for body, says in [
            (export[:-30], "Line 5"),
            (b'{"hello": 1}\n', "Line 1"),
            (b"\n", "no entries"),
            (await ann.export(), "referee's"),
            ("\n".join(map(json.dumps, log)).encode(), "Entry 5"),
        ]:
            status, problem = await as_host(http, own_server, "POST", "imports", body)
            assert status in (400, 422) and says in problem["detail"]
        assert set(redis.keys()) == before
    assert not list((own_server.data / "scratch").iterdir())


async def test_a_fork_plays_on_alone_with_its_deadlines_paused_and_retractions_kept(
    http, server, referee
):
    ann = await played(referee)
    await referee.send("pace.set", span="1h")
    await ann.send("post.retract", post=4)
    assert (await ann.call("POST", "forks", json={}))[0] == 403
    assert (await referee.call("POST", "forks", json={"at": 99}))[0] == 404
    fork = seated(http, server, (await referee.call("POST", "forks", json={"at": 6}))[1])
    assert (await fork.log())[:6] == (await referee.log())[:6]
    view = await fork.view("campaign")
    assert (view["retracted"], view["pace"]["paused"]) == ([4], True)
    assert await referee.head() == 7


async def test_a_backup_restores_tokens_images_and_logs_on_another_redis(
    http, own_server, tmp_path
):
    referee = await Seat.found(http, own_server)
    ann = await played(referee)
    _, image = await ann.call("POST", "images", data=PNG)
    await ann.send("portrait.set", image=image["hash"])
    _, backup = await as_host(http, own_server, "GET", "backup")
    assert b"dice:" not in backup and referee.token.encode() not in backup
    with (
        RedisServer(tmp_path / "r") as redis,
        Server(tmp_path / "b", "--redis", redis.url) as other,
    ):
        lines = backup.splitlines(keepends=True)
        for torn in (lines[:-1], lines[:4] + lines[5:], lines[1:]):
            assert (await as_host(http, other, "POST", "restores", b"".join(torn)))[0] == 400
        assert await ids(http, other) == []
        assert (await as_host(http, other, "POST", "restores", backup))[0] == 201
        ann = ann.on(other)
        assert (await referee.on(other).export()).startswith(await referee.export())
        async with ann.request("GET", f"images/{image['hash']}") as response:
            assert await response.read() == PNG

        lost, socket = await ann.send("post.write", text="soon lost"), await ann.socket()
        assert (await as_host(http, other, "POST", "restores", backup))[0] == 409
        assert (await as_host(http, other, "POST", "restores?replace=true", backup))[0] == 201
        assert (await socket.receive())["code"] == "history_changed"
        assert await ann.head() == lost["seq"] - 1


async def test_deleting_a_campaign_leaves_no_key_and_no_seat(http, own_server):
    doomed, kept = await Seat.found(http, own_server), await Seat.found(http, own_server)
    socket = await (await played(doomed)).socket()
    assert (await doomed.call("DELETE", ""))[0] in (401, 404)
    assert (await as_host(http, own_server, "DELETE", f"campaigns/{doomed.campaign}"))[0] == 204
    assert (await socket.receive())["code"] == "unauthorized"
    assert (await doomed.attempt("post.write", text="hi"))[0] == 401
    assert await ids(http, own_server) == [kept.campaign]
    assert not own_server.redis().keys(f"*{doomed.campaign}*")
