import pytest

from domain.catalogue.deciding import rules_named
from domain.mechanics.traits.afflictions import Paralyses, Petrifies, Poisons
from domain.model.creature import Attack
from domain.rulesets.desperate.bestiary import creature
from tests.domain.rulesets.desperate.support import (
    DWARF,
    FOES_FIRST,
    PARTY_FIRST,
    ROGUE,
    adventure,
    aimed,
    attack,
    conditions,
    fight,
    foe,
    has,
    hero,
    hp,
    hurt,
    mara,
    next_turn,
    outcome,
)


def inflict(game, affliction, *dice, on="Mara", **fields):
    game.when("affliction.inflict", affliction=affliction, on=on, dice=dice, **fields)


def test_D49_paralysis_counts_a_phase_still_to_come():
    game = fight(mara(ap=3), dice=FOES_FIRST)
    inflict(game, "paralysis", 2)
    assert "paralysed" in game.refused("action.buy", by="ann").detail
    game.when("combat.pass", dice=PARTY_FIRST)
    assert (game.fight.round, game.fight.acting) == (2, ("foes",))
    game.when("combat.pass", dice=PARTY_FIRST)
    assert (game.fight.round, game.fight.acting, conditions(game)) == (3, ("party",), [])


def test_D49_paralysis_does_not_count_a_phase_already_used():
    game = fight(mara())
    game.when("combat.pass", by="ann")
    inflict(game, "paralysis", 1)
    game.when("combat.pass", dice=PARTY_FIRST)
    assert (game.fight.round, game.fight.acting) == (2, ("foes",))


def test_D49_the_longer_paralysis_stays_and_attacks_still_roll_unless_waived():
    game = fight(mara(), foe(), foe("wolf"), foe("goblin"), dice=FOES_FIRST)
    for face, left in ((3, 3), (1, 3), (5, 5)):
        inflict(game, "paralysis", face)
        assert [each.left for each in game["Mara"].conditions] == [left]
    attack(game, 4, by="ref", who="orc")
    attack(game, 2, by="ref", who="wolf", unopposed=True)
    assert hp(game) == 7


@pytest.mark.parametrize(
    ("effect", "dice", "condition"),
    [
        (Paralyses(), [2], "paralysed"),
        (Petrifies(), [], "petrified"),
        (Poisons(), [1, 2], "poisoned"),
    ],
)
def test_D50_an_effect_follows_a_hit_that_deals_nothing(monkeypatch, effect, dice, condition):
    imp = creature("imp", 1, Attack("touch", "1d6-1", (), (effect,)))
    monkeypatch.setitem(rules_named("desperate").content.bestiary, "imp", imp)
    game = fight(hero(mara(), "Osk", by="bob"), foe("imp"), dice=FOES_FIRST)
    attack(game, 5, 1, *dice, by="ref", target="Mara")
    assert (hp(game), conditions(game)) == (9, [condition])


def test_D51_D52_the_petrified_live_and_wait_for_a_cure():
    game = mara()
    inflict(game, "petrification")
    game.when("time.advance", days=30)
    assert game["Mara"].alive
    assert "petrified" in game.refused("check.roll", by="ann", task="blink").detail
    game.when("condition.end", who="Mara", condition="petrified")
    assert game["Mara"].able


def test_D40_D53_a_hold_hurts_before_initiative_until_the_holder_dies():
    game = fight(mara(ap=3), foe("ogre"), foe())
    inflict(game, "hold", by_="Ogre")
    assert hp(game) == 9
    next_turn(game, 3, *PARTY_FIRST)
    assert [roll["purpose"] for roll in game.rolls()] == ["damage taken", *["initiative"] * 2]
    assert (hp(game), game.questions) == (6, [])
    hurt(game, "Ogre", 21)
    assert not conditions(game)


def test_D94_an_escape_is_a_combat_check_and_a_holder_still_attacks():
    game = fight(hero(mara(), "Pim", ROGUE, by="bob"))
    for victim in ("Mara", "Pim"):
        inflict(game, "hold", on=victim, by_="Orc")
    game.when("hold.escape", by="ann", dice=[4])
    assert (aimed(game), conditions(game)) == ((4, {"Fighting Man": -1}), [])
    assert game.refused("combat.attack", by="ann").code == "not_your_turn"
    game.when("hold.escape", by="bob", dice=[4])
    attack(game, 5, 1, 2, *PARTY_FIRST, by="ref", target="Mara")
    assert (hp(game), hp(game, "Pim"), conditions(game, "Pim")) == (8, 7, ["held"])


@pytest.mark.parametrize("doses", [[(1, 1)], [(1, 1), (6, 6)], [(6, 6), (1, 1)]])
def test_D40_D54_the_earliest_countdown_expires_as_the_nth_turn_after_ends(doses):
    game = fight(mara())
    for dose in doses:
        inflict(game, "poison", *dose)
    next_turn(game)
    next_turn(game)
    game.when("phase.end")
    assert (game.fight.round, game["Mara"].alive) == (3, True)
    game.when("phase.end")
    assert (game["Mara"].status, outcome(game)) == ("dead", "defeat")


def test_D52_D54_poison_runs_on_after_the_fight_unless_cured():
    game = fight(hero(mara(), "Osk", by="bob"))
    for victim in ("Mara", "Osk"):
        inflict(game, "poison", 1, 1, on=victim)
    next_turn(game)
    game.when("fight.end", outcome="truce")
    game.when("time.advance", rounds=1)
    assert game["Mara"].alive
    game.when("condition.end", who="Osk", condition="poisoned")
    game.when("time.advance", rounds=1)
    assert (game["Mara"].status, game["Osk"].status) == ("dead", "alive")


def test_D55_D56_only_growth_restores_what_was_drained():
    game = mara(hp=5, max_hp=8)
    hurt(game, "Mara", 5, tags=["drain"])
    has(game, hp=0, max_hp=3, drained=5)
    game.when("party.rest", dice=[6])
    has(game, hp=3, max_hp=3, drained=5)
    adventure(game, 3)
    has(game, max_hp=6, drained=2)
    adventure(game, 6)
    has(game, max_hp=12, drained=0)


def test_D56_past_the_cap_growth_gives_at_most_the_tally():
    game = mara(DWARF, as_fighting_man=6, drained=2)
    adventure(game, 5)
    has(game, hp=11, max_hp=11, drained=0)
