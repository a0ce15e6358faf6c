"""Each feature that bends the damage die follows a house rule that replaces it."""

import pytest

from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate.support import (
    FIGHTER,
    HALFLING,
    ROGUE,
    attack,
    fight,
    foe,
    hero,
    hp,
    next_turn,
    options,
)


def table(kind, defenceless=None, **numbers):
    """Mara has a musket. With an option for the defenceless, the orc is prone."""
    game = Game(modules=("firearms", "grappling"), defenceless=defenceless or "extra_die")
    hero(hero(game, "Mara", kind, **numbers), "Osk", by="bob")
    game.when("item.grant", name="musket", to="Mara")
    fight(game, foe(hp=100))
    if defenceless:
        game.when("condition.set", who="Orc", condition="prone", reason="mud")
    return game


def dealt(game):
    return 100 - hp(game, "Orc")


@pytest.mark.parametrize(
    ("kind", "defenceless", "dice", "total"),
    [
        (ROGUE, None, [1, 2, 3], 12),
        (HALFLING, None, [1, 2, 3], 15),
        (ROGUE, "extra_die", [1, 2, 3, 5], 17),
        (ROGUE, "step_up", d(8, 1, 2, 8), 22),
        (ROGUE, "critical", [1, 2, 3], 18),
    ],
)
def test_an_ambush_doubles_all_of_a_guns_dice(kind, defenceless, dice, total):
    """D13, D44, D45, H-GUN2, H-GRAP13."""
    game = table(kind, defenceless)
    attack(game, 6, *dice, weapon="musket", ambush=True)
    assert dealt(game) == total


def test_a_rerolled_die_is_doubled_too():
    game = table(ROGUE, ap=1)
    attack(game, 6, 4, 4, 1, weapon="musket", ambush=True)
    game.choose("reroll", by="ann", dice=[5])
    assert dealt(game) == 26


def test_action_points_reroll_a_d8_and_add_a_d6():
    """D30, D42, D71, H-GRAP2."""
    game = table(FIGHTER, "step_up", ap=3, as_fighting_man=1)
    attack(game, 6, (8, 6), weapon="sword")
    assert options(game) == ["keep", "reroll", "add_die"]
    game.choose("add_die", by="ann", dice=[1])
    game.choose("reroll", by="ann", dice=d(8, 8))
    game.choose("reroll_extra", by="ann", dice=[4])
    assert dealt(game) == 8 + 4 + 1


def test_they_reroll_a_throttle_and_add_nothing_to_it():
    """D30, H-GRAP11."""
    game = table(FIGHTER, ap=1, as_fighting_man=1)
    game.when("grapple.take", by="ann", dice=[6])
    next_turn(game)
    game.when("grapple.throttle", by="ann", dice=d(4, 1))
    assert options(game) == ["keep", "reroll"]
    game.choose("reroll", by="ann", dice=d(4, 3))
    assert dealt(game) == 3


def test_a_gun_that_is_bought_is_a_real_one():
    game = hero(Game(modules=("firearms",)), "Mara", ROGUE, wealth=18)
    game.when("purchase.make", by="ann", thing="pistol", tier=1, dice=[6])
    attack(fight(game, foe(hp=100)), 6, 3, 4)
    assert dealt(game) == 7
