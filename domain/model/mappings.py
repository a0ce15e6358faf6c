"""State's mappings are never changed in place, since earlier states share them."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def without(mapping: dict[K, V], key: K) -> dict[K, V]:
    if key not in mapping:
        return mapping
    rest = mapping.copy()
    del rest[key]
    return rest
