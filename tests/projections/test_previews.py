"""Whatever the real dice then show, what a preview said was certain comes about."""

from random import Random

import pytest

from domain.catalogue.discovery import GAMES
from domain.log.entry import decode_entry
from domain.text.refusal import Refused
from hardtack_rules.testing import Game, play
from hardtack_rules.testing.corrections import rolls_in
from hardtack_rules.testing.random_play import referee_of
from projections.previews.changes import changes
from projections.previews.preview import foresee
from projections.previews.trials import request_for


def assert_true_preview(game, type, **fields):
    other, by = game.copy(), referee_of(game)
    request, referee = request_for(game.state, {"type": type, **fields}), game.member(by)
    try:
        told = foresee(game.state, request, referee, game.at, game._past(request, referee)).preview
    except Refused:
        told = None
    try:
        other.send(type, by=by, **{f"{name}_": value for name, value in fields.items()})
    except Refused:
        assert told is None or told.may_be_refused
        return
    came = {each.text for each in changes(game.state, other.state)}
    assert {*told.fates, *told.changes} <= came
    assert told.rolls or {*told.fates, *told.changes} == came
    assert all(line in other.text(by) for line in told.lines)


@pytest.mark.parametrize("ruleset", GAMES)
def test_previews_of_random_play_come_true(ruleset):
    game, chance = Game(ruleset, seed=3), Random(3)

    def look_back():
        entry = decode_entry(chance.choice(game.records[-6:]).data)
        if rolls := rolls_in(entry):
            roll, by = chance.randint(1, len(rolls)), chance.choice([-9, -2, 2, 9])
            assert_true_preview(game, "roll.correct", entry=entry.seq, roll=roll, by=by, reason="x")
            assert_true_preview(game, "game.rewind", to=entry.seq - 1)

    play(game, 3, 80, watch=look_back)
