import pytest

from domain.catalogue.deciding import context_for
from hardtack_rules.testing import Game
from projections.history.why import asked

MAKING = {"wretches": {"spell": "sleep"}, "murdersoup": {"origin": "human"}}


@pytest.mark.parametrize("typed", [None, "hp"])
@pytest.mark.parametrize(
    ("ruleset", "modules", "number", "value"),
    [
        ("murdersoup", [], "hp", 9),
        ("murdersoup", ["burden_slots"], "injuries", 3),
        ("wretches", [], "injuries", 3),
    ],
)
def test_it_explains_the_games_own_health(ruleset, modules, number, value, typed):
    game = Game(ruleset, modules=modules)
    game.send("character.create", by="ann", name="Odo", **MAKING[ruleset])
    game.send("damage.deal", targets=["Odo"], dice="3")
    why = asked(context_for(game.state, game.member("ann")), "Odo", typed)
    assert (why.number, why.value) == (number, value)
