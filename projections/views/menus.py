"""The lists that a client builds its menus and forms from."""

from typing import get_args

from msgspec import Struct

from domain.engine.command import Heading
from domain.mechanics.creatures.bestiary import Monster
from domain.model.stored import tag_of
from projections.views.actions import Available, Verb, available, verbs
from projections.views.barred import Barred, barred
from projections.views.due import Due, due
from projections.views.lens import Lens, View
from projections.views.schemas import Schema, schema_of
from projections.views.unfinished import adjustments


class ActionsView(View):
    actions: list[Available]
    headings: tuple[Heading, ...]
    """In the order of a menu."""
    due: list[Due]
    barred: list[Barred]
    """What a player might look for, and why it is not among the `actions`."""
    adjustments: list[str]
    """The types of command to offer once a new character's dice are known."""


def actions(lens: Lens) -> ActionsView:
    context, legal = lens.context, list(available(lens.context))
    return ActionsView(
        context.seq,
        legal,
        get_args(Heading),
        due(context, legal),
        list(barred(context, legal)),
        adjustments(context.rules),
    )


class CommandsView(View):
    commands: list[Verb]


def commands(lens: Lens) -> CommandsView:
    return CommandsView(lens.context.seq, verbs(lens.context))


class TraitsView(View):
    traits: dict[str, Schema]
    """By `type`, the JSON Schema of each trait that a definition may use."""


def traits(lens: Lens) -> TraitsView:
    usable = lens.context.rules.content.traits
    return TraitsView(lens.context.seq, {tag_of(kind): schema_of(kind) for kind in usable})


class Material(Struct):
    kind: str
    name: str
    text: str
    own: bool
    """The campaign defined it."""


class LibraryView(View):
    library: list[Material]


def library(lens: Lens) -> LibraryView:
    context, own = lens.context, lens.context.game.library
    book = (
        each for each in context.rules.content.bestiary.values() if not own.get(Monster, each.name)
    )
    return LibraryView(
        context.seq,
        [Material(tag_of(d), d.name, d.explain(), True) for d in own.definitions.values()]
        + [Material(tag_of(each), each.name, each.explain(), False) for each in book],
    )
