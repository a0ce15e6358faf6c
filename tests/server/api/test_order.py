"""A command that will be sent again is not passed by those that were sent after it."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

import hardtack
from domain.text.refusal import Refused
from server.api.order import PATIENCE_SECONDS, Order
from tests.support.server import Seat, Server, command, events


class Line:
    """Drives an `Order` as a socket does, on a clock of its own."""

    def __init__(self):
        self.now = 0.0
        self.order = Order(lambda: self.now)

    def send(self, ids, refusing="", code="rate_limited", campaign="c"):
        """Gives the ids that went through."""
        passed = ""
        for id in ids:
            place = self.order.place(campaign, id)
            try:
                self.order.require_next(campaign, place)
                if id in refusing:
                    raise Refused(code, "No.")
            except Refused as why:
                self.order.refused(campaign, id, place, why)
            else:
                self.order.settle(campaign, id)
                passed += id
        return passed


@pytest.mark.parametrize("code", ["rate_limited", "unavailable"])
def test_commands_go_through_only_in_their_first_order(code):
    line = Line()
    assert line.send("abcd", refusing="b", code=code) == "a"
    assert line.send("x", campaign="another") == "x"
    line.now += 1
    assert line.send("dceb") == "b"
    assert line.send("edcdef") == "cdef"


def test_a_lasting_refusal_holds_up_nothing():
    line = Line()
    assert line.send("abc", refusing="a") == ""
    assert line.send("abc", refusing="a", code="illegal") == "bc"


def test_one_that_fails_in_the_journal_goes_before_a_later_one_that_was_refused_sooner():
    line = Line()
    place = line.order.place("c", "a")
    assert line.send("b", refusing="b") == ""
    line.order.refused("c", "a", place, Refused("unavailable", "No."))
    assert line.send("bab") == "ab"


def test_a_client_that_never_sends_anything_again_is_not_shut_out():
    line = Line()
    line.send("ab", refusing="a")
    line.now += 1
    assert line.send("cd", refusing="d") == "c"
    for id in "efghijklmn":
        line.now += PATIENCE_SECONDS / 10.5
        assert not line.send(id)
    line.now += PATIENCE_SECONDS / 10.5
    assert line.send("op") == "op"


def texts(log):
    return [event["text"] for entry in log for event in events(entry, "post.written")]


async def test_a_pipeline_past_the_rate_limit_is_stored_in_order(http, tmp_path):
    with Server(tmp_path, "--rate-limit", "100") as server:
        referee = await Seat.found(http, server)
        socket = await (await referee.invite("Ann")).socket(types=["member"])
        posts = left = [command("post.write", text=f"{n}") for n in range(620)]
        while left:
            socket.frames.clear()
            for each in left:
                await socket.say("command", command=each)
            for _ in left:
                while (await socket.receive())["op"] not in ("ack", "error"):
                    pass
            refused = {each["id"] for each in socket.frames if each["op"] == "error"}
            left = [each for each in left if each["id"] in refused]
        assert texts(await referee.log()) == [each["text"] for each in posts]


@pytest.mark.parametrize("refusals", [1, 99])
async def test_the_librarys_commands_wait_for_one_that_it_is_sending_again(referee, refusals):
    left = iter(range(refusals))

    async def relay(request):
        body = await request.read()
        if b'"first"' in body and next(left, None) is not None:
            return web.json_response({"code": "rate_limited", "detail": "Wait."}, status=429)
        path = request.path_qs.split("/", 4)[4]
        status, answer = await referee.call(request.method, path, data=body or None)
        return web.json_response(answer, status=status)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", relay)
    words = ["first", "second", "third"]
    async with TestServer(app) as proxy:
        link = f"{proxy.make_url('/')}#{referee.link.partition('#')[2]}"
        async with hardtack.connect(link, patience=30 if refusals == 1 else 0) as campaign:
            sends = (campaign.send("post.write", text=each) for each in words)
            outcomes = await asyncio.gather(*sends, return_exceptions=True)
            await campaign.send("post.write", text="later")
    assert texts(await referee.log()) == [*(words if refusals == 1 else []), "later"]
    if refusals > 1:
        assert [each.code for each in outcomes] == ["rate_limited"] * 3
