from random import Random

import pytest

from domain.rulesets import RULESETS, house_rules_for, objection
from tests.support.game import Game
from tests.support.random_play import assert_replays, play

PAIRS = [(ruleset, rule.name) for ruleset in RULESETS for rule in house_rules_for(ruleset)]


def played(ruleset, modules, seed, moves):
    game = Game(ruleset, players=("ann", "bob"), seed=seed, modules=modules)
    assert play(game, seed, moves=moves)["dice.rolled"]
    assert_replays(game)


@pytest.mark.parametrize(("ruleset", "module"), PAIRS)
def test_random_play_of_every_allowed_pair_passes_the_audit(ruleset, module):
    played(ruleset, (module,), len(module), 150)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", sorted({ruleset for ruleset, _ in PAIRS}))
def test_random_play_of_a_random_stack_passes_the_audit(ruleset, seed):
    names, stack = [rule.name for rule in house_rules_for(ruleset)], ()
    for name in Random(f"{ruleset}{seed}").sample(names, len(names)):
        stack += () if objection(ruleset, (*stack, name)) else (name,)
    played(ruleset, stack, seed, 200)
