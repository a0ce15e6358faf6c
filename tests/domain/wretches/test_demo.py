import pytest

from domain.engine.decide import scene_for
from domain.rulesets.wretches.demo import DEMO
from projections.autoplay import next_move
from tests.support.game import Game
from tests.support.random_play import assert_replays


def waiting_move(game):
    for member in game.state.table.members.values():
        if move := next_move(scene_for(game.state, member)):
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
