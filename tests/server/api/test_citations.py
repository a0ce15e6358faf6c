"""Commands that cite an earlier entry, which the server must fetch for them."""

import asyncio

import pytest

from tests.support.server import Seat, events


async def test_a_correction_reads_the_entry_and_the_state_before_it(http, server):
    referee = await Seat.found(http, server, options={"table_dice": True})
    ann = await referee.invite("Ann")
    await ann.send(
        "character.create",
        name="Mara",
        occupation="rogue",
        culture="barbarian",
        code="Pay",
        orders="none",
    )
    await referee.send("number.set", who="Mara", number="wealth", value=3, reason="a legacy")
    missed = await ann.send("purchase.make", thing="mule", tier=1, faces=[4])
    await ann.send("post.write", text="Surely he knows me?")
    fix = {"entry": missed["seq"], "by": 1, "reason": "an old friend"}
    assert (await ann.attempt("roll.correct", **fix))[1]["code"] == "forbidden"
    both = await asyncio.gather(*(referee.send("roll.correct", **fix) for _ in range(2)))
    assert sorted(events(each, "roll.corrected")[0]["target"] for each in both) == [3, 4]
    assert sum(len(events(each, "item.gained")) for each in await ann.log()) == 1


async def test_a_player_reveals_their_own_private_roll_and_no_other(referee):
    ann, bob = await referee.invite("Ann"), await referee.invite("Bob")
    private = await ann.send("dice.roll", expression="1d20", visibility="private")
    blind = await ann.send("dice.roll", expression="1d20", visibility="blind")
    for seat, entry in ((bob, private), (ann, blind)):
        assert (await seat.attempt("roll.reveal", entry=entry["seq"]))[1]["code"] == "not_found"
    await ann.send("roll.reveal", entry=private["seq"])
    (revealed,) = events((await bob.log())[-1], "roll.revealed")
    assert [revealed["roll"]] == events(private, "dice.rolled")


@pytest.mark.parametrize("entry", [1, 2, 2**53 - 1])
async def test_citing_no_roll_is_refused_and_play_goes_on(referee, entry):
    for type, fields in (("roll.reveal", {}), ("roll.correct", {"by": 1, "reason": "why"})):
        assert (await referee.attempt(type, entry=entry, **fields))[1]["code"] == "not_found"
    assert (await referee.send("post.write", text="Onward"))["seq"] == 2
