from itertools import permutations

import pytest

from domain.dice.limits import MAX_CHAIN
from domain.dice.notation import parse
from domain.dice.throw import Modifier, Throw


def roll(text, *faces):
    left = list(faces)
    [expression] = parse(text)
    outcome = expression.roll(lambda sides: left.pop(0))
    assert not left
    return outcome


@pytest.mark.parametrize("faces", sorted(set(permutations((1, 1, 5, 6)))))
def test_a_tie_drops_only_one_die(faces):
    outcome = roll("4d6kh3", *faces)
    assert outcome.total == 12
    assert [faces[index] for index in outcome.dice[0].dropped] == [1]


def test_every_die_can_explode():
    outcome = roll("3d4!", 4, 4, 1, 2, 3)
    assert (outcome.dice, outcome.total, outcome.capped) == (
        (Throw(4, (4, 4, 1, 2, 3)),),
        14,
        False,
    )


def test_a_chain_stops_at_its_cap_and_says_so():
    outcome = roll("1d6!", *[6] * (MAX_CHAIN + 1))
    assert (outcome.total, outcome.capped) == (6 * (MAX_CHAIN + 1), True)


def test_a_dropped_die_takes_its_explosions_with_it():
    outcome = roll("2d6!!kl1", 6, 3, 2)
    assert (outcome.dice, outcome.total) == ((Throw(6, (6, 3, 2), (0, 2)),), 3)


def test_a_rerolled_face_stays_on_record():
    outcome = roll("2d6ro1", 1, 4, 1)
    assert (outcome.dice, outcome.total) == ((Throw(6, (1, 4, 1), (0,)),), 5)


def test_the_last_reroll_is_among_the_allowed_faces():
    outcome = roll("1d6rr<=2", *[1] * MAX_CHAIN, 1)
    assert (outcome.dice[-1], outcome.total) == (Throw(4, (1,)), 3)


@pytest.mark.parametrize(("face", "success"), [(13, True), (12, False)])
def test_a_bonus_counts_before_the_comparison(face, success):
    outcome = roll("1d20+2>=15", face)
    assert (outcome.total, outcome.target, outcome.success) == (face + 2, 15, success)


def test_only_flat_additions_at_the_top_are_modifiers():
    outcome = roll("1d20 + 2[Strength] - 1 + (1d4 + 3) * 2", 10, 1)
    assert (outcome.modifiers, outcome.total) == ((Modifier("Strength", 2), Modifier("", -1)), 19)
