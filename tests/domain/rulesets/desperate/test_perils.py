"""Creatures that petrify, poison, hold, swallow, corrode or regenerate."""

import pytest

from tests.domain.rulesets.desperate.support import (
    FOES_FIRST,
    MAGE,
    PARTY_FIRST,
    ambushed,
    attack,
    conditions,
    fight,
    foe,
    given,
    hp,
    hurt,
    magic_sword,
    mara,
    maul,
    next_turn,
    outcome,
    pair,
)


def test_D89_a_basilisks_hit_hurts_and_petrifies():
    game = ambushed(pair(), foe("basilisk"))
    maul(game, 5, 3)
    assert (hp(game), conditions(game), game["Mara"].alive) == (6, ["petrified"], True)


@pytest.mark.parametrize(
    ("source", "hazard"), [("basilisk", "gaze"), ("basilisk", "touch"), ("gorgon", "gaze")]
)
def test_D89_D103_D104_a_gaze_or_touch_takes_no_roll_and_no_action(source, hazard):
    game = ambushed(pair(), foe(source))
    game.when("hazard.apply", source=source, hazard=hazard, targets=["Mara"])
    assert (hp(game), conditions(game)) == (9, ["petrified"])
    assert game.fight.actions_left(game[source.title()].id) == 1


@pytest.mark.parametrize("source", ["Basilisk", "Gorgon"])
def test_D90_its_reflection_petrifies_it(source):
    game = fight(mara(), foe(source))
    game.when("hazard.apply", source=source, targets=[source])
    assert f"{source} is petrified" in game.text("ann")
    assert outcome(game) == "victory"


def test_D103_D104_snake_poison_kills_whatever_the_hit_points():
    game = ambushed(pair(), foe("gorgon"))
    maul(game, 5, 1, 1, 1)
    for _ in range(2):
        next_turn(game)
    assert (hp(game), game["Mara"].alive) == (8, True)
    next_turn(game)
    assert not game["Mara"].alive


def test_D91_D92_the_grappled_take_damage_and_can_only_escape():
    game = ambushed(mara(), foe("black ooze"))
    maul(game, 5, 1, weapon="grapple")
    assert (hp(game), conditions(game)) == (6, ["grappled"])
    for deed in ("combat.attack", "combat.flee"):
        assert "escape" in game.refused(deed, by="ann").detail
    game.when("hold.escape", by="ann", dice=[3, 2, *PARTY_FIRST])
    assert hp(game) == 4
    game.when("hold.escape", by="ann", dice=[4])
    assert conditions(game) == []


def test_D93_a_mundane_weapon_is_useless_after_its_countdown():
    game = fight(mara(), foe("black ooze"))
    attack(game, 4, 1, 1, weapon="sword")
    next_turn(game)
    attack(game, 1, weapon="sword")
    next_turn(game)
    assert "ruined" in game.refused("combat.attack", by="ann", weapon="Sword").detail
    attack(game, 4, 2, 6, weapon="axe")
    assert hp(game, "Black ooze") == 17


@pytest.mark.parametrize("weapon", ["runeblade", "bow", "bare hands"])
def test_D93_only_mundane_melee_weapons_corrode(weapon):
    game = fight(magic_sword(mara()), foe("black ooze"))
    attack(game, 4, 2, weapon=weapon)
    assert (hp(game, "Black ooze"), conditions(game)) == (18, [])


def test_D97_D98_the_enveloped_burn_each_turn_but_may_fight():
    game = ambushed(mara(), foe("gelatinous bear"))
    maul(game, 5)
    assert (hp(game), conditions(game)) == (9, ["enveloped"])
    attack(game, 4, 3, 2, *PARTY_FIRST)
    assert (hp(game), hp(game, "Gelatinous bear")) == (7, 17)
    game.when("hold.escape", by="ann", dice=[4])
    next_turn(game)
    assert (hp(game), conditions(game)) == (7, [])


@pytest.mark.parametrize(("face", "after"), [(4, []), (5, ["swallowed"])])
def test_D114_a_worm_swallows_on_five(face, after):
    game = ambushed(mara(), foe("purple worm"))
    maul(game, 5, 1, 2, face)
    assert (hp(game), conditions(game)) == (6, after)


def swallowed(*others, **kind):
    game = ambushed(pair(**kind), foe("purple worm", 3), *others)
    maul(game, 5, 1, 1, 6, who="worm")
    return game


def test_D114_D115_the_swallowed_get_out_only_by_killing_the_worm():
    game = swallowed(foe())
    assert "out of reach" in game.refused("combat.attack", who="orc", target="Mara").detail
    next_turn(game, 2, *FOES_FIRST)
    assert "out of reach" in game.refused("combat.attack", who="worm", target="Mara").detail
    game.when("phase.end")
    for deed in ("hold.escape", "combat.flee", "combat.surrender"):
        assert game.refused(deed, by="ann").code == "illegal"
    assert "inside" in game.refused("combat.attack", by="ann", target="orc").detail
    attack(game, 4, 4, target="worm")
    assert (hp(game), conditions(game)) == (5, [])


def test_D115_a_gale_does_not_reach_the_swallowed():
    game = swallowed(foe("thunderbird"))
    maul(game, 5, 3, who="thunderbird", weapon="gale", target="Osk", others=["Mara"])
    assert (conditions(game), conditions(game, "Osk")) == (["swallowed"], ["paralysed"])


def test_D115_a_spell_from_inside_reaches_only_the_worm():
    game = swallowed(foe(), kind=MAGE)
    game.when("phase.end")
    spell = {"by": "ann", "types": ["conjuration"]}
    assert "inside" in game.refused("spell.attack", target="orc", **spell).detail
    assert "inside" in game.refused("spell.attack", target="worm", others=["orc"], **spell).detail
    game.when("spell.attack", target="worm", dice=[4, 2], **spell)
    assert (hp(game, "Purple worm"), hp(game, "Orc")) == (1, 20)


@pytest.mark.parametrize("name", ["Troll", "Vampire"])
def test_D120_D123_three_a_turn_up_to_the_maximum(name):
    game = fight(mara(), foe(name))
    hurt(game, name, 4, tags=["spell"])
    for expected in (19, 20):
        next_turn(game)
        assert hp(game, name) == expected


def test_D121_DX3_a_downed_troll_gets_up_again():
    game = fight(mara(), foe("troll", 5))
    hurt(game, "Troll", 10)
    game.when("combat.pass", by="ann", dice=FOES_FIRST)
    assert (hp(game, "Troll"), game.fight.acting) == (-2, ("party",))
    game.when("combat.pass", by="ann", dice=FOES_FIRST)
    assert (hp(game, "Troll"), game.fight.acting) == (1, ("foes",))


def test_D121_a_troll_has_no_lower_limit_and_acts_at_zero():
    game = fight(mara(), foe("troll", 5))
    hurt(game, "Troll", 500)
    assert (hp(game, "Troll"), game["Troll"].alive) == (-495, True)
    given(game, "Troll", hp=-3)
    game.when("combat.pass", by="ann", dice=FOES_FIRST)
    assert (hp(game, "Troll"), game.fight.acting) == (0, ("foes",))


def test_D122_DX11_fire_finishes_a_downed_troll():
    game = fight(mara(), foe("troll", 2), foe())
    attack(game, 4, 6, weapon="axe", target="troll")
    assert (hp(game, "Troll"), conditions(game, "Troll")) == (-4, ["down"])
    next_turn(game)
    assert hp(game, "Troll") == -1
    attack(game, 4, 1, weapon="torch", target="troll")
    assert (hp(game, "Troll"), game["Troll"].alive) == (-2, False)


@pytest.mark.parametrize(("name", "tags", "left"), [("Troll", [], 15), ("Vampire", ["spell"], 15)])
def test_D122_D123_fire_ends_regeneration(name, tags, left):
    game = fight(mara(), foe(name))
    hurt(game, name, 5, tags=["fire", *tags])
    next_turn(game)
    assert hp(game, name) == left


def test_D122_fire_that_deals_nothing_stops_nothing():
    game = fight(mara(), foe("vampire"))
    hurt(game, "Vampire", 5, tags=["spell"])
    attack(game, 4, 6, weapon="torch")
    next_turn(game)
    assert hp(game, "Vampire") == 18


@pytest.mark.parametrize(("left", "alive"), [(-1, False), (0, True)])
def test_D122_burning_its_remains_kills_a_troll_below_zero(left, alive):
    game = fight(mara(), foe("troll", 2), foe())
    hurt(game, "Troll", 6)
    given(game, "Troll", hp=left)
    game.when("affliction.inflict", affliction="burning", on="troll")
    assert game["Troll"].alive is alive
    next_turn(game)
    assert game["Troll"].able is alive
