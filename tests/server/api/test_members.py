"""Removed members and lurkers, against a running server."""

import json

import pytest

from domain.text.refusal import Refused
from server.api.reads import READS
from server.campaigns.campaign import Visitor
from server.campaigns.lurkers import MAX_CONNECTED_AT_AN_ADDRESS
from server.campaigns.throttle import _spend_as_lurker
from tests.server.api.test_access import HERO, QUERIES, REQUESTS, bearing, made
from tests.support.server import Seat, Socket, as_host


async def published(referee):
    link = (await made(referee, "public-address"))["link"]
    return bearing(referee, link.partition("token=")[2])


async def status_of(seat, path="entries"):
    return (await seat.call("GET", path))[0]


async def test_a_removed_member_is_shut_out_and_their_posts_stay(referee):
    ann = await referee.invite("Ann")
    await ann.send("post.write", text="First light")
    await ann.send("member.rename", name="Annie")
    await ann.send("post.write", text="Second wind")
    reader = bearing(ann, (await made(ann, "read-only-tokens"))["token"])
    ticket, socket = (await made(ann, "tickets"))["ticket"], await ann.socket()
    await referee.send("member.remove", member="Annie")
    assert (await socket.until("error"))["code"] == "unauthorized"
    assert [await status_of(each) for each in (ann, reader)] == [401, 401]
    assert (await ann.call("GET", "stream", params={"ticket": ticket}))[0] == 401
    assert (await referee.call("POST", f"members/{ann.member}/token"))[0] == 404
    for who in ("Ann", "Annie"):
        found = await referee.get("search", who=who, type="post")
        assert [each["text"].split()[0] for each in found["entries"]] == ["Annie", "Ann"]


async def test_a_resent_invitation_seats_one_member(referee):
    body = {"id": "once", "name": "Ann"}
    first, again = [await made(referee, "members", json=body) for _ in range(2)]
    assert (await bearing(referee, again["token"]).view("campaign"))["me"]["id"] == first["id"]
    assert (await referee.call("POST", "members", json={"name": "ann"}))[1]["fields"] == ["name"]


async def test_a_lurker_reads_as_a_spectator_until_the_address_is_withdrawn(referee):
    sal = await referee.invite("Sal", "spectator")
    await referee.send("character.create", name="Bryn", **HERO)
    await referee.send("note.write", text="hello, swordfish")
    await referee.send("page.write", title="Map", text="North", to=["all"])
    lurker = await published(referee)
    assert await lurker.export() == await sal.export()
    assert (await lurker.view("actions"))["actions"] == []
    for path in READS.keys() - {"odds", "transcript", "audit", "luck"}:
        if "{" not in path:
            query = QUERIES.get(path, {})
            assert await lurker.get(path, **query) == await sal.get(path, **query), path
    for request, answers in REQUESTS.items():
        method, path = request.split()
        if path.startswith("…/") and answers["read-only"] != "yes":
            url = path.removeprefix("…/").format(member="m1", webhook="w", hash="0", device="d")
            assert (await lurker.call(method, url, json={}))[0] in (401, 403), request
    assert (await lurker.call("GET", "entries", params={"as": "Sal"}))[0] == 403

    socket = await lurker.socket()
    newer = await published(referee)
    assert (await socket.until("error"))["code"] == "unauthorized"
    assert [await status_of(each) for each in (lurker, newer)] == [401, 200]
    assert (await sal.view("campaign"))["published"]
    assert (await referee.call("DELETE", "public-address"))[0] == 204
    assert (await status_of(newer), await referee.get("public-address")) == (401, {"link": None})


async def test_a_copy_gives_back_no_seat_and_no_address(http, server, referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    lurker = await published(referee)
    fork = await made(referee, "forks", json={})
    forked = Seat(http, server.url, fork["id"], fork["member"], fork["token"])
    assert not (await forked.view("campaign"))["published"]

    _, backup = await as_host(http, server, "GET", f"backup?campaign={referee.campaign}")

    async def restore():
        assert (await as_host(http, server, "POST", "restores?replace=true", backup))[0] == 201

    await restore()
    assert await status_of(lurker) == 200
    await referee.send("member.remove", member="Ann")
    await referee.send("member.rename", member="Bob", name="Ann")
    await referee.send("tokens.revoke", member="Ann")
    await referee.send("address.withdraw")
    for _ in range(2):
        await restore()
        assert [await status_of(each) for each in (ann, bob, lurker)] == [401] * 3
        _, left = (await referee.view("campaign"))["members"]
        assert (left["id"], left["name"], left["revoked"]) == (bob.member, "Ann", True)


async def test_a_token_from_after_a_backup_does_not_open_the_next_seat(http, server, referee):
    _, backup = await as_host(http, server, "GET", f"backup?campaign={referee.campaign}")
    ann = await referee.invite("Ann")
    reader = bearing(ann, (await made(ann, "read-only-tokens"))["token"])
    ticket, socket = (await made(ann, "tickets"))["ticket"], await ann.socket()
    assert (await as_host(http, server, "POST", "restores?replace=true", backup))[0] == 201
    await socket.until("error")
    assert (await referee.invite("Bob")).member == ann.member
    assert [await status_of(each) for each in (ann, reader)] == [401, 401]
    assert (await ann.call("GET", "stream", params={"ticket": ticket}))[0] == 401


async def test_one_address_holds_only_so_many_lurkers_connections(http, referee):
    lurker, origin = await published(referee), {"X-Forwarded-For": "192.0.2.7"}

    async def dial(seat):
        socket = Socket(await http.ws_connect(f"{seat.url}/v1/ws", headers=origin), seat.campaign)
        await socket.say("get", id="g", token=seat.token, path="entries", query={"limit": 0})
        return socket, (await socket.receive()).get("code")

    async with lurker.request("GET", "stream", headers=origin):
        crowd = [await dial(lurker) for _ in range(MAX_CONNECTED_AT_AN_ADDRESS)]
        assert [code for _, code in crowd[-2:]] == [None, "rate_limited"]
        async with lurker.request("GET", "stream", headers=origin) as refused:
            assert "rate_limited" in await refused.text()
        assert (await dial(referee))[1] is None
        await lurker.socket()
        await crowd[0][0].ws.close()
        assert (await dial(lurker))[1] is None


async def test_the_vault_tells_a_reissue_that_the_log_does_not(http, server, referee):
    await referee.invite("Ann")
    await referee.send("tokens.revoke", member="Ann")
    log = await referee.export()
    log += json.dumps(await referee.send("tokens.revoke", member="m1")).encode()
    _, answer = await as_host(http, server, "POST", "imports", log)
    # The import gives its referee a token, and the log says nothing of that.
    imported = Seat(http, server.url, answer["id"], answer["member"], answer["token"])
    members = (await imported.view("campaign"))["members"]
    assert [each.get("revoked", False) for each in members] == [False, True]


def test_a_greedy_lurker_leaves_the_others_their_share():
    buckets = {}

    def served(address, connection):
        for count in range(10_000):
            try:
                _spend_as_lurker(buckets, Visitor(address, str(connection)), 1)
            except Refused:
                return count
        pytest.fail("nothing was refused")

    assert [served("a", each) > 60 for each in range(6)] == [True] * 4 + [False] * 2
    assert served("b", 0) > 60
