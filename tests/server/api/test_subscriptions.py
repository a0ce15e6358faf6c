import asyncio

from aiohttp import WSMsgType

from tests.support.server import Seat, command


async def test_going_live_during_play_skips_and_repeats_nothing(referee):
    writer, sockets = await referee.socket(), []

    async def write():
        for _ in range(600):
            await writer.send("dice.roll", expression="d6")

    writing = asyncio.create_task(write())
    while not writing.done() and len(sockets) < 20:
        if len(writer.entries) > 3:
            sockets.append(await referee.dial(after=3))
        await asyncio.sleep(0.02)
    await writing
    assert sockets
    for socket in sockets:
        await socket.up_to(601)
        assert [entry["seq"] for entry in socket.entries] == list(range(4, 602))


async def test_a_cursor_that_the_log_does_not_hold_is_history_changed(referee):
    entry = await referee.send("post.write", text="hi")
    for cursor in ({"after": 3}, {"after": 1, "hash": entry["hash"]}):
        assert (await (await referee.dial(**cursor)).receive())["code"] == "history_changed"
    socket = await referee.socket(after=2, hash=entry["hash"])
    assert socket.frames == [{"op": "live", "campaign": referee.campaign, "seq": 2}]


async def test_one_socket_carries_several_campaigns(http, server, referee):
    other, socket = await Seat.found(http, server), await referee.socket()
    await socket.say("subscribe", campaign=other.campaign, token=other.token, after=1)
    await socket.until("live")
    await socket.say("unsubscribe")
    await socket.say("command", campaign=other.campaign, command=command("session.open"))
    await socket.until("ack")
    await referee.send("post.write", text="unheard")
    await other.send("post.write", text="heard")
    assert (await socket.until("entries"))["campaign"] == other.campaign


async def test_views_are_pushed_only_when_they_change(referee):
    socket = await referee.socket(views=["campaign"])
    assert (await socket.until("view"))["seq"] == 1
    await referee.send("post.write", text="changes nothing")
    await referee.invite("Ann")
    pushed = await socket.until("view")
    assert (pushed["seq"], len(pushed["view"]["members"])) == (3, 2)


async def test_a_subscriber_that_stops_reading_is_dropped_and_resumes_without_loss(referee):
    stalled, writer = await referee.socket(), await referee.socket()
    for _ in range(200):
        await writer.send("post.write", text="x" * 64_000)
    while (message := await stalled.ws.receive()).type is WSMsgType.TEXT:
        stalled.entries += message.json()["entries"]
    last = stalled.entries[-1]
    assert last["seq"] < 201
    resumed = await referee.socket(after=last["seq"], hash=last["hash"])
    assert stalled.entries + resumed.entries == writer.entries


async def test_an_answer_comes_before_the_close_that_the_client_asked_for(referee):
    def masked(opcode, data):
        return bytes([0x80 | opcode, 0x80 | len(data), 0, 0, 0, 0]) + data

    socket = await referee.socket()
    # In one write, so that the server reads both in one turn.
    both = masked(WSMsgType.TEXT, b'{"op":"nope"}') + masked(WSMsgType.CLOSE, b"")
    with socket.ws.get_extra_info("socket").dup() as raw:
        raw.sendall(both)
    assert (await socket.receive())["code"] == "malformed"
