"""A command that takes long is finished apart from the trip that it came in."""

from tests.support.server import Seat, command, events

TABLES = [{"name": f"Table {n}", "rows": [f"Rain {r}" for r in range(100)]} for n in range(190)]


async def test_another_table_plays_during_a_long_command_and_its_own_keeps_its_order(
    http, server, referee
):
    other = await Seat.found(http, server)
    socket = await referee.socket(types=["member"])
    long = command("content.define", tables=TABLES)
    after = command("table.roll", table="Table 189")
    quiet = command("dice.roll", expression="d6")
    await socket.say("subscribe", campaign=other.campaign, token=other.token)
    await socket.until("live")
    for each in (long, long, after):
        await socket.say("command", command=each)
    await socket.say("command", campaign=other.campaign, command=quiet)

    acks = [await socket.until("ack") for _ in range(4)]
    assert [each["id"] for each in acks] == [each["id"] for each in (quiet, long, long, after)]
    assert [each["seq"] for each in acks] == [2, 2, 2, 3]
    assert events((await referee.log())[-1], "dice.rolled")
