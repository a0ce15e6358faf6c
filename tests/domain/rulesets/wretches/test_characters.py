import pytest

from domain.rulesets.wretches.attributes import capacity
from hardtack_rules.testing import Game, d
from tests.domain.rulesets.wretches.support import (
    burden,
    conditions,
    empty,
    fight,
    gear,
    grant,
    hurt,
    modifiers,
    stored,
    table,
    wretch,
)

THREE = ["strength", "dexterity", "wisdom"]


@pytest.mark.parametrize(("basis", "slots"), [("modifier", 14), ("score", 15)])
def test_the_lowest_die_is_the_modifier_and_the_best_attribute_gives_slots(basis, slots):
    """W1, W2, W3, WX1"""
    game = Game("wretches", slot_basis=basis)
    faces = [6, 1, 2, 3, 2, 5, 3, 3, 3, 4, 5, 6, 1, 1, 1, 6, 6, 2]
    game.when("character.create", by="ann", name="Mara", ability="track", dice=faces)
    assert modifiers(game) == [1, 2, 3, 4, 1, 2]
    assert capacity(game["Mara"]) == slots
    assert "hp" not in game.numbers("Mara")


def test_two_attributes_are_swapped_once():
    """W2"""
    game = table(slot_basis="score")
    game.when("attributes.swap", by="ann", attributes=["strength", "wisdom"])
    assert modifiers(game) == [3, 1, 1, 1, 2, 1]
    assert game.numbers("Mara")["strength_score"] == 9
    assert "once" in game.refused("attributes.swap", by="ann", attributes=THREE[:2]).detail


def test_the_starting_kit_and_spell_fill_slots():
    """W4, W6"""
    game = table()
    assert gear(game) == {"sword": 1, "light armour": 1, "ration": 3, "torch": 3}
    assert (empty(game), game.numbers("Mara")["level"], game.numbers("Mara")["coins"]) == (8, 1, 0)
    game.when("power.grant", name="track", kind="ability", to="Mara")
    assert empty(game) == 7
    game.when("power.forget", by="ann", name="sleep")
    assert empty(game) == 8
    assert "one spell" in game.refused("character.create", name="Osk").detail
    assert (
        "no weapon" in game.refused("character.create", name="O", spell="x", weapon="shield").detail
    )


@pytest.mark.parametrize(
    ("name", "count", "slots"),
    [
        ("rope", 1, 1),
        ("maul", 1, 2),
        ("bow", 1, 2),
        ("medium armour", 1, 2),
        ("heavy armour", 1, 3),
        ("shield", 1, 1),
        ("herbs", 3, 1),
        ("torches", 4, 2),
        ("rations", 3, 1),
    ],
)
def test_sizes(name, count, slots):
    """W5, W32"""
    game = table()
    grant(game, name, count)
    assert empty(game) == 8 - slots


def test_a_load_needs_empty_slots_but_a_trifle_or_loose_change_does_not():
    """W5, W7"""
    game = table()
    game.when("coin.grant", amount=899, to="Mara")
    assert empty(game) == 0
    grant(game, "ring", slots=0)
    assert "0 free slots" in game.refused("item.grant", name="rope", to="Mara").detail
    assert "0 free slots" in game.refused("coin.grant", amount=1, to="Mara").detail
    assert "0 free slots" in game.refused("power.grant", name="fly", to="Mara").detail


@pytest.mark.parametrize(
    ("fields", "faces", "total"),
    [
        ({}, [14], 16),
        ({}, [13], 15),
        ({"advantage": True}, [3, 14], 16),
        ({"disadvantage": True}, [3, 14], 5),
        ({"advantage": True, "disadvantage": True}, [9], 11),
    ],
)
def test_a_save_needs_sixteen(fields, faces, total):
    """W24"""
    game = table()
    game.when("check.roll", by="ann", task="x", attribute="strength", dice=d(20, *faces), **fields)
    assert [(each["total"], each["success"]) for each in game.rolls()] == [(total, total >= 16)]


@pytest.mark.parametrize(("theirs", "winner"), [(10, "Mara"), (11, None), (12, "Osk")])
def test_the_higher_wins_a_contest(theirs, winner):
    """W25"""
    game = table()
    wretch(game, "Osk", "bob")
    fields = {"against": "Osk", "attribute": "strength", "theirs": "charisma"}
    game.when("contest.roll", by="ann", dice=d(20, 10, theirs), **fields)
    assert game.events("rule.applied")[0].get("who") == (winner and game[winner].id)


def test_a_spell_works_once_between_rests():
    """W34"""
    game = table()
    game.when("content.define", spells=[{"name": "sleep", "damage": "1d4"}])
    fight(game)
    game.when("spell.cast", by="ann", spell="sleep", targets=["bandit"], dice=d(4, 3))
    assert (game.numbers("Bandit")["hp"], game.fight.acting) == (5, ("foes",))
    game.when("fight.end", outcome="truce")
    game.when("day.end", sleepless=["Mara"])
    assert "must rest" in game.refused("spell.cast", by="ann", spell="sleep").detail
    game.when("day.end")
    game.when("spell.cast", by="ann", spell="sleep")
    assert game.events("spell.cast")


def test_an_ability_works_whenever_it_has_a_slot():
    """W9, W34"""
    game = Game("wretches")
    wretch(game, spell=None, ability="track")
    for _ in range(2):
        game.when("ability.use", by="ann", ability="track")
        assert game.events("item.used")
    hurt(game, 9)
    game.choose("track", by="ann")
    assert "no slot" in game.refused("ability.use", by="ann", ability="track").detail


@pytest.mark.parametrize(("basis", "slots"), [("modifier", 14), ("score", 10)])
def test_a_level_raises_three_attributes_and_the_slots(basis, slots):
    """W39"""
    game = table(slot_basis=basis)
    game.when("xp.award", amount=999)
    assert "no new level" in game.refused("level.advance", by="ann", attributes=THREE).detail
    game.when("xp.award", amount=1)
    assert "different" in game.refused("level.advance", by="ann", attributes=["wisdom"] * 3).detail
    game.when("level.advance", by="ann", attributes=THREE)
    assert (modifiers(game), capacity(game["Mara"])) == ([3, 2, 1, 1, 4, 1], slots)


def test_levels_and_modifiers_stop_at_ten():
    """W39"""
    game = table()
    game.when("xp.award", amount=50_000)
    assert (game.numbers("Mara")["level"], game.numbers("Mara")["advances"]) == (10, 9)
    for _ in range(7):
        game.when("level.advance", by="ann", attributes=THREE)
    assert "stops at 10" in game.refused("level.advance", by="ann", attributes=THREE).detail


def test_a_wounded_porter_drops_cargo():
    """W37, WX11"""
    game = table()
    game.when("follower.hire", by="ann", name="Dob")
    grant(game, "ingot", 10, "Dob")
    hurt(game, 3, "Dob")
    assert (burden(game, "Dob")[0], gear(game, "Dob")) == (3, {"ingot": 7})
    assert stored(game) == {"ingot": 3}


def test_a_leader_has_hirelings_up_to_charisma_and_picks_what_they_drop():
    """W38"""
    game = table()
    game.when("follower.hire", by="ann", name="Dob", wage="2 a day")
    assert "1 follower" in game.refused("follower.hire", by="ann", who="Mara", name="Hob").detail
    game.when("check.roll", by="ann", who="Dob", task="heave", dice=d(20, 15))
    assert game.rolls()[0]["total"] == 16
    game.when("orders.set", by="ann", who="Dob", orders=["none"])
    grant(game, "ingot", 9, "Dob")
    grant(game, "rope", 1, "Dob")
    hurt(game, 1, "Dob")
    game.choose("ingot", by="ann")
    assert gear(game, "Dob") == {"ingot": 8, "rope": 1}


@pytest.mark.parametrize(("faces", "joins"), [((3, 4), True), ((4, 4), False)])
def test_a_hireling_fights_only_if_morale_holds(faces, joins):
    """W36, W38"""
    game = table()
    game.when("follower.hire", by="ann", name="Dob")
    fight(game)
    assert game["Dob"].id not in game.fight.sides
    game.when("follower.send_in", by="ann", who="Dob", dice=faces)
    assert (game["Dob"].id in game.fight.sides) == joins
    assert conditions(game, "Dob") == ([] if joins else ["refusing to fight"])
    assert game.refused("follower.send_in", by="ann", who="Dob").code == "illegal"
