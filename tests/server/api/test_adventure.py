"""A whole adventure over real websockets, with the server killed in the middle of it."""

import json

from msgspec import to_builtins

from domain.log.entry import decode_entry, replay
from domain.model.state import State
from projections.views.named import VIEWS, render
from tests.support.server import Seat, events
from tests.support.verify import assert_chained, assert_fair

HEROES = {
    "Mara": {"occupation": "fighting_man", "faces": [4, 4, 4]},
    "Osk": {"race": "dwarf", "faces": [3, 3, 3]},
    "Pim": {"race": "halfling", "faces": [3, 3]},
    "Ysolde": {"occupation": "magic_user", "magic": ["control", "alteration"], "faces": [5]},
}


async def test_an_adventure_survives_a_kill_with_a_reroll_pending(http, own_server):
    referee = await Seat.found(http, own_server, options={"table_dice": True})
    seats = {name: await referee.invite(f"{name}'s player") for name in HEROES}
    ref, sockets = await referee.socket(), {n: await s.socket() for n, s in seats.items()}
    await ref.send("session.open")
    await ref.send("adventure.open", title="The Toll Tower")
    for name, hero in HEROES.items():
        await sockets[name].send(
            "character.create", name=name, culture="barbarian", code="x", orders="none", **hero
        )
    await ref.send("fight.start", monsters=["orc"], started_by="party", faces=[5, 6, 1])
    await sockets["Pim"].send("combat.attack", target="orc", faces=[5, 2])
    await sockets["Pim"].send("choice.make", option="keep")
    missed = await sockets["Mara"].send("combat.attack", target="orc", faces=[2])
    assert events(missed, "choice.offered")

    own_server.kill()
    own_server.start()
    ref = await referee.socket()
    mara = await seats["Mara"].socket(after=missed["seq"], hash=missed["hash"])
    (wait,) = [each for each in (await mara.view("waiting"))["waiting"] if each["mine"]]
    await mara.send("choice.make", choice=wait["choice"], option="reroll", faces=[4, 6])
    won = await mara.send("choice.make", option="keep")
    assert events(won, "fight.ended")[0]["outcome"] == "victory"

    await ref.send("adventure.close", faces=[5, 4, 2, 3, 1, 1, 1])
    await mara.send("purchase.make", thing="mule", tier=1, faces=[5])
    await mara.send("dice.roll", expression="4d6kh3")
    sheet = (await mara.view("party"))["characters"][0]
    want = {"max_hp": 15, "ap": 2, "wealth": 3, "as_fighting_man": 1}
    assert sheet["numbers"].items() >= want.items()
    assert [item["name"] for item in sheet["items"]] == ["mule"]
    ledger = (await mara.view("wealth"))["ledger"]
    assert [line["by"] for line in ledger if line["name"] == "Mara"][-2:] == [4, -1]

    with own_server.redis() as redis:
        stream = redis.xrange(f"hardtack:{{{referee.campaign}}}:log")
    stored = [fields[b"entry"] for _, fields in stream]
    assert_chained([json.loads(each) for each in stored])
    assert assert_fair([json.loads(each) for each in stored]) == 4
    entries = [decode_entry(each) for each in stored]
    rebuilt = replay(State(), entries)
    for name in VIEWS:
        view = render(name, rebuilt, rebuilt.table.members[referee.member], entries)
        assert await ref.view(name) == json.loads(json.dumps(to_builtins(view)))
    before = await ref.view("party", at=missed["seq"])
    assert before["characters"][0]["numbers"].items() >= {"max_hp": 12, "ap": 3}.items()
