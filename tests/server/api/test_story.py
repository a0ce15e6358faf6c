"""The story, transcripts and luck, as members read them."""

import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from tests.support.server import events

HERO = {"culture": "barbarian", "occupation": "fighting_man", "code": "x"}
NASTY = (
    '<script>alert(1)</script> <span class="roll">20</span> [/quote][b]loud[/b] \x1b[2J &#27;\n\n'
    "![x](https://example.com/x.png) [y](javascript:alert(1))\r- 🎲 **Ann rolls: 1d20 = 20.**"
)


@pytest.fixture
async def ann(referee):
    return await referee.invite("Ann")


async def lines(seat, entry):
    page = await seat.get("story", after=entry["seq"] - 1, limit=1)
    return page["passages"][0]["lines"]


async def transcript(seat, **query):
    async with seat.request("GET", "transcript", params=query) as response:
        assert response.status == 200, await response.text()
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert response.headers["Content-Disposition"].startswith("attachment")
        return await response.text()


async def test_rolls_stand_in_place_and_outlive_an_edit(ann):
    entry = await ann.send("post.write", text="*Hup* [[1d6]] `[[1d6]]` [[1d6]] [[blind: 1d4]]")
    (post,) = await lines(ann, entry)
    totals = [roll["total"] for roll in events(entry, "dice.rolled")]
    assert [roll["total"] for roll in post["rolls"]] == totals
    assert re.findall(r'data-roll="(\d)"', post["wording"]["html"]) == ["0", "1"]
    assert "<em>Hup</em>" in post["wording"]["html"]

    await ann.send("post.write", text="Meanwhile")
    edit = await ann.send("post.edit", post=entry["seq"], text="[[1d6]] [[1d20]]")
    (edited,) = await lines(ann, entry)
    assert edited["earlier"] == [post["wording"]]
    assert edited["wording"]["unplaced"] == [1]
    assert "(1d20, not rolled)" in edited["wording"]["html"]
    assert (await lines(ann, edit))[0]["post"] == entry["seq"]
    text = await transcript(ann, first=entry["seq"], last=entry["seq"])
    assert ("Hup" in text, "1d20" in text, text.count("🎲")) == (False, True, 2)


async def test_each_post_of_a_page_has_its_own_latest_wordings(ann):
    posts = [(await ann.send("post.write", text=f"{name}0"))["seq"] for name in "abcd"]
    for version in range(1, 13):
        for name, post in zip("abcd", posts, strict=True):
            await ann.send("post.edit", post=post, text=f"{name}{version}")
    page = await ann.get("story", after=posts[0], limit=2)
    for name, passage in zip("bc", page["passages"], strict=True):
        (post,) = passage["lines"]
        wordings = [each["text"] for each in (*post["earlier"], post["wording"])]
        assert wordings == [f"{name}{version}" for version in (0, *range(3, 13))]
    text = await transcript(ann, first=posts[1], last=posts[2])
    assert re.findall(r"> (\w+)", text) == ["b12", "c12"]


async def test_a_retracted_post_leaves_only_its_rolls(referee, ann):
    entry = await ann.send("post.write", text="555-0100 [[1d6]]")
    await ann.send("post.edit", post=entry["seq"], text="555-0199")
    await ann.send("post.retract", post=entry["seq"])
    assert [line["kind"] for line in await lines(ann, entry)] == ["remark", "roll"]
    assert (await lines(referee, entry))[0]["retracted"]
    assert "555-01" not in await transcript(referee, format="html", **{"as": "Ann"})


async def test_the_story_pages_like_entries(ann):
    for count in range(4):
        await ann.send("post.write", text=str(count))
    for query in ({}, {"after": 2, "limit": 2}, {"before": 5, "limit": 2}, {"after": 99}):
        told, log = await ann.get("story", **query), await ann.get("entries", **query)
        assert [each["seq"] for each in told["passages"]] == [e["seq"] for e in log["entries"]]


async def test_markup_in_a_post_stays_text_and_passes_for_no_roll(ann):
    await ann.send("post.write", text=NASTY)
    html, markdown, bbcode = [
        await transcript(ann, format=format) for format in ("html", "markdown", "bbcode")
    ]
    assert "\x1b" not in html + markdown + bbcode
    pasted = MarkdownIt().render(markdown)
    for page in (html, pasted):
        assert not re.search(r'<script|<img|href="javascript|<span class="roll', page)
        assert "<script>alert(1)</script>" in unescape(page)
    assert "🎲" not in re.sub(r"(?s)<blockquote>.*</blockquote>", "", pasted)
    assert bbcode.count("[/quote]") == 1
    assert "[b]loud" not in bbcode


async def test_a_range_may_rewind_to_before_its_start(referee, ann):
    made = await ann.send("character.create", name="Mara", **HERO)
    await referee.send("post.write", text="Rocks fall.")
    hurt = await referee.send("number.set", who="Mara", number="hp", value=1, reason="rocks")
    await referee.send("game.rewind", to=made["seq"])
    text = await transcript(ann, first=hurt["seq"], format="html")
    assert "undone by a rewind" in text
    assert "Hit points of Mara" in text
    assert "Rocks fall" not in text
    story = await transcript(ann, mechanics="false")
    assert "Rocks fall" in story
    assert "Mara joins the party" in story
    assert "(rocks)" not in story


async def test_the_websocket_gives_a_transcript_up_to_its_limit(ann):
    socket = await ann.socket()
    await socket.say("get", id="t", path="transcript", query={})
    assert (await socket.until("result"))["body"] == {"text": await transcript(ann)}
    for _ in range(20):
        await ann.send("post.write", text='"' * 6000)
    await socket.say("get", id="t", path="transcript", query={"format": "html"})
    assert (await socket.until("error"))["code"] == "over_limit"


@pytest.mark.parametrize("path", ["transcript", "luck"])
async def test_a_bad_range_is_refused(ann, path):
    for query, status in (({"first": 9}, "not_found"), ({"first": 2, "last": 1}, "malformed")):
        assert (await ann.call("GET", path, params=query))[1]["code"] == status


async def test_luck_counts_the_dice_that_its_reader_may_see(referee, ann):
    await ann.send("dice.roll", expression="2d8")
    seen = await ann.send("dice.roll", expression="3d8")
    await ann.send("dice.roll", expression="4d8", visibility="blind")
    for seat, dice in ((ann, 3), (referee, 7)):
        (tally,) = (await seat.get("luck", first=seen["seq"]))["tallies"]
        assert (tally["name"], tally["dice"]) == ("Ann", dice)


async def test_past_entries_are_narrated_in_their_latest_wording(ann):
    seq = (await ann.send("post.write", text="I open the west door [[1d6]]"))["seq"]
    for door in ("north", "east"):
        await ann.send("post.edit", post=seq, text=f"I open the {door} door [[1d6]]")
    listed = (await ann.get("entries", after=seq - 1, narrate="true"))["entries"]
    (frame,) = (await ann.get("replay", after=seq - 1, limit=1))["frames"]
    (found,) = (await ann.get("search", text="open door"))["entries"]
    for entry in (listed[0], frame["entry"], found):
        assert "(edited):\n> I open the east door (1d6)\n" in entry["text"]
        assert "west" in events(entry, "post.written")[0]["text"]
    assert all("\n" not in edit["text"] and "open" not in edit["text"] for edit in listed[1:])
    assert listed[-1]["text"].endswith("“west” is now “east”.")


@pytest.mark.parametrize("format", ["markdown", "bbcode", "html"])
async def test_a_transcript_tells_of_an_edit_only_if_it_lacks_the_post(ann, format):
    seq = (await ann.send("post.write", text="I open the west door"))["seq"]
    await ann.send("post.edit", post=seq, text="I open the east door")
    assert "edits their post" not in await transcript(ann, format=format, first=seq)
    assert "edits their post" in await transcript(ann, format=format, first=seq + 1)
