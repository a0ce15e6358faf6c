import random

import pytest

from projections.statistics.odds import Encounter
from tests.domain.rulesets.murdersoup.support import (
    AT_ONCE,
    CULTIST,
    DWARF,
    ELF,
    FOES_FIRST,
    KNIGHT,
    MERCENARY,
    PARTY_FIRST,
    QUICK,
    STRONG,
    TOUGH,
    fight,
    go_thirsty,
    hero,
    hp,
    outcome,
    pack,
    put,
    states,
)


@pytest.mark.parametrize(
    ("dice", "target", "success"),
    [([3, 4], 7, True), ([4, 4], 9, False), ([6, 6], 13, False), ([1, 1], 2, True)],
)
def test_a_save_meets_its_target_and_has_no_naturals(dice, target, success):
    """M68, M69, M70"""
    game = hero()
    game.when("check.call", command={"type": "check.roll", "task": "duck", "target": target})
    game.choose("roll", "ann", dice)
    assert outcome(game, "save") == (sum(dice), target, success)


def test_a_side_ahead_by_three_may_ambush_for_one_free_round():
    """M71, M72, MX2"""
    game = hero()
    game.when("fight.start", monsters=["bandit"], dice=[6, 5, 2])
    game.choose("ambush", "ann")
    assert game.fight.phases == (("party",),)
    game.when("combat.pass", "ann", FOES_FIRST)
    assert game.fight.phases == (("foes",), ("party",))


@pytest.mark.parametrize(("dice", "by"), [([5, 2], "ann"), ([1, 6], "ref")])
def test_a_side_ahead_by_three_may_avoid_the_meeting(dice, by):
    """M71"""
    game = hero()
    game.when("fight.start", monsters=["bandit"], dice=[6, *dice])
    game.choose("avoid", by)
    assert game.events("fight.ended")[0]["outcome"] == "avoidance"


def test_a_lead_of_two_is_no_surprise_and_initiative_is_rolled_every_round():
    """M71, M73, M74, MX2"""
    game = hero()
    game.when("fight.start", monsters=["bandit"], dice=[6, 6, 4, 3, 2])
    assert not game.questions and game.fight.acting == ("party",)
    game.when("combat.pass", "ann")
    assert game.refused("combat.attack", "ann").code == "not_your_turn"
    game.when("combat.pass", dice=[2, 3])
    assert game.fight.acting == ("foes",)


def test_on_a_tie_the_slain_still_strike():
    """M73, M74, M85, MX8"""
    game = fight(hero(origin=ELF), "warrior", AT_ONCE, hp=5)
    game.when("combat.attack", "ann", [4, 4, 3, 3], weapon="rapier")
    assert game["Warrior"].alive
    game.when("combat.attack", dice=[5, 3, 2, 2])
    assert (hp(game), game.events("fight.ended")[0]["outcome"]) == (8, "victory")


@pytest.mark.parametrize(
    ("type", "by", "fields"),
    [("combat.flee", "ann", {}), ("fight.end", "ref", {"outcome": "truce"})],
)
def test_cutting_a_tied_round_short_does_not_escape_the_death_save(type, by, fields):
    """M74"""
    game = fight(hero(), "ogre", AT_ONCE)
    game.when("combat.attack", dice=[4, 4, 6, 6, 6], who="Ogre")
    game.when(type, by, [1, 2], **fields)
    assert game["Mara"].status == "dead"


def test_a_monster_may_slip_away_as_a_tied_round_is_settled():
    game = hero(origin=ELF)
    game.when("content.define", monsters=[{"name": "bat", "hp": 1, "traits": ["slips_away"]}])
    fight(game, "bat", AT_ONCE, hp=1)
    game.when("combat.attack", "ann", [4, 4, 3, 3], weapon="rapier")
    game.when("combat.pass", who="Bat")
    assert game.events("monster.left") and game.events("fight.ended")


def test_heavy_armour_and_a_shield_turn_a_nine():
    """M75, M77, MX3"""
    game = fight(hero(trade=KNIGHT), initiative=FOES_FIRST)
    game.when("combat.attack", dice=[4, 5])
    assert outcome(game, "attack") == (8, 9, False)


@pytest.mark.parametrize(
    ("monster", "fast", "target"),
    [
        ("bandit", False, 7),
        ("bandit", True, 9),
        ("marsh flicker", False, 9),
        ("black knight", True, 9),
    ],
)
def test_armour_or_speed_makes_the_target_nine_and_no_more(monster, fast, target):
    """M75"""
    game = fight(hero(), monster)
    game.when("combat.attack", "ann", [1, 2], fast=fast)
    assert outcome(game, "attack") == (3, target, False)


@pytest.mark.parametrize(
    ("trait", "fields", "hits"),
    [
        (STRONG, {"weapon": "scimitar"}, True),
        (STRONG, {"weapon": "bow"}, False),
        (STRONG, {"weapon": "scimitar", "thrown": True}, False),
        (QUICK, {"weapon": "scimitar"}, False),
        (QUICK, {"weapon": "bow"}, True),
        (QUICK, {"weapon": "scimitar", "thrown": True}, True),
    ],
)
def test_strong_and_quick_add_to_the_attack_alone(trait, fields, hits):
    """M11, M12, M76, M81, MX4"""
    game = fight(hero(trait=trait, trade=MERCENARY))
    game.when("combat.attack", "ann", [3, 3, *[2, 5] * hits], **fields)
    assert hp(game, "Bandit") == 30 - 7 * hits


@pytest.mark.parametrize(("weapon", "damage"), [("silver scimitar", [3, 3]), ("crossbow", [3])])
def test_a_replacement_is_a_trade_weapon_and_another_kind_is_not(weapon, damage):
    """M82"""
    game = hero(trade=MERCENARY)
    game.when("item.grant", name=weapon, to="Mara")
    fight(game).when("combat.attack", "ann", [4, 4, *damage], weapon=weapon)
    assert hp(game, "Bandit") == 30 - sum(damage)


def test_a_natural_twelve_doubles_the_damage():
    """M82, M83, MX5"""
    game = fight(hero())
    game.when("combat.attack", "ann", [6, 6, 4])
    assert hp(game, "Bandit") == 22


def test_a_natural_twelve_hits_through_any_penalty_and_doubles_after_it():
    """M83, M97"""
    game = hero()
    go_thirsty(game, 3)
    fight(game, "toll guard").when("combat.attack", "ann", [6, 6], fast=True)
    assert outcome(game, "attack") == (8, 9, True)
    game.choose("take", dice=[5])
    assert hp(game, "Toll guard") == 26


def test_a_shield_cancels_a_counter_before_damage():
    """M78, M84, MX6"""
    game = fight(hero(trade=KNIGHT), "ogre")
    game.when("combat.attack", "ann", [1, 1])
    game.choose("shield", "ann")
    assert hp(game) == 12 and "shield" not in pack(game)
    assert game.fight.actions_left(game["Ogre"].id) == 1


def test_a_monsters_fumble_is_countered_unless_out_of_reach():
    """M84"""
    game = fight(hero(trade=KNIGHT), "poacher", FOES_FIRST, count=2)
    game.when("combat.attack", dice=[1, 1, 2, 3], who="Poacher 1")
    game.when("combat.attack", dice=[1, 1], who="Poacher 2", out_of_reach=True)
    assert (hp(game, "Poacher 1"), hp(game, "Poacher 2")) == (25, 30)


def test_one_shield_stops_only_one_of_two_waiting_hits():
    """M77, M78"""
    game = fight(hero(trade=KNIGHT), initiative=FOES_FIRST, count=2)
    game.when("combat.attack", dice=[6, 6], who="Bandit 1")
    game.when("combat.attack", dice=[5, 6], who="Bandit 2")
    game.choose("shield", "ann")
    game.choose("shield", "ann", [3])
    assert hp(game) == 9


def test_two_shields_count_as_one_and_the_usual_orders_never_pause():
    """M78"""
    game = hero(trade=KNIGHT, orders="usual")
    game.when("item.grant", name="shield", to="Mara")
    fight(game, initiative=FOES_FIRST, count=2).when(
        "combat.attack", dice=[5, 5, 2], who="Bandit 1"
    )
    assert outcome(game, "attack") == (9, 9, True)
    game.when("combat.attack", dice=[6, 6], who="Bandit 2")
    assert (hp(game), pack(game)["shield"], game.questions) == (10, 1, [])


def test_a_monster_loses_its_shield_for_good():
    """M77"""
    game = fight(hero(hero(), "Osk", "bob"), "toll guard")
    game.when("combat.attack", "ann", [4, 4])
    game.choose("shield")
    game.when("combat.attack", "bob", [3, 4, 5])
    assert hp(game, "Toll guard") == 25


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_a_campaigns_own_monster_has_dice_by_its_rank(dice):
    """M79, M80"""
    game = hero()
    game.when("content.define", monsters=[{"name": "eel", "hit_dice": dice}])
    game.when("fight.start", monsters=["eel"], aware=True, dice=[2] * dice + FOES_FIRST)
    game.when("combat.attack", dice=[4, 4] + [3] * dice)
    assert (hp(game, "Eel"), hp(game)) == (2 * dice, 12 - 3 * dice)


@pytest.mark.parametrize(
    ("fate", "alive", "standing"),
    [("dead", False, False), ("dying", True, False), ("fights on", True, True)],
)
def test_an_npc_at_zero_meets_the_fate_that_the_referee_recorded(fate, alive, standing):
    """M85"""
    game = fight(hero(), hp=2, count=2)
    game.when("fact.set", who="Bandit 1", fact="fate", value=fate, reason="the story")
    game.when("combat.attack", "ann", [4, 4, 6], target="Bandit 1")
    bandit = game["Bandit 1"]
    assert (bandit.numbers["hp"], bandit.alive, bandit.standing) == (0, alive, standing)


def felled(game, save):
    put(game, "hp", 3)
    game.when("damage.deal", targets=["Mara"], dice=save, dice_="11")
    return game


def test_a_death_save_knocks_out_and_toughens():
    """M86, M87, MX7"""
    game = felled(hero(origin=DWARF, trait=TOUGH), [2, 3])
    assert (hp(game), game.numbers("Mara")["max_hp"], states(game)) == (0, 13, ["knocked out"])


def test_hunger_or_a_harder_target_turns_the_same_save_into_death():
    """M86, M87, MX7"""
    hungry, harder = hero(origin=DWARF, trait=TOUGH), hero(origin=DWARF, trait=TOUGH)
    go_thirsty(hungry, 1)
    put(harder, "death save target", 9)
    assert outcome(felled(hungry, [2, 3]), "death save") == (6, 7, False)
    assert outcome(felled(harder, [2, 3]), "death save") == (7, 9, False)
    assert hungry["Mara"].status == harder["Mara"].status == "dead"


def test_the_knocked_out_save_again_when_hurt_and_wake_a_turn_after_the_fight():
    """M88"""
    game = felled(fight(hero(hero(), "Osk", "bob")), [4, 4])
    assert "cannot act" in game.refused("combat.attack", "ann").detail
    game.when("damage.deal", targets=["Mara"], dice=[5, 5], dice_="1")
    game.when("time.advance", minutes=30)
    game.when("fight.end", outcome="truce")
    assert (hp(game), game.numbers("Mara")["max_hp"], game["Mara"].able) == (0, 13, False)
    game.when("turns.spend", spent="resting")
    assert (hp(game), states(game)) == (1, [])


def test_hunger_and_fatigue_add_up_and_leave_one_damage():
    """M97, MX11"""
    game = hero(trade=CULTIST)
    go_thirsty(game, 2)
    game.when("turns.spend", turns=7)
    game.when("fight.start", monsters=[{"monster": "bandit", "hp": 30}], dice=[6, 3, *PARTY_FIRST])
    assert [each["total"] for each in game.rolls()] == [5, 3, 5, 1]
    game.when("combat.attack", "ann", [5, 5, 2])
    assert outcome(game, "attack") == (7, 7, True) and hp(game, "Bandit") == 29


def test_the_odds_tell_a_goblin_from_a_wyrm():
    game, chance = hero(trade=KNIGHT, orders="usual"), random.Random(1)
    easy, hard = (
        Encounter(game.state, {"monsters": [monster]}).odds(100, lambda n: chance.randint(1, n))
        for monster in ("goblin", "cauldron wyrm")
    )
    assert easy.wins.count > 90 and hard.losses.count > hard.wins.count
    assert easy.stalemates.count == 0 and hard.stalemates.count < 5  # Each may kill the other.
