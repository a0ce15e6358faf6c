"""Offers name fights so that they can be told apart, and never ask for an entry by its number."""

import pytest

from domain.catalogue.deciding import context_for
from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game, play
from projections.views.actions import available
from projections.views.named import SHARED, render

HERO = {"culture": "barbarian", "code": "Keep faith", "occupation": "rogue"}


def offers(game, member="ref"):
    return list(available(context_for(game.state, game.member(member))))


def test_two_fights_of_one_name_are_told_apart():
    game = Game("desperate")
    game.send("character.create", by="ann", name="Mara", **HERO)
    game.send("character.create", by="bob", name="Osk", **HERO)
    game.send("scene.set", name="The crypt", members=["ann"], private=False)
    for name in ("Mara", "Osk"):
        game.send("fight.start", monsters=["goblin"], party=[name], surprise="party")
    titles = ["The goblin fight in The crypt (Mara)", "The goblin fight (Osk)"]
    assert [each["title"] for each in game.view("combat")["fights"]] == titles
    of_fights = [each for each in offers(game) if "fight" in each.schema["properties"]]
    assert of_fights and all(each.title.endswith(tuple(titles)) for each in of_fights)
    assert all(title in game.refused("fight.end").detail for title in titles)
    game.send("fight.end", fight=titles[1])
    assert [each["title"] for each in game.view("combat")["fights"]] == ["The goblin fight"]


def test_a_view_that_players_share_names_no_private_scene():
    game = Game("desperate")
    for player, name in (("ann", "Mara"), ("bob", "Osk")):
        game.send("character.create", by=player, name=name, **HERO)
        game.send("fight.start", monsters=["goblin"], party=[name], surprise="party")
    game.send("scene.set", name="The vault", members=["ann"])
    assert game.view("combat")["fights"][0]["title"] == "The goblin fight (Mara)"
    for name in SHARED:
        hers, his = (render(name, game.state, game.member(each)) for each in ("ann", "bob"))
        assert hers == his


@pytest.mark.parametrize("ruleset", GAMES)
def test_no_offer_asks_for_the_number_of_an_entry(ruleset):
    game = Game(ruleset, seed=1)
    play(game, 1, 40)
    for member in game.state.table.members.values():
        for action in available(context_for(game.state, member)):
            fields = action.schema["properties"]
            asked = fields.keys() - {*action.given, *action.choices, *action.form.unasked}
            assert not [name for name in asked if fields[name].get("exclusiveMaximum") == 2**53]
