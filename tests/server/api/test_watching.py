"""Whatever is skipped, shared or patched equals a view drawn afresh, for every reader."""

import json
from contextlib import suppress
from random import Random

import pytest
from msgspec import json as encoding

from domain.catalogue.deciding import rules_of
from domain.log.entry import decode_entry, replay
from domain.log.record import Record, canonical
from domain.model.state import State
from hardtack_rules.testing.random_play import any_action, command_from
from projections.views.marks import marks
from projections.views.named import MARKS, TEXTS, VIEWS, render
from tests.bench.moves import next_move
from tests.support.patches import patch
from tests.support.server import Seat

LIGHT = [name for name in VIEWS if name not in ("actions", "declarable", "commands", "traits")]
ENDS_A_SEAT = ("tokens.", "member.", "address.", "role.")


class Follower:
    def __init__(self, seat, socket, names):
        self.seat, self.socket, self.names, self.views = seat, socket, names, {}

    @classmethod
    async def of(cls, seat, names, **wishes):
        return cls(seat, await seat.socket(views=names, **wishes), names)

    async def take_one(self):
        frame = await self.socket.receive()
        assert frame["op"] != "error", frame
        if frame["op"] == "view":
            self.views[frame["name"]] = frame["view"] | {"seq": 0}
        for name, changes in frame["views"].items() if frame["op"] == "patch" else ():
            assert changes
            patch(self.views[name], changes)
        return frame

    async def settle_on(self, wanted):
        with suppress(TimeoutError):
            while self.views != wanted:
                await self.take_one()
        assert self.views == wanted


class Mirror:
    """The campaign folded from the referee's log, with nothing of the server's in between."""

    def __init__(self, referee):
        self.referee, self.records, self.states = referee, [], {0: State()}
        self.state, self.filed = State(), []

    @property
    def rules(self):
        return rules_of(self.state.table)

    def member(self, id):
        return self.state.table.members[id]

    async def catch_up(self):
        for entry in (await self.referee.get("entries", after=self.state.seq))["entries"]:
            self.records.append(record := Record.read(canonical(entry)))
            self.filed.append(marks(record.data))
            self.state = replay(self.state, [decode_entry(record.data)], self.states)
            self.states[self.state.seq] = self.state

    def fresh(self, name, id):
        reader, table = self.member(id), self.state.table
        texts = TEXTS[name](table, reader) if name in TEXTS else ()
        pairs = zip(self.records, self.filed, strict=True)
        records = [each for each, filed in pairs if MARKS.get(name) in filed or each.seq in texts]
        entries = [decode_entry(each.shown_to(reader, table)) for each in records]
        return json.loads(encoding.encode(render(name, self.state, reader, entries))) | {"seq": 0}


def upsets(mirror, ann, bo):
    """What random play seldom comes to, and what most tries a kept view."""
    while True:
        name = mirror.rules.gear.coin or "wealth"
        coin = {"type": "number.set", "who": "party", "number": name, "reason": "Found"}
        yield coin | {"by": 1}
        yield {"type": "scene.set", "name": "Crypt", "members": [ann], "private": True}
        yield coin | {"by": 2}
        yield {"type": "member.role", "member": bo, "role": "referee"}
        yield {
            "type": "page.write",
            "title": f"Lore {mirror.state.seq}",
            "text": "Old.",
            "to": [ann],
        }
        yield {"type": "member.role", "member": bo, "role": "player"}
        yield {"type": "scene.set", "name": "Crypt", "members": []}
        yield {"type": "secrets.open", "first": 1, "whispers": True, "notes": True}
        yield {"type": "post.write", "text": "@Ann?", "awaits": ["all"], "options": ["Go", "Stay"]}
        yield {"type": "game.rewind", "to": mirror.state.seq - 5}


@pytest.mark.parametrize("ruleset", ["desperate", "pilgrim"])
async def test_followed_views_equal_fresh_ones_through_random_play(http, server, ruleset):
    referee = await Seat.found(http, server, ruleset)
    ann, bo, cy = [await referee.invite(name) for name in ("Ann", "Bo", "Cy")]
    seats = {each.member: each for each in (referee, ann, bo, cy)}
    followers = [await Follower.of(each, LIGHT, patches=True) for each in seats.values()]
    followers += [
        await Follower.of(await referee.invite("Di", "spectator"), list(VIEWS), patches=True),
        await Follower.of(ann, ["party", "combat", "wealth", "waiting", "actions"]),
    ]
    mirror, chance, done = Mirror(referee), Random(ruleset), set()
    await mirror.catch_up()
    rare = upsets(mirror, ann.member, bo.member)
    for step in range(100):
        member = chance.choice(list(seats))
        if step > 15 and step % 4 == 0:
            member, command = referee.member, next(rare)
        elif step < 15 or step % 2:
            with suppress(StopIteration):
                member, command = next_move(mirror.state, "2 goblins")
        elif action := any_action(mirror, member, chance, lambda t: not t.startswith(ENDS_A_SEAT)):
            command = command_from(action, chance)
        status, _ = await seats[member].call("POST", "commands", json=command | {"id": f"c{step}"})
        done |= {command["type"]} if status == 200 else set()
        await mirror.catch_up()
        for each in followers:
            await each.settle_on({n: mirror.fresh(n, each.seat.member) for n in each.names})
    assert {"combat.attack", "scene.set", "game.rewind", "member.role", "number.set"} <= done


async def test_a_view_can_be_followed_for_a_while(referee):
    follower = await Follower.of(referee, ["campaign"], patches=True)
    await follower.take_one()
    await follower.socket.say("watch", views=["campaign", "pages"])
    assert (await follower.take_one())["name"] == "pages"

    await follower.socket.say("watch", views=["turn"])
    assert (await follower.take_one())["name"] == "turn"
    await referee.invite("Ann")
    await referee.send("page.write", title="Lore", text="Old.")
    await referee.send("post.write", text="Well?", awaits=["all"])
    assert list((await follower.socket.until("patch"))["views"]) == ["turn"]

    await follower.socket.say("watch", views=["tern"])
    assert "There is no view “tern”" in (await follower.socket.until("error"))["detail"]


async def test_a_blow_is_patched_in_a_few_bytes_however_large_the_party(referee):
    offers = (await referee.view("actions"))["actions"]
    hero = next(each["example"] for each in offers if each["type"] == "character.create")
    del hero["type"]
    for number in range(12):
        await referee.send("character.create", **hero | {"name": f"Hero {number}"})
    follower = await Follower.of(referee, ["party"], patches=True)
    whole = await follower.take_one()
    await referee.send("number.set", who="Hero 7", number="hp", by=-1, reason="A fall")
    sent = await follower.socket.until("patch")
    assert len(json.dumps(sent)) < 400 < 15_000 < len(json.dumps(whole))
