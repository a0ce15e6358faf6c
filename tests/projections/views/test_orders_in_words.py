import re

import pytest

from domain.catalogue.deciding import rules_named
from domain.catalogue.discovery import GAMES
from domain.catalogue.stacking import house_rules_for
from domain.engine.order_sentences import sentence
from domain.engine.orders import read_orders
from domain.model.plans import ASK, COMPARISONS, Order, Proviso
from hardtack_rules.testing import Game
from projections.views.orders import orders_text
from projections.views.phrases import phrase

STACKS = [(game, ()) for game in GAMES]
STACKS += [(game, (each.name,)) for game in GAMES for each in house_rules_for(game)]


@pytest.fixture
def game():
    game = Game()
    game.send(
        "character.create", by="ann", name="Mara", race="dwarf", culture="barbarian", code="Pay"
    )
    return game


def sheet(game):
    return game.view("party")["characters"][0]


@pytest.mark.parametrize(("ruleset", "modules"), STACKS)
def test_every_order_is_a_sentence_that_can_be_typed_back(ruleset, modules):
    rules = rules_named(ruleset, modules)
    for kind, asked in rules.orders.all_questions.items():
        things = ("oil flask",) if asked.names_things else ()
        orders = [Order(kind, option) for option in (*asked.options, *things, ASK)]
        names = [name for name in (*asked.facts, *rules.sheet.labels) if name not in asked.flags]
        tests = [Proviso(name, sign, -3) for name in names for sign in COMPARISONS]
        tests += [Proviso(name, "=", value) for name in asked.flags for value in (0, 1)]
        orders += [Order(kind, ASK, (each, tests[0])) for each in tests]
        for order in orders:
            said = sentence(rules, order)
            assert not re.search(r"[_<>=:,]", said)
            assert read_orders.__wrapped__(rules, (f"{said}.",)) == (order,), said


@pytest.mark.parametrize(("ruleset", "modules"), STACKS)
def test_the_usual_orders_are_one_line(ruleset, modules):
    rules = rules_named(ruleset, modules)
    usual = read_orders(rules, ("usual",))
    lines = orders_text(rules, usual)
    assert [line.startswith("The usual: ") for line in lines] == ([True] if usual else [])
    assert read_orders(rules, lines) == usual


def test_a_sheet_has_sentences_for_people_and_the_typed_form_for_programs(game):
    typed = ["damage: add die if ap >= 2 and total < 4", "damage: ask", "usual"]
    game.send("orders.set", by="ann", orders=typed, default="flee")
    shown = sheet(game)
    assert shown["orders_text"] == [
        "Add a damage die if I have 2 or more Action Points and the total is under 4.",
        "Otherwise ask me about damage.",
        "Then the usual: reroll a failure with 2+ Action Points.",
    ]
    assert shown["default_text"] == "Flee when away or late."
    assert shown["orders"][:2] == typed[:2]
    for again in ("orders", "orders_text"):
        game.send("orders.set", by="ann", orders=shown[again])
        assert sheet(game) == shown


def test_a_change_to_the_summary_of_the_usual_orders_is_refused_and_not_lost(game):
    changed = sheet(game)["orders_text"][0].replace("2", "3")
    assert "cannot be reworded" in game.refused("orders.set", by="ann", orders=[changed]).detail


def test_an_order_for_a_house_rule_that_is_off_is_not_shown(game):
    game.send("modules.set", on=["chases"])
    game.send("orders.set", by="ann", orders=["chase: hide if steps <= 0"])
    assert sheet(game)["orders_text"] == [
        "Look for somewhere to hide in a chase if our lead is 0 or less."
    ]
    game.send("modules.set", off=["chases"])
    assert sheet(game)["orders_text"] == []


@pytest.mark.parametrize(
    ("ruleset", "fields", "said"),
    [
        (
            "desperate",
            {"type": "combat.attack", "target": "c4.1", "weapon": "sling", "ambush": True},
            "attack Goblin 2 with sling (ambush)",
        ),
        ("desperate", {"type": "purchase.make", "thing": "rope", "tier": 0}, "buy rope at tier 0"),
        (
            "murdersoup",
            {"type": "check.roll", "task": "leap the pit", "target": 9},
            "save “leap the pit” (target 9)",
        ),
        ("desperate", {"type": "grapple.release"}, "release"),
    ],
)
def test_a_stored_command_reads_as_words(ruleset, fields, said):
    assert phrase(rules_named(ruleset, ()), fields, {"c4.1": "Goblin 2"}.get) == said
