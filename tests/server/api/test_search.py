"""A search finds what its reader is shown now, whatever its index held before."""

import asyncio
import random
import re
from contextlib import aclosing

import pytest

import hardtack
from hardtack_cli.commands.exports import Export, opened
from tests.bench.long_log import imported
from tests.bench.moves import next_move, write_export
from tests.support.receivers import eventually
from tests.support.server import Seat, as_host

HERO = {"culture": "barbarian", "occupation": "fighting_man", "code": "x"}


@pytest.fixture
async def ann(referee):
    ann = await referee.invite("Ann")
    await ann.send("character.create", name="Mara", **HERO)
    return ann


async def seqs(seat, **query):
    return [entry["seq"] for entry in (await seat.get("search", limit=100, **query))["entries"]]


async def excerpts(seat, text):
    """Of the latest hit, with each match in braces."""
    hit, *_ = (await seat.get("search", text=text))["hits"]
    return [
        "".join(f"{{{part['text']}}}" if part["match"] else part["text"] for part in each["parts"])
        for each in hit["excerpts"]
    ]


async def post(seat, text, **fields):
    return (await seat.send("post.write", text=text, **fields))["seq"]


async def move_on(seat):
    """Past the end of a stretch of the index, which new entries alone will then not renew."""
    for _ in range(25):
        await post(seat, "On.")


async def test_every_sentence_on_the_screen_is_found(referee, ann):
    await referee.send("fight.start", monsters=["2 goblins"], started_by="party")
    await post(ann, "I duck [[1d20]].")
    death = await referee.send("damage.deal", targets=["Mara"], dice="99", reason="a rockfall")
    assert death["seq"] in await seqs(ann, text="Mara dies")
    (duck,) = (await ann.get("story", after=death["seq"] - 2, limit=1))["passages"][0]["lines"]
    assert await seqs(ann, text=f'"{duck["rolls"][0]["result"]}"') == [death["seq"] - 1]
    for passage in (await ann.get("story"))["passages"]:
        for line in passage["lines"]:
            said = line.get("heading") or line["text"]
            phrase = "“" + re.sub('["“”]', "", said) + "”"
            assert passage["seq"] in await seqs(ann, text=phrase), said


async def test_who_finds_their_posts_and_whatever_names_them(referee, ann):
    await referee.send("character.create", name="Annika", **HERO)
    spoken, aside = await post(ann, "Hm."), await post(ann, "Back soon.", voice="out_of_character")
    named, other = await post(referee, "Mara’s rope frays."), await post(referee, "Samara waits.")
    assert await seqs(ann, who="mara", type="post") == [named, spoken]
    assert await seqs(ann, who="Ann", type="post") == [aside, spoken]
    assert await seqs(ann, text="mara", type="post") == [other, named, spoken]


async def test_a_name_is_typed_without_its_strokes(referee):
    await referee.send("character.create", name="Łukasz", **HERO)
    granted = await referee.send("item.grant", name="rope", to="lukasz")
    assert granted["seq"] in await seqs(referee, who="lukasz")


async def test_a_hit_is_the_words_as_written_among_their_neighbours(ann):
    await post(ann, f"{'Far. ' * 100}The **Straße** to _Tromsø_ is <b>shut</b>. {'On. ' * 100}")
    heading, words = await excerpts(ann, '"strasse to tromso" shut')
    assert "Mara" in heading
    assert "Far. The {Straße to Tromsø} is <b>{shut}</b>. On." in words
    assert words.startswith("… Far.") and words.endswith("On. …") and len(words) < 200


@pytest.mark.parametrize(
    "spoiler", ["||the miller||", ">!the miller!<", "[spoiler]the miller[/spoiler]"]
)
async def test_context_leaves_a_spoiler_covered(ann, spoiler):
    await post(ann, f"It was {spoiler} all along.")
    assert (await excerpts(ann, "along"))[1] == "It was [spoiler] all {along}."
    assert (await excerpts(ann, "mill"))[1] == "It was {[spoiler]} all along."


async def test_a_roll_under_a_spoiler_stays_under_it(ann):
    await post(ann, "I peek ||[[1d20 for omens]]||")
    assert not any("omens" in each for each in await excerpts(ann, "omens"))


async def test_an_edit_is_found_at_its_post(ann):
    seq = await post(ann, "A crow.")
    await move_on(ann)
    assert await seqs(ann, text="crow") == [seq]
    edit = await ann.send("post.edit", post=seq, text="A raven.")
    assert (await seqs(ann, text="crow"), await seqs(ann, text="raven")) == ([], [seq])
    assert await seqs(ann, type="post.edited") == [edit["seq"]]


async def test_what_is_found_follows_what_may_be_seen(referee, ann):
    said, whispered = await post(ann, "A raven."), await post(referee, "A raven!", to=[])
    await move_on(ann)
    assert await seqs(ann, text="raven") == [said]
    await referee.send("member.role", member="Ann", role="referee")
    assert await seqs(ann, text="raven") == [whispered, said]
    await referee.send("member.role", member="Ann", role="player")
    await ann.send("post.retract", post=said)
    assert await seqs(ann, text="raven") == await seqs(referee, text="raven", **{"as": "Ann"}) == []
    await referee.send("secrets.open", last=whispered, whispers=True)
    assert await seqs(ann, text="raven") == [whispered]
    roll = await referee.send("dice.roll", expression="d6 for omens", visibility="blind")
    assert await seqs(ann, text="omens") == []
    revealed = await referee.send("roll.reveal", entry=roll["seq"])
    assert revealed["seq"] in await seqs(ann, text="omens")


async def test_an_outsider_cannot_tell_whether_a_secret_has_the_words(http, server):
    async def answers(word):
        referee = await Seat.found(http, server)
        ann, eve = await referee.invite("Ann"), await referee.invite("Eve")
        await post(ann, "A raven, in the open.")
        await referee.send("scene.set", name="crypt", members=["Ann"])
        await referee.send("note.write", text=word)
        await referee.send("dice.roll", expression=f"d6 for {word}", visibility="blind")
        await referee.send("content.define", monsters=[{"name": word, "hp": 3}])
        lurker = {"monster": word, "hidden": True}
        await referee.send("monsters.add", monsters=[lurker], bystanders=True)
        await post(ann, word, scene="crypt")
        await ann.send("post.edit", post=await post(ann, "Psst.", to=[]), text=word)
        await ann.send("post.retract", post=await post(ann, word, scene="all"))
        assert len(await seqs(referee, text=word)) >= 6
        await post(ann, "A raven, again.", scene="all")
        found = []
        for asker, eyes in ((eve, {}), (referee, {"as": "Eve"})):
            for query in ({"text": "raven"}, {"who": "raven"}, {"type": "note"}, {"who": "Ann"}):
                for limit in (1, 2, 20):
                    params = query | eyes | {"limit": limit}
                    status, body = await asker.call("GET", "search", params=params)
                    hits = [(each["seq"], each["excerpts"]) for each in body.get("hits", ())]
                    found.append((status, body.get("detail"), body.get("before"), hits))
        return found

    assert await answers("raven") == await answers("stoat")


QUERIES = (
    *({"text": text} for text in ("stoat", "screen", '"old raven"', "goblin dies")),
    *({"who": "Player 2"}, {"type": "dice"}, {"type": "sealed", "text": "e"}),
)


def meddling(chance, posts, head):
    """Anything that changes how an earlier entry reads. Some of it is refused."""
    text = " ".join(chance.sample(["old", "raven", "stoat", "Player 2", "[[d6]]"], 2))
    author, seq = chance.choice(posts)
    last, role = chance.randint(1, head), chance.choice(["referee", "player"])
    return chance.choice(
        [
            (chance.randrange(3), "post.write", {"text": text}),
            (chance.randrange(3), "post.write", {"text": text, "to": chance.sample(["m2"], 1)}),
            (1, "post.write", {"text": text, "to": []}),
            *[(author, "post.edit", {"post": seq, "text": text})] * 2,
            (0, "post.retract", {"post": seq}),
            (0, "secrets.open", {"first": max(1, seq - 3), "last": seq, "whispers": True}),
            (0, "secrets.open", {"first": max(1, last - 20), "last": last}),
            (0, "member.role", {"member": "m3", "role": role}),
            (0, "game.rewind", {"to": max(head - 30, 1)}),
        ]
    )


async def all_of(hits):
    async with aclosing(hits):
        return [hit.json async for hit in hits]


async def test_the_index_answers_as_a_fresh_read_does(http, server, tmp_path):
    """Play passes the end of a page, so posts in a finished stretch are changed from later ones."""
    path, chance, posts = tmp_path / "log.jsonl", random.Random(0), []
    write_export(path, 230)
    seats = [referee := await imported(http, server, path)]
    for member in ("m2", "m3"):
        _, made = await referee.call("POST", f"members/{member}/token")
        seats.append(Seat(http, server.url, referee.campaign, member, made["token"], made["link"]))
    for sender in (0, 1, 2) * 6:
        to = chance.choice([None, [], ["m2"]])
        posts.append((sender, await post(seats[sender], "An old raven", to=to)))
    for _ in range(20):
        sender, type, fields = meddling(chance, posts, await referee.head())
        status, entry = await seats[sender].attempt(type, **fields)
        if status == 200 and type == "post.write":
            posts.append((sender, entry["seq"]))
        path.write_bytes(await referee.export())
        for seat in seats:
            async with hardtack.connect(seat.link) as campaign:
                with opened(path) as archive:
                    fresh = Export(archive, path, seat.member)
                    for query in ({"text": "raven"}, chance.choice(QUERIES)):
                        indexed = await all_of(campaign.past().search(**query))
                        assert indexed == await all_of(fresh.search(**query)), query
    assert await referee.head() > 260 and await seqs(referee, text="raven")


async def test_a_long_campaign_of_posts_is_indexed_for_all_before_anyone_searches(
    http, server, tmp_path
):
    def chatter(state, foes):
        if state.seq < 20:
            return next_move(state, foes)
        return "m2", {"type": "post.write", "text": f"Raven {state.seq}."}

    write_export(path := tmp_path / "log.jsonl", 240, play=chatter)
    referee = await imported(http, server, path)
    await move_on(referee)
    redis, key = server.redis(), f"hardtack:{{{referee.campaign}}}:search"
    made = await eventually(lambda: asyncio.to_thread(redis.hget, key, "0::rows"))
    redis.hset(key, "0::rows", made[:32] + b"not to be opened for a word that it lacks")
    for eyes in ({}, {"as": "m2"}, {"as": "m3"}):
        assert await seqs(referee, text="stoat", **eyes) == []
    redis.hset(key, "0::rows", made)
    assert await seqs(referee, text='"raven 99"', **{"as": "m3"}) == [100]


async def test_no_sealed_word_is_in_what_an_outsiders_search_opens(server, referee, ann):
    eve = await referee.invite("Eve")
    await post(referee, "A stoat.", to=["Ann"])
    assert await seqs(eve, text="stoat") == []
    stored = server.redis().hgetall(f"hardtack:{{{referee.campaign}}}:search")
    holders = {
        name.split(b":")[1].decode()
        for name, value in stored.items()
        if b" stoat " in b" %s " % value[32:]
    }
    assert holders - {"m1"} == {"*", ann.member}


async def test_the_index_is_made_by_a_search_and_goes_with_its_campaign(http, server, referee):
    redis, key = server.redis(), f"hardtack:{{{referee.campaign}}}:search"
    seq = await post(referee, "A raven.")
    _, backup = await as_host(http, server, "GET", f"backup?campaign={referee.campaign}")
    assert not redis.exists(key)
    await referee.send("post.edit", post=seq, text="A stoat.")
    assert await seqs(referee, text="stoat") == [seq] and redis.ttl(key) > 0
    assert (await as_host(http, server, "POST", "restores?replace=true", backup))[0] == 201
    assert (await seqs(referee, text="stoat"), await seqs(referee, text="raven")) == ([], [seq])
    redis.hset(key, mapping=dict.fromkeys(redis.hkeys(key), "made by other code"))
    assert await seqs(referee, text="raven") == [seq]
    assert (await as_host(http, server, "DELETE", f"campaigns/{referee.campaign}"))[0] == 204
    assert not redis.exists(key)
