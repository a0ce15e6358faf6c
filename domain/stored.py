"""Open families of tagged structs.

Steps and traits are stored in events, yet any ruleset may add to them, so no closed union can
list them. A field is typed with the family's plain base class, and `revive` finds the struct.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any

from msgspec import Struct, ValidationError, convert


class DuplicateTag(Exception):
    pass


def descendants(base: type[object]) -> Iterator[type]:
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


@cache
def family(base: type) -> dict[str, type[Struct]]:
    """Every struct of a family, by tag. Call it only once the rulesets are imported."""
    found: dict[str, type[Struct]] = {}
    for kind in descendants(base):
        is_stored = issubclass(kind, Struct) and kind.__struct_config__.tag
        if is_stored and (other := found.setdefault(tag_of(kind), kind)) is not kind:
            names = " and ".join(f"{each.__module__}.{each.__name__}" for each in (other, kind))
            raise DuplicateTag(
                f"{names} are both stored as `{tag_of(kind)}`, so old campaigns could be read "
                "as the wrong one. Give the newer a tag of its own."
            )
    return found


def revive(base: type, data: Any) -> Any:
    """The `dec_hook` of every decoder that can meet a step or a trait."""
    fields = data if isinstance(data, dict) else {"type": data}  # A bare word takes the defaults.
    said = str(fields.get("type"))
    tag = "_".join(said.lower().replace("-", " ").split())
    if tag not in family(base):
        near = get_close_matches(tag, family(base), 1)
        raise ValidationError(
            f"There is no `type` “{said[:100]}”{f'; try {near[0]}' if near else ''}"
        )
    return convert({**fields, "type": tag}, family(base)[tag], dec_hook=revive)


def tag_of(struct: Any) -> str:
    return str(struct.__struct_config__.tag)
