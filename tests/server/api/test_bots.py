"""Read-only tokens and deputies."""

import re

import pytest

from server.api.routes import ROUTES
from tests.support.server import Seat, command, events

HERO = {"name": "Mara", "occupation": "fighting_man", "culture": "barbarian", "code": "x"}


async def read_only(seat):
    status, made = await seat.call("POST", "read-only-tokens")
    assert status == 201
    return Seat(seat.http, seat.url, seat.campaign, made["id"], made["token"])


async def test_a_read_only_token_reads_what_its_member_reads_until_they_are_revoked(referee):
    ann = await referee.invite("Ann")
    reader = await read_only(ann)
    await referee.send("post.write", text="hush", to=["Ann"])
    await referee.send("dice.roll", expression="d6", visibility="blind")
    assert await reader.log() == await ann.log() != await referee.log()
    await ann.send("tokens.revoke", member="Ann")
    assert (await reader.call("GET", "entries"))[0] == 401


async def test_a_promotion_does_not_give_a_read_only_token_the_referees_secrets(referee):
    ann = await referee.invite("Ann")
    before = await read_only(ann)
    await referee.send("member.role", member="Ann", role="referee")
    await referee.send("note.write", text="swordfish")
    assert "swordfish" not in str(await before.log()) + str(await before.get("views/notes"))
    assert (await before.call("GET", "images"))[0] == 403
    assert "swordfish" in str(await (await read_only(ann)).log())


async def test_a_read_only_token_changes_nothing_by_any_route(http, server, referee):
    reader, tried = await read_only(referee), 0
    for route in ROUTES:
        # A browser's cookie holds any token that it is given, and changes nothing on the server.
        if route.method == "GET" or route.path.endswith(("/tickets", "/seats")):
            continue
        path = re.sub(r"{\w+}", referee.member, route.path.replace("{campaign}", referee.campaign))
        body, headers = command("session.open"), {"Authorization": f"Bearer {reader.token}"}
        async with http.request(route.method, server.url + path, json=body, headers=headers) as got:
            detail = (await got.json(content_type=None))["detail"]
        assert re.search("can only read|not this server's host key", detail), route.path
        tried += 1
    assert tried > 10 and await referee.head() == 1


async def test_a_read_only_token_changes_nothing_by_any_frame(referee):
    reader = await read_only(referee)
    for seat, token in ((reader, {}), (referee, {"token": reader.token})):
        socket = await seat.socket()
        await socket.say("command", command=command("session.open"), **token)
        assert (await socket.receive())["code"] == "forbidden"
        for path in ("read-only-tokens", "webhooks", "commands"):
            await socket.say("get", path=path, **token)
            assert (await socket.receive())["op"] == "error"
    assert await referee.head() == 1


@pytest.fixture
async def ann(referee):
    ann = await referee.invite("Ann")
    await ann.send("character.create", **HERO)
    return ann


@pytest.fixture
async def bot(referee, ann):
    bot = await referee.invite("Bot")
    await ann.send("deputy.allow", member="Bot")
    return bot


async def test_a_deputy_acts_in_plain_sight_until_dismissed(referee, ann, bot):
    other = await referee.invite("Bob")
    entry = await bot.send("dice.roll", expression="d6", as_="Ann")
    assert entry["actor"] == bot.member
    assert events((await other.log())[-1], "member.represented")[0]["member"] == ann.member
    (told,) = (await other.get("entries", after=entry["seq"] - 1, narrate="true"))["entries"]
    assert "Bot" in told["text"] and "Ann" in told["text"]
    await ann.send("deputy.dismiss", member="Bot")
    assert (await bot.attempt("dice.roll", expression="d6", as_="Ann"))[0] == 403


@pytest.mark.parametrize(
    "grab",
    [
        {"type": "tokens.revoke", "member": "Ann"},
        {"type": "character.lend", "to": "Bot", "for_good": True},
        {"type": "deputy.allow", "member": "Bob"},
        {"type": "deputy.dismiss", "member": "Bot"},
    ],
    ids=lambda grab: grab["type"],
)
async def test_a_deputy_cannot_take_over_the_seat(referee, bot, grab):
    await referee.invite("Bob")
    head = await referee.head()
    assert (await bot.call("POST", "commands", json=command(**grab, as_="Ann")))[0] == 403
    _, nested = await bot.attempt("post.write", text="hi", action=grab, as_="Ann")
    assert "by itself" in nested["detail"]
    assert await referee.head() == head


async def test_a_deputy_gets_neither_the_players_link_nor_their_secrets(referee, ann, bot):
    await referee.send("post.write", text="for Ann alone", to=["Ann"])
    assert b"for Ann alone" not in await bot.export()
    assert (await bot.call("GET", "entries", params={"as": "Ann"}))[0] == 403
    for method in ("POST", "DELETE"):
        assert (await bot.call(method, f"members/{ann.member}/token"))[0] == 403


async def test_a_deputys_leave_does_not_pass_on_or_rise(referee, ann, bot):
    bob = await referee.invite("Bob")
    await bot.send("deputy.allow", member="Bob")
    assert (await bob.attempt("post.write", text="hi", as_="Ann"))[0] == 403
    assert (await (await read_only(bot)).attempt("post.write", text="hi", as_="Ann"))[0] == 403
    await referee.send("member.role", member="Ann", role="referee")
    assert (await bot.attempt("post.write", text="hi", as_="Ann"))[0] == 403
