import pytest

from tests.support.server import Seat


@pytest.fixture
async def table(http, server):
    """Entry 5 starts a fight, 6 is a miss that 7 corrects, and 9 is the orc's blow."""
    referee = await Seat.found(http, server, options={"table_dice": True})
    ann = await referee.invite("Ann")
    await referee.send("session.open", title="Tolls")
    hero = {"race": "dwarf", "culture": "barbarian", "code": "x", "orders": "none"}
    await ann.send("character.create", name="Osk", faces=[3, 3, 3], **hero)
    await referee.send("fight.start", monsters=["orc"], started_by="party", faces=[6, 6, 1])
    await ann.send("combat.attack", faces=[3], if_asked=["attack: keep"])
    await referee.send(
        "roll.correct", entry=6, by=1, reason="higher ground", faces=[2], if_asked=["damage: keep"]
    )
    await ann.send("choice.make", option="done")
    await referee.send("combat.attack", who="orc", faces=[6, 4])
    await ann.send("post.write", text="That’s my CAFÉ table!")
    await referee.send("post.write", text="The café is a mimic.", to=[])
    await referee.send("fight.end", outcome="truce")
    return referee, ann


async def test_chapters_span_their_entries(table):
    found = (await table[1].get("chapters"))["chapters"]
    assert [(c["kind"], c["title"], c["first"], c["last"], c["outcome"]) for c in found] == [
        ("session", "Tolls", 3, None, None),
        ("fight", "The orc fight", 5, 12, "truce"),
    ]


async def test_a_replay_gives_changes_and_sheets_and_a_referee_can_watch_as_a_player(table):
    referee, ann = table
    socket = await referee.socket()
    await socket.say("get", id=1, path="replay", query={"after": 6, "limit": 4})
    frames = (await socket.until("result"))["body"]["frames"]
    changes = [[(c["name"], c["before"], c["after"]) for c in each["changes"]] for each in frames]
    assert changes == [[("Orc", 6, 4)], [], [("Osk", 9, 5)], []]
    assert frames[2]["party"]["characters"][0]["numbers"]["hp"] == 5 and frames[3]["party"] is None
    seen = await ann.get("replay", after=6)
    assert seen == await referee.get("replay", after=6, **{"as": "Ann"})
    assert seen["frames"][0]["changes"] == []
    assert (await ann.call("GET", "replay?as=m1"))[0] == 403


async def test_search_finds_words_as_typed_and_nothing_sealed(table):
    referee, ann = table

    async def seqs(seat, **query):
        return [entry["seq"] for entry in (await seat.get("search", **query))["entries"]]

    assert await seqs(referee, text="cafe") == [11, 10]
    assert await seqs(ann, text="cafe") == await seqs(ann, text="table that's") == [10]
    assert await seqs(ann, text="mimic") == []
    assert await seqs(ann, who="osk", type="dice") == [9, 7, 6, 5, 4]
    page = await referee.get("search", text="café", limit=1)
    assert await seqs(referee, text="café", before=page["before"]) == [10]
    abroad = await ann.send("post.write", text="Die STRAẞE,\n“Ёлка” и д’Арк")
    for text in ("strasse", "елка", 'д\'арк "ёлка"'):
        assert await seqs(ann, text=text) == [abroad["seq"]]
    assert await seqs(ann, text="ёлки") == []


async def test_why_lists_what_made_a_number_and_only_for_those_who_see_it(table):
    referee, ann = table
    why = await ann.get("why", who="osk", number="hit points")
    assert [(c["seq"], c["by"], c["value"]) for c in why["causes"]] == [(4, 9, 9), (9, -4, 5)]
    assert [c["value"] for c in (await ann.get("why", who="osk", number="ap"))["causes"]] == [3]
    assert [c["value"] for c in (await referee.get("why", who="orc", at=9))["causes"]] == [6, 4]
    assert (await ann.call("GET", "why?who=orc&at=9"))[0] == 404


async def test_a_proof_has_later_corrections_and_an_audit_takes_a_kept_head(table):
    _, ann = table
    proof = await ann.get("proof", entry=6)
    assert "by hand" in proof["rolls"][0]["basis"] and "higher ground" in proof["later"][0]["text"]
    last = (await ann.log())[-1]
    assert (await ann.get("audit", head=f"12:{last['hash']}"))["verdict"] == "sound"
    assert (await ann.get("audit", head=f"11:{last['hash']}"))["bad_entry"] == 11
