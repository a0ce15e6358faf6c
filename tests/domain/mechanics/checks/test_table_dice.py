from itertools import permutations

import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate.support import PARTY_FIRST, attack, fight, hp, mara


def test_faces_are_refused_unless_the_table_throws_its_own_dice():
    assert mara().refused("check.roll", by="ann", task="hide", faces=[6]).code == "bad_faces"


def test_faces_are_used_in_order_and_marked():
    game = fight(mara(options={"table_dice": True}))
    attack(game, faces=[4, 3])
    assert ([roll["by_hand"] for roll in game.rolls()], hp(game, "Orc")) == ([True, True], 17)
    attack(game, *PARTY_FIRST, by="ref", faces=[1])
    assert [roll.get("by_hand", False) for roll in game.rolls()] == [True, False, False]


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        ([4], "Throw one more die: face 2 is a d6, for Mara's damage."),
        ([7], "Face 1 cannot be 7: it is a d6, for Mara's attack"),
        ([1, 1], "takes 1"),
    ],
)
def test_the_wrong_faces_are_refused(faces, cause):
    game = fight(mara(options={"table_dice": True}))
    refusal = game.refused("combat.attack", by="ann", faces=faces)
    assert (refusal.code, cause in refusal.detail) == ("bad_faces", True)


@pytest.mark.parametrize("faces", sorted(set(permutations((1, 1, 5, 6)))))
def test_a_tie_for_lowest_drops_one_die(faces):
    game = Game(table_dice=True)
    game.when("dice.roll", by="ann", expression="4d6kh3", faces=faces)
    (roll,) = game.rolls()
    assert (roll["total"], len(roll["dice"][0]["dropped"])) == (12, 1)
