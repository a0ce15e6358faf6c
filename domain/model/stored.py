"""Open families of tagged structs.

Steps and traits are stored in events, yet any ruleset may add to them, so no closed union can
list them. A field is typed with the family's plain base class, and `revive` finds the struct.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from msgspec import Struct, ValidationError, convert

from domain.model.upgrades import UPGRADES


class DuplicateTag(Exception):
    pass


_FAMILIES: defaultdict[type, dict[str, type[Struct]]] = defaultdict(dict)


def descendants(base: type[object]) -> Iterator[type]:
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


def family(base: type) -> dict[str, type[Struct]]:
    """By tag, every struct of a family that has been admitted."""
    return _FAMILIES[base]


def admit(bases: Iterable[type], is_wanted: Callable[[type], bool]) -> None:
    """Let the wanted structs of these families be read from logs: all of them, or none."""
    grown = {base: dict(family(base)) for base in bases}
    for base, found in grown.items():
        for kind in filter(is_wanted, descendants(base)):
            if not (issubclass(kind, Struct) and kind.__struct_config__.tag):
                continue
            if found.setdefault(tag := tag_of(kind), kind) is not kind or tag in UPGRADES:
                raise DuplicateTag(
                    f"{kind.__module__}.{kind.__name__} is stored as “{tag}”, which is taken, so "
                    "old campaigns could be misread. Give it a tag of its own."
                )
    _FAMILIES.update(grown)


def revive(base: type, data: Any) -> Any:
    """The `dec_hook` of every decoder that can meet a step or a trait."""
    fields = data if isinstance(data, dict) else {"type": data}  # A bare word takes the defaults.
    said = str(fields.get("type"))
    tag = tag_in(said)
    if tag in UPGRADES and UPGRADES[tag][0] in family(base):
        tag, upgraded = UPGRADES[tag]
        try:
            fields = upgraded(fields)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValidationError(f"A “{said[:100]}” is not as it was stored: {error}") from None
    if tag not in family(base):
        near = get_close_matches(tag, family(base), 1)
        raise ValidationError(
            f"There is no type “{said[:100]}”{f'; try {near[0]}' if near else ''}"
        )
    return convert({**fields, "type": tag}, family(base)[tag], dec_hook=revive)


def tag_in(said: str) -> str:
    return "_".join(said.lower().replace("-", " ").split())


def tag_of(struct: Any) -> str:
    return str(struct.__struct_config__.tag)
