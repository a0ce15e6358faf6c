import json

from domain.catalogue.discovery import GAMES, HOUSE_RULES
from hardtack_cli.main import run


def asked(capsys, *words):
    assert run(["rules", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_it_lists_every_ruleset_and_house_rule_with_options(capsys):
    assert run(["rules"]) == 0
    shown = capsys.readouterr().out
    assert all(name in shown for name in (*GAMES, *HOUSE_RULES, "firearm_armour"))
    games = {each["name"]: each["modules"] for each in asked(capsys)["rulesets"]}
    assert "firearms" in games["pilgrim"] and "firearms" not in games["wretches"]


def test_an_id_in_any_case_finds_that_rule_alone(capsys):
    assert [each["id"] for each in asked(capsys, "d2", "h-all2")["rules"]] == ["D2", "H-ALL2"]


def test_words_find_rules_and_a_game_narrows_them(capsys):
    everywhere, narrowed = (asked(capsys, *w)["rules"] for w in (["Morale"], ["pilgrim", "morale"]))
    assert 0 < len(narrowed) < len(everywhere)


def test_no_match_is_an_error(capsys):
    assert run(["rules", "spaceships"]) != 0
    assert "No rule" in capsys.readouterr().err
