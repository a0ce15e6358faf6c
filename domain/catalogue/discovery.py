"""Finding the installed games and house rules. A broken one is left out, and stops no other."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import Distribution, EntryPoint, entry_points

from msgspec import convert

from domain.catalogue.vetting import FAMILIES, vet
from domain.engine.house_rule import HouseRule
from domain.engine.rules import Rules
from domain.model.stored import admit
from domain.text.refusal import Refused
from domain.text.words import Key, find

OURS = "hardtack"
_GAMES, _HOUSE_RULES = "hardtack.rulesets", "hardtack.house_rules"

GAMES: dict[str, Rules] = {}
"""As their authors wrote them. `rules_named` gives one that can be played."""
HOUSE_RULES: dict[str, type[HouseRule]] = {}
SOURCES: dict[str, EntryPoint] = {}
"""By name, where each of those came from."""
BROKEN: list[tuple[EntryPoint, str]] = []
"""Each that was left out, and why."""


@cache
def _name(package: Distribution) -> str:
    """`Distribution.name` reads and parses the package's whole description each time."""
    return package.name


def package_of(source: EntryPoint) -> str:
    return _name(source.dist) if source.dist else source.module


def packages_of(names: Iterable[str]) -> dict[str, str]:
    every = {name: package_of(SOURCES[name]) for name in names}
    return {name: package for name, package in every.items() if package != OURS}


def installed(typed: str, names: Iterable[str], what: str) -> str:
    """The name that a person means, in full."""
    for source, why in BROKEN:
        if source.name == typed and typed not in SOURCES:
            raise Refused("not_found", f"“{typed}” is installed, but fails to load. {why}")
    return find(typed, names, str, what)


def _top(module: str) -> str:
    return module.partition(".")[0]


def _load(source: EntryPoint, others: set[str]) -> None:
    """`others` are the Python packages whose steps and traits are not this one's to bring."""
    if source.name in SOURCES:
        raise ValueError(f"The package {package_of(SOURCES[source.name])} has that name already.")
    found = source.load()
    if source.group == _GAMES and not isinstance(found, Rules):
        raise TypeError(f"{source.value} is no “Rules”.")
    if source.group != _GAMES and not (isinstance(found, type) and issubclass(found, HouseRule)):
        raise TypeError(f"{source.value} is no subclass of “HouseRule”.")
    if convert(found.name, Key) != source.name or not found.summary:
        raise ValueError("It needs a “summary”, and the same “name” as its entry point.")
    if package_of(source) != OURS:
        vet(found, _top(source.module))
    admit(FAMILIES, lambda kind: _top(kind.__module__) not in others)
    SOURCES[source.name] = source
    if isinstance(found, Rules):
        GAMES[source.name] = found
    else:
        HOUSE_RULES[source.name] = found


def discover() -> None:
    every = entry_points()
    sources = [*every.select(group=_GAMES), *every.select(group=_HOUSE_RULES)]
    # Ours come first, so that no newcomer takes a name or a tag from them.
    sources.sort(key=lambda each: (package_of(each) != OURS, each.name))
    tops = {_top(each.module) for each in sources}
    for source in sources:
        try:
            _load(source, tops - {_top(source.module)})
        except (Exception, SystemExit) as error:
            if package_of(source) == OURS:
                raise
            BROKEN.append((source, f"{type(error).__name__}: {error}"))
