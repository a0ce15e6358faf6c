import pytest

from tests.domain.rulesets.desperate.support import (
    DWARF,
    FIGHTER,
    FOES_FIRST,
    HALFLING,
    MAGE,
    PARTY_FIRST,
    ROGUE,
    aimed,
    attack,
    fight,
    foe,
    has,
    hero,
    hp,
    hurt,
    mara,
    next_turn,
    options,
    outcome,
    succeeded,
)


def test_D34_a_fight_records_its_sides_and_who_started_it():
    game = mara()
    fight(game, started_by="foes")
    assert game.fight.started_by == "foes"
    assert game.fight.sides == {game["Mara"].id: "party", game["Orc"].id: "foes"}


@pytest.mark.parametrize(("starter", "tie"), [("party", "foes"), ("foes", "party")])
def test_D30_D35_D36_initiative_is_rolled_each_turn_and_acted_on(starter, tie):
    game = fight(mara(ap=3), dice=[5, 2], started_by=starter)
    assert game.refused("combat.attack", who="Orc").code == "not_your_turn"
    next_turn(game, 1, 6)
    assert game.refused("combat.attack", by="ann").code == "not_your_turn"
    for _ in range(2):
        next_turn(game, 3, 3)
        assert (game.fight.acting, game.questions) == ((tie,), [])


def test_D36_D48_DX5_an_orc_at_0_fights_on():
    game = fight(mara(), "orc", dice=[4, 3, 3])
    attack(game, 4, by="ref")
    assert not succeeded(game)
    attack(game, 4, 4, *FOES_FIRST)
    assert (aimed(game), hp(game, "Orc")) == ((4, {"Fighting Man": -1}), 0)
    attack(game, 5, 1, by="ref")
    assert hp(game) == 8
    attack(game, 4, 1)
    assert outcome(game) == "victory"


def test_D48_a_character_dies_below_0():
    game = mara()
    hurt(game, "Mara", 9)
    assert game["Mara"].able
    hurt(game, "Mara", 1)
    assert game["Mara"].status == "dead"


def test_D37_the_slain_do_not_act():
    game = fight(mara(), foe(hp=1), foe("wolf"))
    attack(game, 4, 2, target="orc")
    assert "dead" in game.refused("combat.attack", who="orc").detail
    attack(game, 1, *PARTY_FIRST, by="ref")
    assert game.fight.round == 2


def test_D32_D38_D39_a_point_buys_a_second_action_each_turn_and_never_a_third():
    game = fight(hero(mara(ap=2), "Osk", by="bob"))
    game.when("combat.pass", by="ann")
    assert game.refused("combat.attack", by="ann").code == "not_your_turn"
    game.when("action.buy", by="ann")
    game.when("combat.pass", by="ann")
    assert "third" in game.refused("action.buy", by="ann").detail
    assert "no Action Points" in game.refused("action.buy", by="bob").detail
    next_turn(game)
    game.when("combat.pass", by="bob")
    game.when("action.buy", by="ann")
    attack(game, 4, 1)
    attack(game, 4, 2)
    assert (hp(game, "Orc"), game.fight.acting) == (17, ("foes",))


def test_D38_only_the_last_to_act_is_asked_about_a_second_action():
    game = fight(hero(mara(ROGUE, ap=1), "Pim", ROGUE, by="bob", ap=1))
    attack(game, 5, 6)
    assert not game.questions
    attack(game, 5, 6, by="bob")
    assert options(game) == ["done", "again"]
    game.choose("done", by="bob")
    assert game.fight.acting == ("foes",)
    assert game.refused("action.buy", by="ann").code == "not_your_turn"


@pytest.mark.parametrize(
    ("kind", "fields", "target", "damage"),
    [
        pytest.param(FIGHTER, {"weapon": "greatsword"}, 4, 4, id="D6-D41"),
        pytest.param(FIGHTER, {"weapon": "bare hands"}, 4, 4, id="D6-unarmed"),
        pytest.param(MAGE, {"weapon": "staff"}, 5, 4, id="D7"),
        pytest.param(ROGUE, {"weapon": "sling"}, 5, 4, id="D8"),
        pytest.param(DWARF, {}, 4, 4, id="D9"),
        *((HALFLING, {"weapon": w}, 5, 7) for w in ("short bow", "Crossbow", "sling", "blowgun")),
        pytest.param(HALFLING, {"weapon": "thrown dagger"}, 5, 4, id="D13"),
        pytest.param(ROGUE, {"ambush": True}, 5, 8, id="D44"),
        pytest.param(HALFLING, {"weapon": "sling", "ambush": True}, 5, 11, id="D45-die-only"),
    ],
)
def test_a_hit_with_a_damage_die_of_4(kind, fields, target, damage):
    game = fight(mara(kind))
    attack(game, target, 4, **fields)
    assert (aimed(game)[0], 20 - hp(game, "Orc")) == (target, damage)


def test_D44_only_a_rogue_ambushes():
    assert "Rogue" in fight(mara()).refused("combat.attack", by="ann", ambush=True).detail


def test_D29_D30_D42_D43_D45_D71_reroll_then_one_extra_die_then_bonuses():
    game = fight(mara(ap=4, as_fighting_man=2))
    attack(game, 4, 3)
    game.choose("reroll", by="ann", dice=[2])
    assert options(game) == ["keep", "add_die"]
    game.choose("add_die", by="ann", dice=[1])
    assert options(game) == ["keep", "reroll_extra"]
    game.choose("reroll_extra", by="ann", dice=[5])
    assert hp(game, "Orc") == 20 - (2 + 5 + 2)
    has(game, ap=1)


def test_D42_D45_a_rogue_has_no_extra_die_and_doubles_the_rerolled_one():
    game = fight(mara(ROGUE, ap=1))
    attack(game, 5, 1, ambush=True)
    assert options(game) == ["keep", "reroll"]
    game.choose("reroll", by="ann", dice=[3])
    assert hp(game, "Orc") == 14


@pytest.mark.parametrize("kind", [DWARF, HALFLING])
def test_D30_D45_D46_D47_a_fresh_die_comes_off_each_magical_harm(kind):
    game = mara(kind, ap=3)
    hurt(game, "Mara", 3, 5, tags=["magical"])
    assert hp(game) == 9
    hurt(game, "Mara", 5, 2, tags=["spell"])
    assert hp(game) == 6
    hurt(game, "Mara", 2, tags=["drain"])
    assert (hp(game), game.questions) == (4, [])


def test_D28_D47_a_magic_weapon_is_neither_resisted_nor_saved_against():
    game = hero(mara(), "Osk", DWARF, by="bob")
    game.when("item.grant", name="Biter", to="Mara", weapon=True, favours="attack")
    attack(fight(game), 3, 4, target="Osk")
    assert [roll["purpose"] for roll in game.rolls()] == ["attack", "damage"]
    assert hp(game, "Osk") == 5
