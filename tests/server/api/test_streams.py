"""Server-sent events, filters and other origins."""

import asyncio
import json
from contextlib import suppress

import aiohttp
import pytest

from server.api.feeds import MAX_BACKLOG_BYTES
from server.api.stream import Stream
from tests.support.server import PATIENCE, Seat


class Events:
    """Reads a stream as an EventSource does."""

    def __init__(self, response):
        assert (response.status, response.content_type) == (200, "text/event-stream")
        self.response, self.rest, self.last_id = response, b"", None
        self.entries, self.named, self.is_live = [], [], False

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition() and (chunk := await self.response.content.readany()):
                *blocks, self.rest = (self.rest + chunk).split(b"\n\n")
                for block in blocks:
                    self._take(dict(line.split(b": ", 1) for line in block.split(b"\n")))
        return self

    def _take(self, fields):
        self.is_live |= fields.get(b"") == b"live"
        self.last_id = int(fields[b"id"]) if b"id" in fields else self.last_id
        if b"event" in fields:
            self.named.append((fields[b"event"].decode(), json.loads(fields[b"data"])))
        elif b"data" in fields:
            self.entries.append(json.loads(fields[b"data"]))

    async def up_to(self, seq):
        await self.until(lambda: self.last_id == seq)
        assert self.last_id == seq

    async def to_the_end(self):
        await self.until(lambda: False)


async def live(seat, resume=None, **query):
    headers = {"Last-Event-ID": str(resume)} if resume else {}
    stream = Events(await seat.request("GET", "stream", params=query, headers=headers))
    return await stream.until(lambda: stream.is_live)


async def by_ticket(seat, ticket):
    url = f"{seat.url}/v1/campaigns/{seat.campaign}/stream"
    return await seat.http.get(url, params={"ticket": ticket})


async def test_a_stream_is_the_readers_own_log_past_and_then_live(referee):
    ann = await referee.invite("Ann")
    await referee.send("dice.roll", expression="d6", visibility="blind")
    streams = {seat: await live(seat) for seat in (referee, ann)}
    await referee.send("dice.roll", expression="d6", visibility="blind")
    await ann.send("post.write", text="a\n\nid: 99\r\ndata: forged\u2028")
    for seat, stream in streams.items():
        await stream.up_to(5)
        assert stream.entries == await seat.log()


async def test_last_event_id_outranks_the_place_in_the_url(referee):
    first, _, _ = [await referee.send("post.write", text="hi") for _ in range(3)]
    stream = await live(referee, resume=3, after=2, hash=first["hash"])
    assert [entry["seq"] for entry in stream.entries] == [4]


@pytest.mark.parametrize(
    ("query", "resume", "code"),
    [
        ({}, "9", "history_changed"),
        ({"after": 1, "hash": "0" * 64}, "", "history_changed"),
        ({}, "soon", "malformed"),
        ({}, "-1", "malformed"),
        ({"types": "dice.roled"}, "", "malformed"),
        ({"views": "nothing"}, "", "not_found"),
    ],
)
async def test_a_bad_wish_is_refused_before_the_stream_opens(referee, query, resume, code):
    status, why = await referee.call(
        "GET", "stream", params=query, headers={"Last-Event-ID": resume}
    )
    assert (status // 100, why["code"]) == (4, code)


async def test_a_filter_advances_the_cursor_in_every_protocol(referee):
    await referee.send("post.write", text="I try [[d6]]")
    await referee.send("post.write", text="no dice")
    stream = await live(referee, types="dice.rolled", narrate="true")
    socket = await referee.socket(types=["dice.rolled"], narrate=True)
    assert (stream.last_id, socket.frames[-2]["seq"]) == (3, 3)
    last = await referee.send("post.write", text="still none")
    await stream.up_to(4)
    assert (await socket.until("cursor"))["hash"] == last["hash"]
    pages = [await referee.get("entries", types="dice.rolled", after=n, limit=2) for n in (0, 2)]
    assert [(len(page["entries"]), page["next"]) for page in pages] == [(1, 2), (0, 4)]
    (entry,) = stream.entries
    assert socket.entries == [entry] and "I try" not in entry["text"]
    assert [event["type"] for event in entry["events"]] == ["dice.rolled"]


async def test_a_filter_does_not_tell_what_a_sealed_event_is(referee):
    stream = await live(await referee.invite("Ann"), types="post")
    await referee.invite("Bob")
    await referee.send("post.write", text="hush", to=["Bob"])
    await stream.up_to(4)
    assert stream.entries == []


async def test_views_come_as_named_events(referee):
    stream = await live(referee, views="campaign")
    await referee.invite("Ann")
    await stream.until(lambda: stream.named and stream.named[-1][1]["seq"] == 2)
    name, pushed = stream.named[-1]
    assert (name, pushed["name"], len(pushed["view"]["members"])) == ("view", "campaign", 2)


async def test_only_a_ticket_goes_in_a_url_and_it_opens_only_its_stream(http, server, referee):
    _, made = await referee.call("POST", "tickets")
    ticket = made["ticket"]
    await Events(await by_ticket(referee, ticket)).up_to(1)
    assert (await by_ticket(referee, referee.token)).status == 401
    assert (await by_ticket(await Seat.found(http, server), ticket)).status == 401
    bearer = Seat(http, server.url, referee.campaign, referee.member, ticket)
    for method, path in (("GET", "entries"), ("POST", "tickets"), ("POST", "commands")):
        assert (await bearer.call(method, path))[0] == 401
    assert ticket not in server.log and referee.token not in server.log
    with server.redis() as redis:
        (key,) = redis.keys(f"*{referee.campaign}*ticket*")
        assert 0 < redis.ttl(key) <= made["seconds"] and ticket.encode() not in key


async def test_revoking_closes_a_members_streams_and_spoils_their_tickets(referee):
    ann = await referee.invite("Ann")
    ticket = (await ann.call("POST", "tickets"))[1]["ticket"]
    streams = [await live(ann), Events(await by_ticket(ann, ticket))]
    await streams[1].until(lambda: streams[1].is_live)
    await referee.send("tokens.revoke", member="Ann")
    await referee.send("post.write", text="not for Ann")
    for stream in streams:
        await stream.to_the_end()
        assert stream.last_id == 2
        assert [(name, why["code"]) for name, why in stream.named] == [("problem", "unauthorized")]
    assert (await by_ticket(ann, ticket)).status == 401


async def test_a_stalled_stream_is_dropped_delays_nobody_and_resumes_without_loss(referee):
    stalled, keen = await live(referee), await live(referee)
    reading = asyncio.create_task(keen.up_to(251))
    for _ in range(250):
        await referee.send("post.write", text="x" * 64_000)
    await reading
    with suppress(aiohttp.ClientPayloadError):
        await stalled.to_the_end()
    assert stalled.last_id < 251
    resumed = await live(referee, resume=stalled.last_id)
    assert stalled.entries + resumed.entries == keen.entries == await referee.log()


async def test_an_unread_stream_holds_a_bounded_backlog_even_once_its_connection_has_gone():
    class Gone:
        transport = None

    stream, chunk = Stream(Gone()), b"x" * 65_536
    for _ in range(3 * MAX_BACKLOG_BYTES // len(chunk)):
        stream.push(chunk)
    stream.hang_up()
    assert sum([len(each) async for each in stream.chunks()]) <= MAX_BACKLOG_BYTES + len(chunk)


async def test_shutdown_ends_streams_cleanly(http, own_server):
    stream = await live(await Seat.found(http, own_server))
    await asyncio.gather(asyncio.to_thread(own_server.stop), stream.to_the_end())
    assert own_server.process.returncode == 0 and '"error"' not in own_server.log


async def test_another_origin_may_call_and_may_read_refusals(referee):
    async with referee.request("OPTIONS", "stream") as response:
        assert response.status == 204
        assert "Last-Event-ID" in response.headers["Access-Control-Allow-Headers"]
    async with await by_ticket(referee, "none") as response:
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (401, "*")
        assert "Access-Control-Allow-Credentials" not in response.headers
