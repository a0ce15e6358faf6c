import pytest

from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game, legal_stacks
from tests.projections.views.support import with_a_character

REROLL = "Reroll a failure if I have 2 or more Action Points"


def standing(game, reader="ann"):
    return game.view("orders", reader)["standing"][0]


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_few_switches_stand_for_all_the_usual_orders_and_each_reads_back(ruleset):
    for modules in ((), max(legal_stacks(ruleset), key=len)):
        game = with_a_character(ruleset, modules)
        usual, before = standing(game), game.view("party")["characters"][0]["orders"]
        assert len(usual["switches"]) <= 9
        assert usual["orders"] == [each for each in usual["switches"] if each in usual["orders"]]

        for orders in (usual["switches"], usual["switches"][::2], usual["orders"]):
            game.send("orders.set", by="ann", orders=orders)
            assert standing(game)["orders"] == orders
        assert game.view("party")["characters"][0]["orders"] == before


def test_an_order_that_no_switch_stands_for_is_a_sentence_in_its_place():
    game = with_a_character("desperate")
    game.send("orders.set", by="ann", orders=[REROLL, "attack: ask"], default="flee")

    assert standing(game)["orders"] == [REROLL, "Ask me about a miss"]
    assert standing(game)["default"] == "flee"
    [mara] = game.view("party")["characters"]
    assert mara["orders_text"] == [f"{REROLL}.", "Otherwise ask me about a miss."]
    game.send("orders.set", by="ann", orders=mara["orders_text"])
    assert game.view("party")["characters"][0]["orders"] == mara["orders"]


def test_only_a_referee_reads_the_orders_of_monsters():
    game = Game()
    game.send("orders.set", who="monsters", at_once=True)

    assert (standing(game, "ref")["who"], standing(game, "ref")["at_once"]) == ("monsters", True)
    assert game.view("orders", "ann")["standing"] == []
