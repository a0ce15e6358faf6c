"""The story and the table talk apart, unread counts, and reading one scene."""

from io import BytesIO
from itertools import product

import pytest

import hardtack
from projections.exports import transcripts
from projections.exports.transcripts.pictures import Pictures
from projections.history.archive import Archive, Replayer
from projections.history.threads import Selection, scene_key
from server.storage import keys
from tests.support.server import Seat

HERO = {"culture": "barbarian", "occupation": "fighting_man", "code": "x"}
OOC = "out_of_character"


@pytest.fixture
async def table(http, server):
    gil = await Seat.found(http, server, "freeform")
    ann, bob = await gil.invite("Ann"), await gil.invite("Bob")
    await ann.send("character.create", name="Mara")
    await bob.send("character.create", name="Osk")
    return gil, ann, bob


async def sent(seat, type="post.write", **fields):
    return (await seat.send(type, **fields))["seq"]


async def listed(seat, after=0, **part):
    """By every way of paging, which must agree."""
    whole = [each["seq"] for each in (await seat.get("story", after=after, **part))["passages"]]
    forwards, cursor, head = [], after, await seat.head()
    while cursor < head:
        page = await seat.get("entries", after=cursor, limit=2, narrate=True, **part)
        forwards, cursor = forwards + [each["seq"] for each in page["entries"]], page["next"]
    backwards, page = [], {"more": True}
    while page["more"]:
        page = await seat.get("story", before=min(backwards, default=head + 1), limit=3, **part)
        backwards = [each["seq"] for each in page["passages"]] + backwards
    assert whole == forwards == [each for each in backwards if each > after]
    return whole


async def unread(seat, since):
    counts = await seat.get("unread", story=since, talk=since)
    return counts["story"], counts["talk"]


async def transcript(seat, **query):
    async with seat.request("GET", "transcript", params=query) as response:
        assert response.status == 200, await response.text()
        return await response.text()


async def test_talk_takes_its_dice_edits_and_retractions_and_counts_what_is_news(table):
    gil, ann, bob = table
    start = await gil.head()
    story = await sent(gil, text="A zebra door")
    talk = await sent(ann, text="zebra pizza [[1d6]]", voice=OOC)
    oops = await sent(ann, text="oops", voice=OOC)
    secret = await sent(ann, text="psst", voice=OOC, to=[])
    assert await unread(bob, start) == (1, 2)
    edit = await sent(ann, "post.edit", post=talk, text="zebra pasta [[1d6]]")
    gone = await sent(ann, "post.retract", post=oops)
    hushed = await sent(ann, "post.retract", post=secret)
    deed = await sent(ann, text="go", voice=OOC, action={"type": "dice.roll", "expression": "d6"})
    poll = await sent(gil, text="When?", voice=OOC, awaits=["all"], options=["Mon", "Tue"])
    vote = await sent(bob, "vote.cast", post=poll, option="Mon")

    both = [deed, poll, vote]
    assert await listed(gil, start, thread="story") == [story, *both]
    for seat in (gil, ann):
        found = await listed(seat, start, thread="talk")
        assert found == [talk, oops, secret, edit, gone, hushed, *both]
    # What Bob cannot read is in the story whatever it was, so its place tells him nothing.
    assert await listed(bob, start, thread="talk") == [talk, oops, edit, gone, *both]
    assert await listed(bob, start, thread="story") == [story, secret, hushed, *both]
    assert await listed(bob, start, thread="both") == [*range(start + 1, vote + 1)]
    assert [await unread(seat, start) for seat in table] == [(2, 3), (3, 2), (3, 3)]
    assert await unread(bob, vote + 5) == (0, 0)

    for thread, hit in (("story", story), ("talk", talk)):
        found = await bob.get("search", text="zebra", thread=thread)
        assert [each["seq"] for each in found["hits"]] == [hit]
    assert "pasta" in await transcript(bob) and "zebra door" in await transcript(bob)
    assert "pasta" not in await transcript(bob, mechanics="false")
    assert "pasta" in await transcript(bob, mechanics="false", thread="both")
    assert "zebra door" not in await transcript(bob, thread="talk")
    assert "edits" not in await transcript(bob, thread="story", first=edit)
    assert "edits" in await transcript(bob, thread="talk", first=edit)


async def test_a_public_scene_has_its_rolls_and_fights(http, server):
    gil = await Seat.found(http, server)
    ann, bob = await gil.invite("Ann"), await gil.invite("Bob")
    for seat, name in ((ann, "Mara"), (bob, "Osk")):
        await seat.send("character.create", name=name, **HERO)
    opened = await sent(gil, "scene.set", name="The Tavern", members=["Ann"], private=False)
    inside = [await sent(ann, text="Ale"), await sent(ann, "dice.roll", expression="d6")]
    outside = [await sent(bob, text="Rain"), await sent(bob, "dice.roll", expression="d6")]
    inside.append(
        await sent(gil, "fight.start", monsters=["goblin"], party=["Mara"], surprise="party")
    )
    inside += [await sent(gil, "fight.end"), await sent(gil, "scene.set", name="the tavern")]
    outside.append(await sent(ann, "dice.roll", expression="d6"))
    for seat in (gil, bob):
        assert await listed(seat, scene="tav") == [opened, *inside]
        assert await listed(seat, opened, outside=True) == outside
    text = await transcript(bob, scene="tav")
    assert ("Ale" in text, "Goblin" in text, "Rain" in text) == (True, True, False)
    (scene,) = (await bob.get("scenes"))["scenes"]
    assert (scene["name"], scene["open"], scene["private"]) == ("The Tavern", False, False)


async def test_a_scenes_transcript_is_as_if_the_whole_log_had_been_read(table):
    gil, ann, bob = table
    before = await sent(gil, text="Rain")
    await sent(gil, "time.advance", hours=1)
    await sent(gil, "scene.set", name="Inn", members=["Ann"], private=False)
    post = await sent(ann, text="Ale")
    await sent(gil, "game.rewind", to=before)
    await sent(gil, "number.set", who="Mara", number="hp", value=5, new=True, reason="a rest")
    await sent(gil, "scene.set", name="Inn")
    await sent(bob, text="Snow")
    await sent(ann, "post.edit", post=post, text="Mead")
    head = await sent(bob, text="Hail")
    for seat, (first, last) in product((gil, bob), ((1, head), (1, post), (post + 1, head))):
        archive = Archive(BytesIO(await seat.export()))
        now = Replayer(archive).state_at(head).table
        inn = Selection(scene=scene_key("Inn"), title="in the scene “Inn”")
        for format in ("markdown", "html"):
            pictures = Pictures(lambda _: None, "images", format == "html")
            reading = Replayer(archive), first, last, now.members[seat.member], now, pictures
            whole = "".join(transcripts.transcript(*reading, format, selection=inn))
            assert (
                await transcript(seat, scene="Inn", first=first, last=last, format=format) == whole
            )
    assert "Mead" in await transcript(bob, scene="Inn", last=post)
    assert "Mead" not in await transcript(bob, scene="Inn", first=head)


async def test_an_outsider_learns_nothing_of_a_private_scene_until_it_is_opened(table, server):
    gil, ann, bob = table
    start = await gil.head()

    async def refusals():
        paths = ("story", "entries", "search", "transcript")
        asked = {
            path: {"scene": "crypt"} | ({"text": "x"} if path == "search" else {}) for path in paths
        }
        return [await bob.call("GET", path, params=query) for path, query in asked.items()]

    unknown = await refusals()
    assert {status for status, _ in unknown} == {404}
    crypt = [await sent(gil, "scene.set", name="Crypt", members=["Ann"])]
    crypt += [await sent(ann, text="Bones"), await sent(ann, "dice.roll", expression="d6")]
    aside = await sent(ann, text="Eek", voice=OOC, scene="Crypt")
    assert await refusals() == unknown
    assert (await bob.get("scenes"))["scenes"] == []
    assert await unread(bob, start) == (0, 0)
    assert await listed(bob, start, thread="talk") == await listed(bob, start, outside=True) == []
    assert (await unread(gil, start), await unread(ann, start)) == ((2, 1), (1, 0))
    assert await listed(ann, scene="crypt", thread="story") == crypt

    joined = await sent(gil, "scene.add", name="Crypt", members=["Bob"])
    assert await listed(bob, scene="crypt") == [joined]
    assert (await bob.get("scenes"))["scenes"][0]["first"] == joined
    await gil.send("secrets.open", scene="Crypt")
    assert await listed(bob, scene="crypt") == [*crypt, aside, joined]

    with server.redis() as store:
        assert store.delete(keys.key(gil.campaign, keys.THREADS))
    assert await listed(bob, thread="talk") == [aside]


async def test_the_library_follows_one_thread_with_the_chain_checked(table):
    gil, ann, bob = table
    async with hardtack.connect(bob.link) as campaign:
        await ann.send("post.write", text="One", voice=OOC)
        feed = campaign.follow(thread="talk")
        assert "One" in (await anext(feed)).text
        await gil.send("post.write", text="Story")
        last = await sent(ann, text="Two", voice=OOC)
        assert (await anext(feed)).seq == last
        await feed.aclose()
        assert await campaign.unread(story=last - 2) == hardtack.Unread(1, 2, last)
        with pytest.raises(hardtack.Refused, match="no scene"):
            await anext(campaign.follow(last, scene="Nowhere"))


async def test_a_read_only_token_writes_no_talk(table):
    gil, _, _ = table
    await gil.send("option.set", name="spectator talk", value=True)
    sam = await gil.invite("Sam", "spectator")
    await sam.send("post.write", text="Hello")
    _, made = await sam.call("POST", "read-only-tokens")
    sam.token = made["token"]
    assert (await sam.attempt("post.write", text="Hello"))[0] == 403


async def test_a_newcomer_who_chose_no_voice_stays_in_the_story(table):
    cy = await table[0].invite("Cy")
    plain, talk = await sent(cy, text="I walk in."), await sent(cy, text="Hi all", voice=OOC)
    assert await listed(cy, plain - 1, thread="story") == [plain]
    assert await listed(cy, plain - 1, thread="talk") == [talk]
