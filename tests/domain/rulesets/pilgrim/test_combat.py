import random

import pytest

from hardtack_rules.testing import d
from projections.statistics.odds import Encounter
from tests.domain.rulesets.pilgrim.support import (
    FOES_FIRST,
    PARTY_FIRST,
    attack,
    carrying,
    chores,
    conditions,
    fight,
    has,
    hero,
    hire,
    put,
    sheet,
)


def test_P6_P56_P83_P84_P87_PX11_melee():
    for weapon, total in (("sword", 14), ("axe", 12)):
        game = hero(strength=14, skills=["blades"])
        game.when("item.grant", name="axe", to="Mara")
        roll = attack(fight(game, "toll ogre"), 11, *[4] * (total == 14), weapon=weapon)
        assert (roll["total"], roll["success"]) == (total, total == 14)
        has(game, "Toll ogre", hp=16 if total == 14 else 20)


def test_PX3_an_ordinary_human_hits_half_the_time():
    assert attack(fight(hero()), 11, 1)["success"]
    assert not attack(fight(hero()), 10)["success"]


def test_P36_P47_P88_shooting_fists_and_naturals():
    def archer():
        return fight(hero(dexterity=18, weapon="bow", skills=["marksman", "unarmed", "unarmed"]))

    assert attack(archer(), 7)["total"] == 10
    assert not attack(archer(), 1, modifier=20)["success"]
    game = archer()
    assert attack(game, 20, (3, 3), weapon="bare hands", modifier=-20)["total"] == 2
    has(game, "Goblin", hp=14)


def test_P85_P86_armour_and_shields():
    game = hero(dexterity=18, constitution=18, weapon="halberd")
    assert "AC 12" in sheet(game)["features"]
    for item, ac in (("mail", 14), ("plate", 16), ("shield", 17)):
        game.when("item.grant", name=item, to="Mara")
        game.when("armour.wear", by="ann", item=item)
        assert f"AC {ac}" in sheet(game)["features"]
    game.when("item.drop", by="ann", item="plate")
    assert "AC 12" in sheet(game)["features"]
    assert "shield" in fight(game).refused("combat.attack", by="ann", weapon="halberd").detail


def test_P61_a_thief():
    game = hero(calling="thief")
    for item in ("mail", "shield"):
        game.when("item.grant", name=item, to="Mara")
        assert "light armour" in game.refused("armour.wear", by="ann", item=item).detail
    attack(fight(game), 15, 2, 5, unaware=True)
    has(game, "Goblin", hp=13)
    fight(hero()).refused("combat.attack", by="ann", unaware=True)


def test_P81_P82_initiative_and_surprise():
    assert fight(hero(), dice=[3, 3, 2, 5]).fight.acting == ("foes",)
    assert fight(hero(), dice=[2], unwary=["foes"]).fight.phases == (("party",),)
    game = fight(hero(), dice=[1, 2, *FOES_FIRST], unwary=["party", "foes"])
    assert game.fight.phases == (("foes",), ("party",))


def test_P89_P110_a_campaigns_own_monster():
    game = hero()
    sting = {"effects": [{"type": "unless_saved", "save": "fortitude", "effects": ["slays"]}]}
    game.when("content.define", monsters=[{"name": "wasp", "hit_dice": 3, "attacks": [sting]}])
    game.when("fight.start", monsters=["wasp"], dice=[1, 2, 3, *FOES_FIRST])
    has(game, "Wasp", hp=6, ac=11, morale=7)
    game.when("save.roll", who="Wasp", save="reflex", dice=d(20, 13))
    assert game.rolls()[0]["target"] == 13
    assert attack(game, 10, 1, (20, 14), by="ref")["total"] == 12
    assert game["Mara"].status == "dead"


def test_P90_P91_P106_P107_PX12_a_blessing_or_the_table():
    for option in ("blessing", "take"):
        game = hero(hero(hp=3), "Osk", by="bob")
        game.when("blessing.grant", who="Mara")
        attack(fight(game, dice=FOES_FIRST), 20, by="ref", target="Mara")
        game.choose(option, by="ann", dice=[3, 4] * (option == "take"))
        has(game, hp=4 * (option == "blessing"))
        assert ("blessed by a god" in conditions(game)) == (option == "take")
    assert conditions(game)[1:] == ["maimed", "out of action"]
    game.when("damage.deal", targets=["Mara"], dice_="1", dice=[3])
    assert game["Mara"].status == "dead"


def test_P92_P93_PX8_a_fall_a_scar_and_getting_up():
    game = hero(hero(hp=2, charisma=5), "Osk", by="bob", skills=["alchemy"])
    game.when("trap.spring", targets=["Mara"], feet=10, save="reflex", dice=[(20, 14), 6, 5])
    assert chores(game) == ["Say how Mara is maimed."]
    game.when("injury.record", who="Mara", injury="a dashing scar", attribute="charisma", by_=4)
    assert "Leads up to 4 followers" in sheet(game)["features"] and not chores(game)
    game.when("wounds.treat", by="bob", patient="Mara", dice=[4, 4])
    assert game["Mara"].able
    assert "today" in game.refused("wounds.treat", by="bob", patient="Mara").detail
    game.when("day.end")
    has(game, hp=2)


def test_P95_morale_is_prompted_and_holds_nothing_up():
    game = fight(hero(), *["goblin"] * 4)
    put(game, "hp", 1, "Goblin 1")
    attack(game, 15, 1, target="Goblin 1")
    assert "first loss" in chores(game)[0] and not chores(game, "ann")
    assert game.fight.acting == ("foes",) and not game.questions
    game.when("morale.check", dice=[3, 3])
    assert not chores(game)
    put(game, "hp", 0, "Goblin 2")
    assert "half strength" in chores(game)[0]
    game.when("morale.check", dice=[3, 4])
    assert game.events("fight.ended")[0]["outcome"] == "flight"


def test_P94_burning_oil_frightens_animals():
    game = hero(dexterity=14)
    game.when("item.grant", name="oil", to="Mara")
    attack(fight(game, "wolf"), 11, 4, weapon="burning oil")
    has(game, "Wolf", hp=16)
    assert "oil" not in carrying(game) and "an animal" in chores(game)[0]


@pytest.mark.parametrize(("dice", "stays"), [([3, 4], True), ([3, 3], False)])
def test_P33_P96_PX13_a_leader_rallies_followers(dice, stays):
    game = fight(hire(hero(charisma=14, skills=["leadership"])), dice=PARTY_FIRST)
    game.when("morale.check", who=["Tam"], dice=[4, 5])
    game.choose("rally", by="ann", dice=dice)
    assert (game["Tam"].id in game.fight.sides) == stays


def test_the_odds_of_an_encounter_follow_the_danger():
    game, chance = hire(hero(skills=["blades"])), random.Random(1)
    easy, hard = (
        Encounter(game.state, {"monsters": [foe]}).odds(100, lambda n: chance.randint(1, n))
        for foe in ("goblin", "moss idol")
    )
    assert easy.wins.chance > 0.8 > 0.1 > hard.wins.chance
