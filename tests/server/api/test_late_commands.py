"""What a client needs in order to resend safely: `seen`, cancelling, and ids on other writes."""

import asyncio

import pytest

from tests.support.server import HOST_KEY, Seat, Server, command
from tests.support.verify import assert_fair


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("late"), "--allow-private-webhooks") as server:
        yield server
    assert "unexpected failure" not in server.log


async def late(seat, body, seen, **query):
    status, answer = await seat.call("POST", "commands", json=body, params={"seen": seen, **query})
    return "ok" if status == 200 else answer["code"]


async def cancel(seat, body):
    status, answer = await seat.call("POST", "cancellations", json={"id": body["id"]})
    assert status == 200, answer
    return answer["entry"]


def roll():
    return command("dice.roll", expression="d6")


async def test_a_command_does_not_land_in_a_wait_that_its_sender_never_saw(referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    seen, arrived = await ann.head(), roll()
    await referee.send("post.write", text="Bob?", awaits=["Bob"])
    assert await late(ann, arrived, seen) == "ok"
    assert await late(bob, roll(), seen) == "moved_on"
    assert await late(ann, roll(), seen, strict="true") == "moved_on"
    assert await late(ann, arrived, seen, strict="true") == "ok"
    assert await late(bob, command("post.pass", post=1), seen) not in ("ok", "moved_on")
    assert await late(bob, roll(), seen + 1) == "ok"
    assert await late(bob, roll(), seen + 99) == "moved_on"
    assert await late(bob, roll(), await bob.head(), strict="true") == "ok"
    assert await ann.head() == seen + 4


async def test_a_socket_gives_the_entry_as_http_does(referee):
    ann = await referee.invite("Ann")
    socket, body = await ann.socket(passages=True), roll() | {"visibility": "blind"}
    await socket.say("command", command=body, seen=2, with_entry=True)
    entry = (await socket.until("ack"))["entry"]
    assert (200, entry) == await ann.call("POST", "commands", json=body)
    await socket.say("command", command=roll(), seen=2, strict=True)
    assert (await socket.until("error"))["code"] == "moved_on"
    await socket.say("ping")
    await socket.until("pong")


async def test_a_command_is_either_cancelled_for_good_or_found(referee):
    ann, body = await referee.invite("Ann"), roll()
    assert await cancel(ann, body) is await cancel(ann, body) is None
    assert (await ann.call("POST", "commands", json=body))[1]["code"] == "cancelled"
    _, entry = await referee.call("POST", "commands", json=body)
    assert await cancel(referee, body) == entry

    for body in (roll() for _ in range(10)):
        sending = ann.call("POST", "commands", json=body)
        (status, answer), found = await asyncio.gather(sending, cancel(ann, body))
        assert found == (answer if status == 200 else None)


async def test_a_campaign_or_a_webhook_that_is_asked_for_again_is_made_once(http, server):
    async def found():
        async with http.post(
            f"{server.url}/v1/campaigns?id=once",
            json={"name": "Once", "ruleset": "desperate"},
            headers={"Authorization": f"Bearer {HOST_KEY}"},
        ) as response:
            made = await response.json()
        return Seat(http, server.url, made["id"], made["member"], made["token"])

    first = await found()
    await first.send("dice.roll", expression="d6")
    second = await found()
    await second.send("dice.roll", expression="d6")
    assert (second.campaign, await first.head()) == (first.campaign, 3)
    assert_fair(await first.log())

    wanted = {"url": f"{server.url}/healthz", "id": "once"}
    made = [(await first.call("POST", "webhooks", json=wanted))[1] for _ in range(2)]
    assert made[0]["secret"] == made[1]["secret"]
    assert len((await first.get("webhooks"))["webhooks"]) == 1
