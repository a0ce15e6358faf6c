"""Every folder here is a ruleset, and holds a `RULES`."""

from importlib import import_module
from pkgutil import iter_modules

from domain.aggregates.table import Table
from domain.engine.rules import Rules
from domain.refusal import require
from domain.words import find

RULESETS: dict[str, Rules] = {
    found.name: import_module(f"{__name__}.{found.name}").RULES for found in iter_modules(__path__)
}


def rules_named(ruleset: str, modules: tuple[str, ...]) -> Rules:
    require(not modules, "This server has no house rules to switch on.", "not_found")
    return RULESETS.get(ruleset) or RULESETS[find(ruleset, RULESETS, str, "ruleset")]


def rules_of(table: Table) -> Rules:
    return rules_named(table.ruleset, table.modules)
