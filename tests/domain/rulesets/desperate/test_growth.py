import pytest

from tests.domain.rulesets.desperate.support import (
    DWARF,
    ELF_FIGHTER,
    ELF_MAGE,
    FIGHTER,
    HALFLING,
    MAGE,
    ROGUE,
    adventure,
    attack,
    fight,
    has,
    hero,
    hp,
    hurt,
    mara,
    options,
)


def test_D30_D69_D70_the_listed_living_gain_a_die():
    game = hero(hero(mara(hp=2, ap=3), "Osk"), "Pim")
    hurt(game, "Pim", 10)
    adventure(game, 1, participants=["Mara"])
    has(game, hp=3, max_hp=10, adventures=1)
    has(game, "Osk", max_hp=9, adventures=0)
    assert not game.questions
    adventure(game, 2, 3)
    assert [game.numbers(name)["max_hp"] for name in ("Mara", "Osk", "Pim")] == [12, 12, 9]


@pytest.mark.parametrize(("kind", "counted"), [(FIGHTER, 9), (DWARF, 6), (ELF_FIGHTER, 4)])
def test_D71_D75_D76_damage_grows_with_each_counted_adventure(kind, counted):
    game = mara(kind)
    for number in range(9):
        adventure(game, *[1] * (number < counted), treasure=(5, 1, 1))
    has(game, max_hp=9 + counted, wealth=9)
    attack(fight(game), 4, 1)
    assert hp(game, "Orc") == 19 - counted


@pytest.mark.parametrize(("kind", "counted", "known"), [(MAGE, 12, 5), (ELF_MAGE, 8, 4)])
def test_D72_D73_D76_a_basic_type_every_third_adventure(kind, counted, known):
    game = mara(kind)
    for number in range(1, 13):
        adventure(game, *[1] * (number <= counted))
        assert bool(game.questions) == (number in (3, 6))
        if game.questions:
            assert set(options(game)) <= {"banishment", "control", "summoning"}
            game.choose(options(game)[-1], by="ann")
    assert len(game["Mara"].listing("magic")) == known


@pytest.mark.parametrize(("kind", "counted", "most"), [(ROGUE, 6, 6), (HALFLING, 4, 5)])
def test_D74_D75_a_rogues_new_points_arrive_with_the_refill(kind, counted, most):
    game = mara(kind, ap=3)
    game.when("session.open")
    for number in range(6):
        adventure(game, *[1] * (number < counted))
    has(game, ap=3, max_ap=most)
    game.when("session.close")
    has(game, ap=most)


def test_D76_DX13_an_elf_has_two_counters():
    game = mara(ELF_MAGE, as_fighting_man=4, as_magic_user=2)
    game.when("occupation.change", by="ann")
    adventure(game)
    has(game, max_hp=9, as_fighting_man=4, as_magic_user=2)
    game.when("occupation.change", by="ann")
    adventure(game, 3)
    game.choose("control", by="ann")
    has(game, max_hp=12, as_magic_user=3)
    assert len(game["Mara"].listing("magic")) == 3
