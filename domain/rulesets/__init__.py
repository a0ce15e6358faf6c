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

from domain.aggregates.library import Defined
from domain.aggregates.table import Table
from domain.engine.house_rule import HouseRule
from domain.engine.rules import Rules
from domain.house_rules import HOUSE_RULES
from domain.refusal import Refused, too_new
from domain.step import Runnable
from domain.stored import family
from domain.trait import Hooks
from domain.words import find, listed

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

for _base in (Runnable, Hooks, Defined):
    family(_base)  # A duplicate tag stops the program as it starts, and not a campaign later.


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
    """It refuses a campaign that is played under rules, or a revision, that we do not have."""
    rules = RULESETS.get(table.ruleset)
    if rules is None or (table.modules and not HOUSE_RULES.keys() >= set(table.modules)):
        names = listed((table.ruleset, *table.modules), "and")
        raise too_new(f"This campaign plays {names:.200}, which this version does not have")
    if table.modules:
        rules = _stacked(rules, table.modules)
    if table.revision > rules.revision or table.core > rules.core:
        raise too_new(
            f"This campaign is at revision {table.revision} of its rules and {table.core} of the "
            f"core, and this version has {rules.revision} and {rules.core}"
        )
    return rules
