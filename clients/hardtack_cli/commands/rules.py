"""Looking up the rules, with no server."""

import re
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable

import click

from domain.catalogue.discovery import GAMES, HOUSE_RULES, SOURCES
from domain.catalogue.stacking import faults, house_rules_for, objection
from domain.engine.house_rule import HouseRule
from domain.engine.rules import Rules
from hardtack import Error
from hardtack_cli.commands.subcommand import answer, subcommand, text_of
from hardtack_cli.local.terminal import note, plain
from hardtack_cli.render.tables import table

_ROW = re.compile(r"^\| *((?:H-)?[A-Z]+\d+) *\|(.*)\| *$", re.MULTILINE)


@subcommand
@click.argument("words", nargs=-1)
def rules(words: tuple[str, ...]) -> None:
    """Alone, it lists the games, their house rules and their options. With an id or some words,
    it shows the rules that match. A game's name among the words keeps to that game.

    \b
    hardtack rules D24
    hardtack rules pilgrim morale
    """
    if words:
        _explain(text_of(words))
    else:
        _list()


def _list() -> None:
    games = [
        {"name": r.name, "summary": r.summary, "options": dict(r.options)}
        | {"modules": [each.name for each in house_rules_for(r.name)]}
        for r in GAMES.values()
    ]
    modules = [
        {"name": m.name, "summary": m.summary, "options": dict(m.options)}
        for m in HOUSE_RULES.values()
    ]
    listing = table("", "")
    everything: list[Rules | type[HouseRule]] = [*GAMES.values(), *HOUSE_RULES.values()]
    for each in everything:
        lines = [each.summary, *(f"{name}: {', '.join(v)}" for name, v in each.options.items())]
        if each.name in HOUSE_RULES:
            hosts = (name for name in GAMES if not objection(name, (each.name,)))
            lines.append(f"A house rule for {', '.join(hosts)}.")
        for place, line in enumerate(lines):
            name, style = ("", "dim") if place else (each.name, "")
            listing.add_row(plain(name, "bold"), plain(line, style))
    for fault in faults():
        note(fault)
    answer({"rulesets": games, "modules": modules}, listing)


def _books() -> Iterator[tuple[str, Traversable]]:
    """Each brings a `rules.md`, beside the module that its entry point names."""
    names = {import_module(each.module).__package__: name for name, each in SOURCES.items()}
    for package, name in (names | {"domain.house_rules": "house-rules"}).items():
        if package:
            yield name, files(package) / "rules.md"


def _rulebook() -> Iterator[dict[str, str]]:
    for book, file in _books():
        for id, row in _ROW.findall(file.read_text("utf-8") if file.is_file() else ""):
            rule, *rest = (cell.strip() for cell in re.split(r"(?<!\\)\|", row))
            ruling = next((cell[3:] for cell in rest if cell.startswith("R: ")), "")
            yield {"id": id, "book": book, "rule": rule, "ruling": ruling}


def _explain(asked: str) -> None:
    wanted, book = asked.lower().split(), list(_rulebook())
    found = [each for each in book if each["id"].lower() in wanted] or [
        each for each in book if all(word in " ".join(each.values()).lower() for word in wanted)
    ]
    if not found:
        raise Error("not_found", f"No rule has the id or the words “{asked}”.")
    listing = table("id", "book", "rule")
    for each in found:
        text = each["rule"] + (f" (Our ruling: {each['ruling']}.)" if each["ruling"] else "")
        listing.add_row(plain(each["id"], "bold"), plain(each["book"], "dim"), plain(text))
    answer({"rules": found}, listing)
