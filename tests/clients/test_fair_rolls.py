"""The library and the command line check that a host did not choose their member's roll."""

import asyncio
import warnings

import pytest

import hardtack
from hardtack import sender
from tests.support.meddling import ALARMS, meddled
from tests.support.server import as_host


@pytest.fixture
async def ann(referee):
    return await referee.invite("Ann")


@pytest.fixture(autouse=True)
def no_stray_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error", hardtack.DiceWarning)
        yield


@pytest.mark.parametrize("trick", ALARMS)
async def test_the_library_raises_at_an_entry_that_is_not_what_it_sent(http, ann, trick):
    async with meddled(http, ann, trick) as proxy, hardtack.connect(proxy.link) as campaign:
        with pytest.raises(hardtack.UnfairEntry, match=ALARMS[trick][1]) as caught:
            await campaign.send("dice.roll", expression="1d20")
    assert caught.value.entry.seq == await ann.head()


async def test_a_field_that_is_dropped_on_the_way_is_noticed(http, ann):
    async def drop(sent):
        del sent["visibility"]

    async with meddled(http, ann) as proxy, hardtack.connect(proxy.link) as campaign:
        proxy.before = drop
        with pytest.raises(hardtack.UnfairEntry):
            await campaign.send("dice.roll", expression="1d20", visibility="private")


async def test_burnt_seeds_are_told_with_their_entries_and_both_causes(http, ann):
    async with meddled(http, ann, "burn_seeds") as proxy, hardtack.connect(proxy.link) as campaign:
        with pytest.warns(hardtack.DiceWarning, match="entry 3 and 1 more") as told:
            entry = await campaign.send("dice.roll", expression="1d20")
    assert "another device" in entry.doubt and "may have chosen" in entry.doubt
    assert [str(each.message) for each in told] == [entry.doubt]


async def test_new_seeds_after_a_restore_are_a_doubt_and_no_accusation(http, server, ann):
    _, backup = await as_host(http, server, "GET", f"backup?campaign={ann.campaign}")

    async def restore(sent):
        await as_host(http, server, "POST", "restores?replace=true", backup)

    async with meddled(http, ann) as proxy, hardtack.connect(proxy.link) as campaign:
        proxy.before = restore
        for cause in ("replaced every seed", "lost entries"):
            with pytest.warns(hardtack.DiceWarning, match=cause):
                await campaign.send("dice.roll", expression="1d20")


async def test_pipelined_commands_raise_no_alarm_and_need_one_read(http, ann, monkeypatch):
    monkeypatch.setattr(sender, "FRESH_SECONDS", 600)
    async with meddled(http, ann) as proxy, hardtack.connect(proxy.link) as campaign:
        for _ in range(3):
            rolls = (campaign.send("dice.roll", expression="2d6!") for _ in range(30))
            posts = (campaign.send("post.write", text="Hm") for _ in range(5))
            assert not any(each.doubt for each in await asyncio.gather(*posts, *rolls))
    assert proxy.reads == ["commitment"]


async def test_a_second_device_gets_a_note_at_most(ann, monkeypatch):
    async with hardtack.connect(ann.link) as phone, hardtack.connect(ann.link) as desk:
        monkeypatch.setattr(sender, "FRESH_SECONDS", 0)
        for device in (phone, desk, phone):
            assert not (await device.send("dice.roll", expression="d6")).doubt
        monkeypatch.setattr(sender, "FRESH_SECONDS", 600)
        with pytest.warns(hardtack.DiceWarning, match="If that was you, on another device"):
            await desk.send("dice.roll", expression="d6")


async def test_honest_commands_of_every_shape_pass(referee, ann):
    await referee.send("option.set", name="table_dice", value=True)
    imp = {"name": "Żmij 🐍", "hp": 3, "traits": ["Regenerates", {"type": "halves"}], "attacks": []}
    async with hardtack.connect(ann.link) as player, hardtack.connect(referee.link) as gil:
        await gil.send("content.define", monsters=(imp,), items=[])
        await gil.send("dice.roll", expression="d6", as_="Ann")
        await player.send(
            "dice.roll", expression="4d6kh3; 1d4rr<2", visibility="public", faces=None
        )
        await player.send("dice.roll", expression="2d6", faces=[1, 2])
        await player.send("post.write", text="[[0d6]] [[private: d6]] [[blind: d6]] [[d8]]")
        post = {"id": "my own id", "type": "post.write", "text": "[[d6]]"}
        first = await player.submit(post)
        assert (await player.submit(post | {"to": None})).seq == first.seq
        await player.send("post.retract", post=first.seq)
        assert (await player.submit(post)).seq == first.seq


@pytest.mark.parametrize(("trick", "status"), [("swap_the_id", 4), ("burn_seeds", 0), (None, 0)])
async def test_the_command_line_says_so(http, ann, machine, trick, status):
    laptop = machine("ann")
    async with meddled(http, ann, trick) as proxy:
        await asyncio.to_thread(laptop.run, "join", proxy.link)
        done = await asyncio.to_thread(laptop.attempt, "roll", "1d20")
    assert done.returncode == status
    assert done.stderr.count("may have chosen") == bool(trick) and "Warning" not in done.stderr


async def test_an_honest_answer_cannot_cover_for_a_dishonest_log(http, ann, machine):
    async with meddled(http, ann, "swap_the_id") as proxy, hardtack.connect(proxy.link) as campaign:
        proxy.after = proxy.cover_up
        for is_live in (False, True):
            head = await campaign.head()
            await campaign.send("dice.roll", expression="1d20")
            with pytest.raises(hardtack.UnfairEntry, match="not the same in the log"):
                await (
                    anext(campaign.follow(head)) if is_live else campaign.entries(after=head.seq)
                )
        await asyncio.to_thread((laptop := machine("ann")).run, "join", proxy.link)
        assert (await asyncio.to_thread(laptop.attempt, "--json", "roll", "1d20")).returncode == 4
