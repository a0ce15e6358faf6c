"""Everyday commands do not refuse for want of a field that has an obvious default."""

import pytest

from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game

CREATE = {
    "desperate": {"race": "dwarf", "culture": "barbarian", "code": "Pay"},
    "murdersoup": {"origin": "human"},
    "pilgrim": {"class": "warrior"},
    "wretches": {"spell": "sleep"},
}


def with_mara(ruleset="desperate"):
    game = Game(ruleset)
    game.send("character.create", by="ann", name="Mara", **CREATE.get(ruleset, {}))
    while waiting := [each for each in game.view("waiting")["waiting"] if "choice" in each]:
        game.send("choice.make", by="ann", option=waiting[0]["options"][0]["name"])
    return game


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_fight_needs_only_its_monsters_and_ends_by_default_in_a_truce(ruleset):
    game = with_mara(ruleset)
    game.send("fight.start", monsters=["3 goblins"])
    assert len(game.view("combat")["fights"]) == 1
    game.send("fight.end")
    assert [each["outcome"] for each in game.events("fight.ended")] == ["truce"]


@pytest.mark.parametrize(
    ("fields", "starter"),
    [
        ({}, "party"),
        ({"surprise": "foes"}, "foes"),
        ({"surprise": "foes", "started_by": "party"}, "party"),
    ],
)
def test_where_ties_depend_on_it_a_fight_is_started_by_the_party_or_by_surprise(fields, starter):
    game = with_mara()
    game.send("fight.start", monsters=["orc"], **fields)
    assert game.view("combat")["fights"][0]["started_by"] == starter


def test_the_only_loan_needs_no_name():
    game = with_mara()
    assert "no character on loan" in game.refused("character.reclaim", by="ann").detail
    game.send("character.lend", by="ann", to="bob")
    game.send("character.reclaim", by="ann")
    assert game.view("party")["characters"][0]["lender"] is None


def test_a_deadline_is_extended_by_a_day():
    def due(**span):
        game = with_mara()
        game.send("pace.set", span="2 days")
        game.send("check.call", command={"type": "check.roll", "task": "listen"})
        game.send("deadline.extend", **span)
        return game.view("waiting")["waiting"][0]["due"]

    assert due() == due(span="24 hours") < due(span="25 hours")
