"""Finding a plug-in's mistakes as it loads, and not in the middle of someone's game."""

from typing import Annotated

from msgspec import Meta, Struct, convert, inspect

from domain.catalogue.completing import completed
from domain.engine.house_rule import HouseRule
from domain.engine.rules import Need, Rules
from domain.model.library import AnyDefinition
from domain.model.step import AnyStep
from domain.model.stored import descendants
from domain.model.trait import AnyTrait
from domain.text.words import Key

FAMILIES = (AnyStep, AnyTrait, AnyDefinition)


class _Stated(Struct):
    """What the catalogue reads from every game and house rule, played or not."""

    summary: str
    revision: int
    options: dict[Key, Annotated[tuple[str, ...], Meta(min_length=1)]]
    needs: tuple[Need, ...] = ()
    clashes: dict[str, str] = {}
    refuses: dict[str, str] = {}
    order: int = 0


def vet(found: Rules | type[HouseRule], package: str) -> None:
    convert(found, _Stated, from_attributes=True)
    commands = completed(found).commands if isinstance(found, Rules) else found.commands
    for kind in commands:
        # Types are read lazily.
        inspect.type_info(kind)
        if not (kind.__struct_config__.tag and getattr(kind, "verb", None)):
            raise ValueError(f"The command {kind.__name__} needs a “tag” and a “verb”.")
    for stored in (kind for base in FAMILIES for kind in descendants(base)):
        if stored.__module__.partition(".")[0] == package and issubclass(stored, Struct):
            inspect.type_info(stored)
            if not (stored.__struct_config__.tag or stored.__subclasses__()):
                raise ValueError(f"{stored.__name__} may be stored in a log, so it needs a “tag”.")
