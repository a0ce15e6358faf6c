import random

import pytest

from hardtack_rules.testing import d
from projections.statistics.odds import Encounter
from tests.domain.rulesets.wretches.support import (
    FOES_FIRST,
    attack,
    burden,
    drop,
    empty,
    fight,
    gear,
    grant,
    hurt,
    stored,
    table,
)


def slots_left(game):
    return game.numbers("Bandit")["hp"]


@pytest.mark.parametrize(
    ("mine", "theirs", "left", "injuries"), [(8, 3, 4, 0), (2, 7, 8, 4), (5, 5, 8, 0)]
)
def test_the_higher_deals_the_difference_less_armour(mine, theirs, left, injuries):
    """W27, W28, W29, W35, WX2, WX3, WX4"""
    game = table()
    fight(game)
    attack(game, mine, theirs)
    assert (slots_left(game), burden(game)[0]) == (left, injuries)
    assert all("hp" not in str(each.get("name")) for each in game.events(reader="ann"))


@pytest.mark.parametrize(
    ("worn", "theirs"), [(["medium armour"], 6), (["heavy armour", "shield"], 8)]
)
def test_the_best_armour_and_a_shield_can_stop_it_all(worn, theirs):
    """W29, W32, WX4"""
    game = table()
    for each in worn:
        grant(game, each)
    fight(game, first=FOES_FIRST)
    game.when("combat.attack", who="Bandit", dice=d(10, theirs, 4))
    assert burden(game)[0] == 0
    attack(game, 4, theirs + 1, then=[FOES_FIRST])
    assert burden(game)[0] == 1


def test_the_die_can_be_a_d20():
    """W28"""
    game = table(opposed_die="d20")
    fight(game)
    game.when("combat.attack", by="ann", dice=d(20, 20, 11))
    assert game.events("fight.ended")[0]["outcome"] == "victory"


def test_dropped_armour_counted_against_that_blow_and_not_the_next():
    """W10, W11, WX7"""
    game = table()
    drop(game, "light armour")
    grant(game, "heavy armour")
    grant(game, "rope", 6)
    fight(game)
    attack(game, 3, 7)
    game.choose("heavy armour", by="ann")
    assert (burden(game)[0], empty(game)) == (1, 2)
    game.when("combat.attack", who="Bandit", dice=[*d(10, 4, 2), FOES_FIRST])
    assert burden(game)[0] == 3


def test_a_blow_waits_for_its_target_to_choose_and_defence_costs_no_action():
    """W10, W30"""
    game = table()
    grant(game, "rope", 8)
    fight(game, "2 bandits", FOES_FIRST)
    game.when("monsters.attack", dice=d(10, 5, 3))
    game.choose("sword", by="ann", dice=d(10, 1, 5))
    assert [each["total"] for each in game.rolls()] == [3, 6]
    assert game.fight.actions_left(game["Mara"].id) == 1


@pytest.mark.parametrize(("weapon", "total"), [("sword", 7), ("bare hands", 6), ("maul", 8)])
def test_melee_adds_strength_and_heft(weapon, total):
    """W30"""
    game = table()
    grant(game, "maul")
    fight(game)
    attack(game, 5, 5, weapon=weapon)
    assert game.rolls("attack")[0]["total"] == total


def test_a_shield_bars_two_handed_weapons():
    """W32"""
    game = table()
    grant(game, "maul")
    grant(game, "shield")
    fight(game)
    assert "both hands" in game.refused("combat.attack", by="ann", weapon="maul").detail
    attack(game, 5, 5)
    assert [each["total"] for each in game.rolls()] == [7, 7]


def test_a_shooter_adds_wisdom_a_target_dexterity_and_nobody_strikes_back():
    """W31, WX10"""
    game = table()
    grant(game, "bow")
    fight(game, "poacher")
    attack(game, 1, 9, weapon="bow")
    assert [each["total"] for each in game.rolls()] == [4, 10]
    game.when("combat.attack", who="Poacher", dice=[*d(10, 1, 9), FOES_FIRST])
    assert game.rolls("defence")[0]["total"] == 10
    assert (burden(game)[0], game.numbers("Poacher")["hp"]) == (0, 4)


@pytest.mark.parametrize("marked", [True, False])
def test_a_defender_may_be_unable_to_strike_back(marked):
    """W31"""
    game = table()
    fight(game)
    if marked:
        game.when("condition.set", who="Bandit", condition="unable to strike back", reason="bound")
    attack(game, 1, 9, unanswered=not marked)
    assert burden(game)[0] == 0


def test_each_round_rolls_for_who_is_first_after_any_surprise():
    """W26"""
    game = table()
    game.when("fight.start", monsters=["bandit"], surprise="party")
    game.when("combat.pass", by="ann", dice=[3])
    assert game.fight.acting == ("foes",)
    game.when("phase.end")
    game.when("combat.pass", by="ann", dice=[4])
    assert game.fight.acting == ("party",)


def test_picking_gear_up_is_an_action():
    """W12"""
    game = table()
    fight(game)
    drop(game, "sword")
    game.when("item.take", by="ann", item="sword")
    assert ("sword" in gear(game), stored(game), game.fight.acting) == (True, {}, ("foes",))


@pytest.mark.parametrize(("armour", "injuries"), [(False, 3), (True, 2)])
def test_a_fall_ignores_armour_unless_the_referee_says(armour, injuries):
    """W33"""
    game = table()
    hurt(game, 3, armour=armour)
    assert burden(game)[0] == injuries


@pytest.mark.parametrize(("faces", "flees"), [((3, 4), False), ((4, 4), True)])
def test_morale_over_the_rating_is_flight(faces, flees):
    """W36"""
    game = table()
    fight(game)
    game.when("morale.check", dice=faces)
    assert [each["outcome"] for each in game.events("fight.ended")] == ["flight"] * flees


def test_a_campaigns_own_monster_needs_only_a_level():
    """W35"""
    game = table()
    game.when("content.define", monsters=[{"name": "eel", "hit_dice": 3}])
    fight(game, "eel")
    assert game.numbers("Eel") == {"hp": 12, "max_hp": 12, "level": 3, "armour": 0, "morale": 7}
    attack(game, 10, 1)
    assert game.numbers("Eel")["hp"] == 4


def test_a_corrected_attack_moves_the_damage_to_the_other_side():
    game = table()
    fight(game)
    game.when("option.set", name="table_dice", value="yes")
    game.send("combat.attack", by="ann", faces=[2, 7])
    game.when("roll.correct", entry=game.state.seq, by_=8, reason="the high ground")
    assert (burden(game)[0], slots_left(game)) == (0, 6)


def test_the_odds_tell_a_weak_foe_from_a_strong_one():
    state, chance = table().state, random.Random(1)

    def wins(monster):
        encounter = Encounter(state, {"monsters": [monster]})
        return encounter.odds(60, lambda sides: chance.randint(1, sides)).wins.chance

    assert wins("goblin") > 0.7 > 0.2 > wins("oathless knight")
