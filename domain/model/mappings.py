"""State's mappings are never changed in place, since earlier states share them."""

from typing import TypeVar

V = TypeVar("V")


def without(mapping: dict[str, V], key: str) -> dict[str, V]:
    if key not in mapping:
        return mapping
    rest = mapping.copy()
    del rest[key]
    return rest
