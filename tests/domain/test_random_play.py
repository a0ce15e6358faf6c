import pytest

from domain.rulesets import RULESETS
from tests.support.game import Game
from tests.support.random_play import assert_replays, play


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_legal_play_is_never_refused_never_sticks_and_replays(ruleset, seed):
    game = Game(ruleset, players=("ann", "bob", "cy"), seed=seed)
    seen = play(game, seed, moves=400)
    assert seen["fight.ended"] and seen["dice.rolled"] > 20
    assert_replays(game)
