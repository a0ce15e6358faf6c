import json

import pytest

from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game
from hardtack_rules.testing.random_play import assert_replays
from tests.support.parties import gathered


def names(creature):
    return [each.name for each in creature.items]


def lying(game, reader="ann", place="ground"):
    return [each["name"] for each in game.view("wealth", reader)["stores"].get(place, ())]


def slay(game, who):
    game.send("status.set", who=who, status="dead", reason="a blow")


@pytest.fixture
def game():
    return gathered("freeform")


def fight(game, monsters="2 goblins", **more):
    """It goes on until the party is to act."""
    game.send("fight.start", monsters=[monsters], surprise="party", **more)


@pytest.mark.parametrize("ruleset", GAMES)
def test_what_a_dead_character_carried_is_taken_whole(ruleset):
    game = gathered(ruleset)
    idol = {"tags": ["jade"], "uses": 2, "note": "cold", "slots": 0, "secret": "it watches"}
    game.send("item.grant", name="idol", to="Osk", **idol)
    item = game["Osk"].items[-1]
    slay(game, "Osk")
    assert "Osk leaves" in game.text("ann")
    (body,) = game.view("wealth", "ann")["bodies"]
    assert "idol" in [each["name"] for each in body["items"]]
    game.send("item.take", "ann", item="idol")
    assert game.text("ann") == "Mara takes an idol from Osk."
    assert item in game["Mara"].items
    assert "it watches" in json.dumps(game.view("party")["characters"][0])
    assert "it watches" not in json.dumps(game.view("party", "ann"))
    game.send("item.grant", name="crown", to="stash")
    assert lying(game, place="party") == ["crown"]


def test_one_who_is_raised_has_what_was_not_taken(game):
    for name in ("idol", "rope"):
        game.send("item.grant", name=name, to="Osk")
    slay(game, "Osk")
    game.send("item.take", "ann", item="idol")
    game.send("status.set", who="Osk", status="alive", reason="a miracle")
    assert names(game["Osk"]) == ["rope"]
    assert game.refused("item.take", "ann", item="rope").code == "not_found"


@pytest.mark.parametrize(
    ("ruleset", "modules"), [("freeform", ()), ("murdersoup", ("rough_encumbrance",))]
)
def test_only_a_referee_moves_what_the_retired_have(ruleset, modules):
    game = gathered(ruleset, modules)
    game.send("item.grant", name="idol", to="Osk", count=3, slots=0)
    game.send("character.retire", "bob", who="Osk")
    assert game.refused("item.take", "ann", item="idol", from_="Osk").fields == ("from",)
    game.send("item.give", item="idol", who="Osk", to="Mara")
    game.send("item.give", item="idol", who="Osk", to="stash")
    game.send("item.take", item="idol", who="Pim", from_="Osk")
    game.send("item.give", item="idol", who="Pim", to="Osk")
    assert "idol" in names(game["Mara"])
    assert "idol" in names(game["Osk"])
    assert lying(game, place="party") == ["idol"]


def test_a_slain_monster_is_looted_in_its_fight_and_after_it(game):
    fight(game)
    game.send("item.grant", name="dagger", to="Goblin 1, Goblin 2")
    game.send("item.grant", name="key", to="Goblin 1", secret="opens the vault")
    slay(game, "Goblin 1")
    assert game.text("ann").endswith("Goblin 1 leaves a dagger and a key.")
    game.send("item.take", "bob", item="dagger")
    assert game.refused("item.take", "bob", item="key").code == "not_your_turn"
    slay(game, "Goblin 2")
    assert game.text("ann").endswith("Left to take: a key and a dagger.")
    assert not game.state.game.combat.monsters
    game.send("item.take", "ann", item="all", from_="gob 1")
    assert names(game["Mara"]) == ["key"]
    assert "opens the vault" in json.dumps(game.view("party")["characters"][0])
    game.send("item.take", "bob", item="everything")
    assert [(each.name, each.count) for each in game["Osk"].items] == [("dagger", 2)]
    assert_replays(game)


@pytest.mark.parametrize(
    ("outcome", "side", "left"),
    [
        ("victory", None, ["club", "net"]),
        ("surrender", "foes", ["club", "net"]),
        ("flight", "foes", ["net"]),
        ("flight", "party", []),
        ("surrender", "party", []),
        ("truce", None, []),
    ],
)
def test_the_defeated_leave_their_gear_and_those_who_flee_do_not(game, outcome, side, left):
    fight(game)
    game.send("item.grant", name="club", to="Goblin 1")
    game.send("item.grant", name="net", to="Goblin 2")
    game.send("condition.set", who="Goblin 2", condition="asleep", reason="a spell")
    game.send("fight.end", outcome=outcome, side=side)
    assert lying(game) == left


@pytest.mark.parametrize(("how", "left"), [("surrender", ["club"]), ("flee", [])])
def test_one_foe_gives_way(game, how, left):
    game.send("fight.start", monsters=["2 goblins"], surprise="foes")
    game.send("item.grant", name="club", to="Goblin 1")
    game.send(f"combat.{how}", who="Goblin 1")
    assert lying(game) == left


def test_a_lurkers_gear_is_known_only_once_it_is_seen_dead(game):
    fight(game, "ogre")
    game.send("monsters.add", monsters=["hidden ghoul", "hidden rat"])
    game.send("item.grant", name="ring", to="ghoul")
    game.send("item.grant", name="pearl", to="rat")
    slay(game, "rat")
    game.send("monster.reveal", who="ghoul")
    assert "ring" not in json.dumps(game.view("combat", "ann")["fights"]).replace("ring_", "")
    assert game.refused("item.take", "ann", item="pearl").code == "not_found"
    slay(game, "ghoul")
    game.send("item.take", "ann", item="ring")
    game.send("fight.end", outcome="victory")
    assert not any(b"pearl" in game.shown("ann", n + 1) for n in range(game.state.seq))
    assert_replays(game)


def test_coin_is_loot_and_no_purse_outlives_its_monster():
    game = gathered("murdersoup")
    game.send("number.set", who="party", number="gold", value=10, reason="wages")
    monster = next(iter(game.rules.content.bestiary))
    game.send("monsters.add", monsters=[f"2 {monster}"])
    one, other = game.state.game.combat.monsters
    game.send("coin.grant", amount=25, to=[one, other])
    slay(game, [one, "Osk"])
    game.send("combatant.remove", who=one)
    assert "Left to take: 25 gold" in game.text("ann")
    game.send("combatant.remove", who=other)
    assert not game.state.game.wealth.purses.keys() & {one, other}
    game.send("item.take", "ann", item="gold", count=4, from_="Osk")
    assert game.text("ann") == "Mara takes 4 gold from Osk."
    game.send("item.take", "ann", item="gold", count=1, exactly=True, from_="Osk")
    assert game.text("ann") == "Mara takes 1 gold from Osk."
    game.send("item.take", "ann", item="coins")
    assert (game.numbers("Mara")["gold"], game.numbers("Osk")["gold"]) == (45, 0)
    assert_replays(game)


def test_taking_everything_stops_at_what_can_be_carried():
    game = gathered("wretches")
    game.send("item.grant", name="brick", count=50)
    game.send("item.take", "ann", item="all")
    assert "no room for 1 more thing" in game.text("ann")
    (rest,) = game.state.game.wealth.stores["ground"]
    assert rest.count + game["Mara"].items[-1].count == 50
    assert "no room" in game.refused("item.take", "ann", item="all").detail


def test_a_private_scene_keeps_its_own_loot(game):
    game.send("item.grant", name="rope", to="Pim")
    slay(game, "Pim")
    game.send("scene.set", name="The crypt", members=["ann"])
    fight(game, "ghoul", party=["Mara"])
    game.send("item.grant", name="skull", to="Ghoul")
    slay(game, "Ghoul")
    assert lying(game, place="ground: The crypt") == ["skull"]
    assert game.refused("item.take", "bob", item="skull").code == "not_found"
    assert "elsewhere" in game.refused("item.take", "ann", item="rope").detail
    for player in ("ann", "bob"):
        game.send("item.take", player, item="all")
    assert (names(game["Mara"]), names(game["Osk"])) == (["skull"], ["rope"])
    assert not any(b"skull" in game.shown("bob", n + 1) for n in range(game.state.seq))
    assert_replays(game)


def test_a_correction_that_spares_a_monster_and_a_rewind_give_it_back_its_gear():
    game = gathered("desperate")
    fight(game, "goblin")
    game.send("item.grant", name="key", to="Goblin", secret="opens the vault")
    game.send("number.set", who="Goblin", number="hp", value=3, reason="hurt")
    armed = game.state.seq
    game.when("damage.deal", targets="Goblin", dice_="1d6", dice=[4])
    assert lying(game) == ["key"]
    rewound: Game = game.copy()
    rewound.send("game.rewind", to=armed, reason="a slip")
    game.send("roll.correct", entry=armed + 1, by_=-2, reason="a thick hide")
    for each in (game, rewound):
        assert (lying(each), names(each["Goblin"])) == ([], ["key"])
        assert "opens the vault" in json.dumps(each.view("combat"))


def test_a_horde_pushes_nothing_off_the_ground(game):
    game.send("item.grant", name="our rope")
    fight(game, "60 goblins")
    horde = list(game.state.game.combat.monsters)
    for name in ("spear", "cap"):
        game.send("item.grant", name=name, to=horde)
    game.send("fight.end", outcome="victory")
    assert "Left to take: 60 spears and 60 caps." in game.text("ann")
    game.send("item.take", "ann", item="all")
    assert {e.name: e.count for e in game["Mara"].items} == {"our rope": 1, "spear": 60, "cap": 60}


def test_several_purses_are_picked_up_as_one_sum():
    game = gathered("pilgrim")
    fight(game)
    game.send("coin.grant", amount=3, to=["Goblin 1", "Goblin 2"])
    game.send("morale.check", how="surrender", rating=2)
    game.send("item.take", "ann", item="coins")
    assert game.text("bob") == "Mara picks up 6 groats."


def test_a_referee_who_takes_all_from_an_unseen_body_is_told_that_nothing_came(game):
    game.send("monsters.add", monsters=[{"monster": "imp", "hidden": True}])
    game.send("item.grant", name="gem", to="imp")
    slay(game, "imp")
    game.send("item.take", who="Mara", item="all")
    assert game.text("ann").startswith("Mara finds nothing to take.")
