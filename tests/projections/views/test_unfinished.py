"""What a character has yet to pick is said to its player, and holds nobody up."""

import pytest

from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game


def lacks(game, reader="ann"):
    found = game.view("waiting", reader)["unfinished"]
    assert game.view("turn", reader)["unfinished"] == found
    due = [(each["wait"]["text"], each["types"]) for each in game.view("actions", reader)["due"]]
    assert all((each["text"], [each["type"]]) in due for each in found)
    return [each["text"] for each in found]


def finish(game):
    """Do whatever is due, by its own example."""
    for _ in range(20):
        view = game.view("actions", "ann")
        if not view["due"]:
            return
        due = view["due"][0]
        offer = next(each for each in view["actions"] if each["type"] == due["types"][0])
        fields = dict(offer["example"])
        game.send(fields.pop("type"), by="ann", **fields)
    raise AssertionError(f"It is never finished: {due}")


@pytest.mark.parametrize("ruleset", GAMES)
def test_doing_what_is_due_finishes_a_character(ruleset):
    game = Game(ruleset, seed=5)
    finish(game)
    assert len(game.view("party", "ann")["characters"]) == 1
    assert lacks(game) == []


def test_a_pilgrim_is_reminded_of_each_pick_but_not_in_a_fight():
    game = Game("pilgrim", seed=1)
    game.send("character.create", by="ann", name="Mara", school="dreams", **{"class": "occultist"})
    for number in ("free_languages", "free_spells"):
        game.send("number.set", who="Mara", number=number, value=2, reason="a gift")
    assert lacks(game) == [
        "Mara has 2 languages to name. Scores cannot be traded after that.",
        "Mara has 4 skill points to spend.",
        "Mara has 2 spells to pick.",
    ]
    assert game.view("waiting", "ann")["waiting"] == lacks(game, "ref") == lacks(game, "bob") == []
    fighting = game.copy()
    fighting.send("fight.start", monsters=["bandit"], started_by="party")
    assert lacks(fighting) == []
    finish(game)
    assert game.numbers("Mara")["free_languages"] == game.numbers("Mara")["free_spells"] == 0

    game.send("number.set", who="Mara", number="free_spells", value=5, reason="a gift")
    finish(game)  # The book runs out of spells first, and then the reminder stops.
    game.send("deed.reward", deed="A vow kept", xp=2000)
    game.send("session.open")
    game.send("session.close")
    assert lacks(game) == ["Mara has 2 skill points to spend.", "Mara has 3 save points to spend."]


def test_a_wretch_is_reminded_of_a_new_level():
    game = Game("wretches", seed=1)
    finish(game)
    game.send("xp.award", amount=1000)
    assert lacks(game) == ["Stranger 1 has 1 new level to spend."]
