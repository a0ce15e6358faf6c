import pytest

from hardtack_rules.testing import d
from tests.domain.rulesets.desperate.support import (
    DWARF,
    FOES_FIRST,
    PARTY_FIRST,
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
    succeeded,
)


def four():
    game = mara()
    for name in ("Osk", "Pim", "Ys"):
        hero(game, name, by="bob")
    return game


@pytest.mark.parametrize(
    ("name", "dice", "rolled", "damage"),
    [("Goblin", d(3, 2), 2, 3), ("Orc", [4], 4, 3), ("Wolf", [5], 5, 3), ("Ogre", [1, 2, 3], 6, 5)],
)
def test_D77_D78_D102_D112_D113_D130_baseline_monsters(name, dice, rolled, damage):
    game = fight(mara(), name, dice=[*dice, *FOES_FIRST])
    has(game, name, hp=rolled, ap=0)
    attack(game, 5, 3, by="ref")
    assert (aimed(game), hp(game), game.fight.acting) == ((5, {}), 9 - damage, ("party",))


def test_D27_D102_a_goblin_needs_6_in_sunlight():
    game = fight(mara(), foe("goblin"), dice=FOES_FIRST, ground=["Sunlight"])
    attack(game, 5, by="ref")
    assert (aimed(game), succeeded(game)) == ((6, {"in sunlight": 1}), False)


@pytest.mark.parametrize(("rank", "total", "ap"), [("", 11, 0), ("elite", 22, 4), ("solo", 44, 8)])
def test_D79_D80_DX14_ranks(rank, total, ap):
    has(fight(four(), f"{rank} ogre", dice=[2, 3, 6, *PARTY_FIRST]), "Ogre", hp=total, ap=ap)


@pytest.mark.parametrize(
    ("monsters", "cause"),
    [
        (["solo ogre", "orc"], "alone"),
        (["2 solo ogres"], "alone"),
        (["elite solo ogre"], "only one"),
        ([foe(magic=["control"])], "elite or a solo"),
        ([foe(templates=["elite"], magic=["necromancy"])], "two basic"),
    ],
)
def test_D79_D81_unlawful_ranks_are_refused(monsters, cause):
    assert cause in mara().refused("fight.start", monsters=monsters, started_by="foes").detail


def test_D82_characters_in_the_fight_are_counted_once():
    game = fight(four(), "solo orc", dice=[3, *PARTY_FIRST], party=["Mara", "Osk"])
    hurt(game, "Osk", 10)
    next_turn(game)
    has(game, "Orc", hp=6, ap=4)


def test_D83_an_elite_spends_points_as_a_fighting_man_without_the_favour():
    game = fight(four(), foe(templates=["elite"]), dice=FOES_FIRST)
    attack(game, 4, by="ref", target="Mara")
    assert aimed(game) == (5, {})
    game.choose("reroll", dice=[5, 1])
    game.choose("reroll", dice=[2])
    game.choose("add_die", dice=[6])
    game.choose("again")
    attack(game, 1, by="ref", target="Mara")
    assert hp(game) == 1
    has(game, "Orc", ap=0)


def test_D46_D80_D83_a_solo_casts_lost_magic_with_no_favour():
    magic = ["necromancy", "control", "summoning"]
    game = fight(mara(DWARF), foe(templates=["solo"], magic=magic), dice=FOES_FIRST)
    game.when("spell.attack", types=["necromancy"], dice=[5, 6])
    assert aimed(game) == (5, {})
    game.choose("keep", dice=[4])
    assert hp(game) == 7


def test_D130_a_pack_is_led_by_one_elite():
    game = fight(mara(), "3 wolves", dice=[2, 2, 2, *PARTY_FIRST])
    wolves = [game.numbers(f"Wolf {number}") for number in (1, 2, 3)]
    assert [(each["hp"], each.get("ap", 0)) for each in wolves] == [(4, 1), (2, 0), (2, 0)]
