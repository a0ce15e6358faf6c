"""Every folder here is a ruleset, and holds a `RULES`.

Its `stand_ins` folder has a file for each house rule, with a `FIT`: what that house rule needs,
or a sentence that says why the two cannot be played together.
"""

from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import permutations
from pkgutil import iter_modules
from typing import Any

from domain.aggregates.table import Table
from domain.engine.house_rule import HouseRule
from domain.engine.rules import Rules
from domain.house_rules import HOUSE_RULES
from domain.refusal import Refused
from domain.words import find

RULESETS: dict[str, Rules] = {
    found.name: import_module(f"{__name__}.{found.name}").RULES for found in iter_modules(__path__)
}


def _fits(ruleset: str) -> dict[str, object]:
    folder = import_module(f"{__name__}.{ruleset}.stand_ins")
    return {
        found.name: import_module(f"{folder.__name__}.{found.name}").FIT
        for found in iter_modules(folder.__path__)
        if found.name in HOUSE_RULES
    }


FITS = {name: _fits(name) for name in RULESETS}


def objection(ruleset: str, modules: tuple[str, ...]) -> str | None:
    for name in modules:
        fit = FITS[ruleset].get(name, "It has no rolls to stand in for that house rule's.")
        if isinstance(fit, str):
            return f"`{name}` cannot be played with `{ruleset}`. {fit}"
    for one, other in permutations(modules, 2):
        if why := HOUSE_RULES[one].clashes.get(other):
            return f"`{one}` cannot be played with `{other}`. {why}"
    return None


def house_rules_for(ruleset: str) -> list[HouseRule[Any]]:
    return [rule for name, rule in HOUSE_RULES.items() if not objection(ruleset, (name,))]


def variants(ruleset: str) -> list[Rules]:
    """The ruleset alone, and with each house rule that it takes."""
    return [RULESETS[ruleset], *(rules_named(ruleset, (r.name,)) for r in house_rules_for(ruleset))]


def spelt_out(modules: tuple[str, ...]) -> tuple[str, ...]:
    """In full, once each, and in the order that they are laid on."""
    names = {find(typed, HOUSE_RULES, str, "house rule") for typed in modules}
    return tuple(sorted(names, key=lambda name: (HOUSE_RULES[name].order, name)))


@cache
def _stacked(rules: Rules, modules: tuple[str, ...]) -> Rules:
    if why := objection(rules.name, modules):
        raise Refused("illegal", why)
    rules = replace(rules, fits={name: FITS[rules.name][name] for name in modules})
    for rule in map(HOUSE_RULES.__getitem__, modules):
        laid = rule.lay_on(rules, rules.fits[rule.name])
        options = {**laid.options, **rule.options}
        rules = replace(laid, options=options, revision=laid.revision + rule.revision - 1)
    return rules


def rules_named(ruleset: str, modules: tuple[str, ...]) -> Rules:
    rules = RULESETS.get(ruleset) or RULESETS[find(ruleset, RULESETS, str, "ruleset")]
    return _stacked(rules, spelt_out(modules)) if modules else rules


def rules_of(table: Table) -> Rules:
    if rules := RULESETS.get(table.ruleset):
        if not table.modules:
            return rules
        if HOUSE_RULES.keys() >= set(table.modules):
            return _stacked(rules, table.modules)
    return rules_named(table.ruleset, table.modules)
