import pytest

from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game
from hardtack_rules.testing.random_play import play
from projections.views.turn import MAX_TARGETS


def assert_turn_agrees(game, reader):
    turn, waits = game.view("turn", reader), game.view("waiting", reader)["waiting"]
    assert turn["mine"] == [each for each in waits if each["mine"]]
    awaited = dict.fromkeys(each["member"] for each in waits if not each["mine"])
    assert [each["member"] for each in turn["others"]] == list(awaited)
    if not (turn["attacks"] or turn["openers"]):
        return 0
    actions = game.view("actions", reader)["actions"]
    offers = {(each["type"], each["label"]) for each in actions}
    assert {(each["type"], each["label"]) for each in turn["openers"]} <= offers
    attacks = [each for each in actions if each["type"] == "combat.attack"]
    for ready in turn["attacks"]:
        offer = next(each for each in attacks if each["given"] == ready["given"])
        assert ready["targets"] == offer["choices"]["target"][:MAX_TARGETS]
        assert ready.get("weapons") in (None, offer["choices"].get("weapon"))
    return len(turn["attacks"])


@pytest.mark.parametrize("ruleset", [name for name in GAMES if name != "freeform"])
def test_the_turn_view_says_what_waiting_and_actions_do(ruleset):
    game, attacks = Game(ruleset, seed=3), []
    play(
        game,
        3,
        70,
        watch=lambda: attacks.extend(assert_turn_agrees(game, r) for r in ("ref", "ann")),
    )
    assert sum(attacks)
