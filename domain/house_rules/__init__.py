"""Every file or folder here is a house rule, and holds a `HOUSE_RULE`."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from domain.engine.house_rule import HouseRule

HOUSE_RULES: dict[str, HouseRule[Any]] = {
    found.name: import_module(f"{__name__}.{found.name}").HOUSE_RULE
    for found in iter_modules(__path__)
}
