"""How a command is put to a person: what it is called, and what its form asks."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from msgspec import Struct

from domain.engine.command import Command
from domain.engine.context import Context
from domain.model.stored import tag_of
from domain.text.fields import label
from projections.views.schemas import command_schema
from projections.views.wording import Caution, Circumstance, Wording, homes, worded

LONGEST_TITLE = 48

_HOLDS: dict[Circumstance, Callable[[Context], object]] = {
    "referee": lambda context: context.me.is_referee,
    "choice_of_character": lambda context: context.me.is_referee or context.controlled()[1:],
    "fight": lambda context: context.game.combat.fights,
    "no_fight": lambda context: not context.game.combat.fights,
    "several_fights": lambda context: len(context.game.combat.fights) > 1,
    "scene": lambda context: context.table.scenes,
    "always": lambda _: True,
    "never": lambda _: False,
}
_HOLDERS: dict[str, Callable[[type[Command]], bool]] = {
    "check.call": lambda kind: kind.can_be_called,
    "terms.post": lambda kind: kind.takes_terms,
    "action.declare": lambda kind: "player" in kind.roles and "who" in kind.__struct_fields__,
}


class Form(Struct, omit_defaults=True):
    button: str
    """What sends it."""
    about: str
    """The explanation, for under its heading."""
    unasked: list[str] = []
    """Fields of the schema that would do nothing for this reader now."""
    rolls: bool = False
    """It may roll dice, so it takes `faces`."""
    either: list[list[str]] = []
    """Groups of fields of which only one can be given."""
    warnings: list[Caution] = []
    sends: dict[str, Any] = {}
    """Values that the form sends without asking."""
    leading: list[str] = []
    """Optional fields that are too likely to be folded away."""
    sets: bool = False
    """The view `forms` says what it would find set."""
    holds: list[str] | None = None
    """The types that a command within it may have."""


@cache
def wording_of(kind: type[Command]) -> Wording:
    return worded(tag_of(kind), homes(kind))


def title_of(kind: type[Command], offered: str = "") -> str:
    """An offer's own label, unless that is long or says only the verb."""
    title = wording_of(kind).title or label(kind.verb.replace("-", " "))
    who, _, deed = offered.rpartition(": ")
    if who and deed == kind.verb:
        return f"{who}: {title[0].lower()}{title[1:]}"
    return offered if 0 < len(offered) <= LONGEST_TITLE else title


def form_of(context: Context, kind: type[Command], needed: Collection[str] = ()) -> Form:
    wording, schema = wording_of(kind), command_schema(kind)
    optional = (name for name in schema["properties"] if name not in (*schema["required"], *needed))
    only = {name: wording.ask[name].only for name in optional if name in wording.ask}
    return Form(
        title_of(kind),
        wording.about or (kind.__doc__ or "").partition("\n")[0].replace("`", ""),
        [name for name, need in only.items() if need and not _HOLDS[need](context)],
        wording.rolls is not False,
        wording.either,
        wording.warn,
        wording.sends,
        wording.leading,
        kind.settings.__func__ is not Command.settings.__func__,  # type: ignore[attr-defined]
        _held(context, kind),
    )


def _held(context: Context, kind: type[Command]) -> list[str] | None:
    fits = _HOLDERS.get(tag_of(kind))
    return (
        [tag for tag, each in context.rules.command_types.items() if fits(each)] if fits else None
    )
