import pytest

from domain.catalogue.deciding import context_for
from domain.rulesets.wretches.demo import DEMO
from hardtack_rules.testing import Game, assert_replays
from projections.views.autoplay import next_move


def waiting_move(game):
    for member in game.state.table.members.values():
        if move := next_move(context_for(game.state, member)):
            return {"by": member.id, **move}
    return None


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_plays_to_its_end(seed):
    game = Game("wretches", players=[f"Player {n}" for n in range(1, 5)], seed=seed)
    for sender, command in DEMO.script:
        move = {"by": "ref" if sender == "Referee" else sender, **command}
        while move:
            game.send(move.pop("type"), **move)
            move = waiting_move(game)
    assert game.state.game.calendar.session.number == 2
    assert_replays(game)
