"""Pushed, revised and shared passages are what each reader would be told afresh."""

import asyncio
import random

import pytest
from msgspec import json, to_builtins
from yarl import URL

from domain.log.entry import decode_entry, replay
from domain.log.record import Record
from domain.model.state import State
from domain.model.table import LURKER
from projections.history.threads import Selection
from projections.narration.posts import edits_in
from projections.narration.story import passage
from tests.bench.moves import next_move
from tests.support.server import Seat, command

HERO = {"culture": "barbarian", "occupation": "fighting_man", "code": "x"}
PRICES = "- **Rope** (50 ft): 1 gp\n" * 400


class Log:
    """The oracle, which shares and keeps nothing."""

    def __init__(self):
        self.records, self.states = {}, {0: State()}

    @property
    def now(self):
        return self.states[len(self.records)]

    async def read_on(self, referee):
        for each in (await referee.get("entries", after=self.now.seq))["entries"]:
            data = json.encode(each)
            self.states[each["seq"]] = replay(self.now, [decode_entry(data)], self.states)
            self.records[each["seq"]] = Record.read(data)

    def told(self, member, selection):
        table = self.now.table
        reader = table.members.get(member, LURKER)
        edits = [e for each in self.records.values() for e in edits_in(each, reader, table)]
        found = (
            passage(before, record, reader, table, mine, earlier=False)
            for seq, record in self.records.items()
            for before, mine in [(self.states[seq - 1], [e for e in edits if e.post == seq])]
            if selection.holds(before, record, reader, table, self.records.get)
        )
        return [drawn(json.decode(json.encode(to_builtins(each)))) for each in found]


def drawn(told):
    """What a page draws, with no field that is empty."""

    def line(each):
        unused = ("who", "purpose", "modifiers", "total", "target", "result", "marker", "by_hand")
        left_out = (*unused, "turning_point") if each["kind"] == "roll" else ()
        kept = {name: value for name, value in each.items() if value and name not in left_out}
        return kept | {"success": each.get("success")}

    lines = [line(each) for each in told["lines"]]
    return told["seq"], told["at"], told["actor"], told.get("undone", False), lines


class Page:
    """One thread, kept up as the page keeps it."""

    def __init__(self, seat, thread):
        self.seat, self.thread, self.shown, self.seq, self.own = seat, thread, {}, 0, []

    async def connect(self):
        self.socket = await self.seat.dial(passages=True, after=self.seq)

    async def up_to(self, head):
        while self.seq < head:
            frame = await self.socket.until("passages")
            self.own += frame.get("own", [])
            for each in frame["passages"]:
                assert each["seq"] == self.seq + 1
                self.seq += 1
                if self.thread in each.get("threads", ["story"]):
                    self.shown[self.seq] = each
                for first, last in each.get("revises", ()):
                    await self.revise(first, last)

    async def revise(self, first, last):
        query = {"after": first - 1, "before": last + 1, "limit": 200, "earlier": "false"}
        page = await self.seat.get("story", thread=self.thread, **query)
        self.shown = {seq: each for seq, each in self.shown.items() if not first <= seq <= last}
        self.shown |= {each["seq"]: each for each in page["passages"]}


def some_command(chance, log, players):
    head, by = log.now.seq, chance.choice(["m1", *players])
    posts = [seq for seq, each in log.records.items() if b'"post.written"' in each.data] or [1]
    post, any_entry = chance.choice(posts), chance.randint(max(1, head - 15), head)
    author, veil = log.records[post].sent_by[0], chance.choice(["public", "private", "blind"])
    write = {"type": "post.write", "text": f"Post {head} [[d6]]", "visibility": veil}
    scene = {"type": "scene.set", "name": "Crypt", "private": chance.random() < 0.7}
    return chance.choice(
        [
            *[next_move(log.now, "2 goblins")] * 8,
            (by, write),
            (by, write | {"voice": "out_of_character"}),
            (by, write | {"to": [chance.choice([*players, "Sam"])], "voice": "out_of_character"}),
            ("m1", write | {"options": ["Left", "Right"]}),
            (by, {"type": "vote.cast", "option": "Left"}),
            (author, {"type": "post.edit", "post": post, "text": f"Edit {head} ||[[d6]]||"}),
            (author, {"type": "post.edit", "post": post, "text": f"Edit {head}"}),
            (author, {"type": "post.retract", "post": post}),
            ("m1", {"type": "roll.reveal", "entry": post}),
            ("m1", {"type": "game.rewind", "to": any_entry}),
            ("m1", {"type": "secrets.open", "first": post, "last": post, "whispers": True}),
            ("m1", {"type": "secrets.open", "first": any_entry, "last": head}),
            ("m1", scene | {"members": chance.sample(players, chance.randint(0, 1))}),
        ]
    )


@pytest.mark.parametrize("seed", [1])
async def test_random_play_reads_as_a_fresh_telling_for_every_reader(referee, seed):
    chance, log = random.Random(seed), Log()
    players = [await referee.invite(name) for name in ("Ann", "Bo")]
    watchers = [await referee.invite(name, "spectator") for name in ("Sam", "Tam")]
    link = (await referee.call("POST", "public-address"))[1]["link"]
    token = URL(f"?{URL(link).fragment}").query["token"]
    lurker = Seat(referee.http, referee.url, referee.campaign, LURKER.id, token)
    seats = {each.member: each for each in (referee, *players, *watchers, lurker)}
    pages = [Page(seat, thread) for seat in seats.values() for thread in ("story", "talk")]
    await asyncio.gather(*(each.connect() for each in pages))
    await log.read_on(referee)
    for step in range(1, 91):
        member, sent = some_command(chance, log, [each.member for each in players])
        await seats[member].call("POST", "commands", json=command(**sent))
        await log.read_on(referee)
        if step % 5 == 0:  # It loses whatever it has yet to read, and catches up.
            page = chance.choice(pages)
            await page.socket.ws.close()
            await page.connect()
        if step % 15 == 0:
            await asyncio.gather(*(each.up_to(log.now.seq) for each in pages))
        for page in pages if step % 45 == 0 else ():
            fresh = log.told(page.seat.member, Selection((page.thread,)))
            assert [drawn(page.shown[seq]) for seq in sorted(page.shown)] == fresh
            query = {"thread": page.thread, "limit": 200, "earlier": "false"}
            for read in (
                await page.seat.get("story", **query),
                await referee.get("story", **query, **{"as": page.seat.member})
                if page.seat is not lurker
                else await lurker.get("story", **query),
            ):
                assert list(map(drawn, read["passages"])) == fresh
    for page in pages:
        mine = [
            (n, r.sent_by[1]) for n, r in log.records.items() if r.sent_by[0] == page.seat.member
        ]
        assert [(each["seq"], each["id"]) for each in page.own] == mine
        await page.socket.ws.close()


async def test_a_revision_names_only_what_reads_otherwise(referee):
    ann = await referee.invite("Ann")
    socket = await ann.socket(passages=True, after=2)

    async def revises(type, **fields):
        await referee.send(type, **fields)
        return (await socket.until("passages"))["passages"][0].get("revises")

    assert await revises("post.write", text="Hm [[d6]]", visibility="blind") is None
    assert await revises("roll.reveal", entry=3) is None
    assert await revises("post.edit", post=3, text="Ha [[d6]]") == [[3, 3]]
    assert await revises("post.retract", post=3) == [[3, 3], [5, 5]]
    assert await revises("dice.roll", expression="d6") is None
    assert await revises("game.rewind", to=6) == [[7, 7]]


async def test_opening_an_edit_revises_the_post_that_was_opened_before(referee):
    ann = await referee.invite("Ann")
    await referee.send("post.write", text="The butler", to=[])
    await referee.send("post.edit", post=3, text="The cook")
    await referee.send("secrets.open", first=3, last=3, whispers=True)
    socket = await ann.socket(passages=True, after=5)
    await referee.send("secrets.open", first=4, last=4, whispers=True)
    assert (await socket.until("passages"))["passages"][0]["revises"] == [[3, 5]]
    assert "cook" in str(await ann.get("story", after=2, limit=1))


@pytest.mark.parametrize("wish", ["passages", "narrate"])
async def test_what_is_known_in_a_private_scene_does_not_word_news_for_others(referee, wish):
    ann, bo = [await referee.invite(name) for name in ("Ann", "Bo")]
    await ann.send("character.create", name="Mara", **HERO)
    await referee.send("scene.set", name="Crypt", members=["Ann"])
    start = await referee.send("fight.start", monsters=["ghoul"], party=["Mara"])
    # Ann hears first, so hers is the telling that would be shared.
    sockets = [await each.socket(after=start["seq"], **{wish: True}) for each in (ann, bo)]
    await referee.send("post.write", text="A howl", who="Ghoul", scene="all")
    op = "passages" if wish == "passages" else "entries"
    assert ["Ghoul" in str(await each.until(op)) for each in sockets] == [True, False]


async def test_an_edit_stays_in_its_posts_thread_whatever_its_words(referee):
    post = await referee.send("post.write", text="Hm", voice="out_of_character")
    socket = await referee.socket(passages=True, after=post["seq"])
    await referee.send("post.edit", post=post["seq"], text="post.written")
    assert (await socket.until("passages"))["passages"][0]["threads"] == ["talk"]


async def test_a_member_whose_role_changes_shares_nothing_with_those_they_left(referee):
    cy = await referee.invite("Cy", "referee")
    socket = await cy.socket(passages=True)
    await referee.send("post.write", text="The butler", to=[])
    assert "butler" in str(await socket.until("passages"))
    await referee.send("member.role", member="Cy", role="player")
    await referee.send("post.write", text="The cook", to=[])
    assert "butler" in str(await referee.get("story"))
    assert "butler" not in str(await cy.get("story"))
    assert "cook" not in str([await socket.until("passages") for _ in range(2)])


async def test_a_long_post_comes_whole_and_in_order_by_every_way(referee):
    pushed, narrated = await referee.socket(passages=True), await referee.socket(narrate=True)
    long = await narrated.send("post.write", text=f"{PRICES}[[d6]]")
    await narrated.send("post.write", text="Short")
    await referee.send("post.edit", post=long["seq"], text=f"{PRICES}Dearer [[d6]]")
    assert long["text"].count("Rope") == 400
    await narrated.up_to(4)
    assert [each["seq"] for each in narrated.entries] == [1, 2, 3, 4]
    while (frame := await pushed.until("passages"))["passages"][-1]["seq"] < 4:
        assert "Rope" not in str(frame) or str(frame).count("<strong>Rope") == 400
    whole, latest = [
        (await referee.get("story", after=1, limit=1, earlier=earlier))["passages"][0]["lines"][0]
        for earlier in ("true", "false")
    ]
    assert whole["earlier"][0]["html"].count("<strong>Rope") == 400
    assert latest == whole | {"earlier": []}
    assert "Dearer" in (await referee.get("replay", after=1))["frames"][0]["entry"]["text"]


async def test_passages_cannot_be_filtered(referee):
    socket = await referee.dial(passages=True, types=["dice"])
    assert "Leave out" in (await socket.receive())["detail"]
