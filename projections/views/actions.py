"""What a reader may do now. Each offer is tried against the rules, so legality is written once."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.command import Command, Heading, Offer, Pick
from domain.engine.context import Context
from domain.engine.gate import plan
from domain.engine.reading import read_command
from domain.model.stored import tag_of
from domain.table.commands import heading_of
from domain.text.refusal import Refused
from projections.views.schemas import Schema, command_schema

MAX_TRIES = 300


class Available(Struct):
    type: str
    verb: str
    argument: str | None
    """The field that the words after the verb fill."""
    summary: str
    label: str
    given: dict[str, Any]
    """Fields to send as they are."""
    choices: dict[str, list[Pick]]
    """The legal values of a field, or of its items."""
    only_if: dict[str, dict[str, str]]
    """Fields to ask for when others have these values, and to leave out otherwise."""
    example: dict[str, Any]
    """A whole command that would be accepted now."""
    schema: Schema
    heading: Heading


class Verb(Struct):
    type: str
    verb: str
    argument: str | None
    summary: str
    schema: Schema
    heading: Heading


def _kinds(context: Context) -> list[type[Command]]:
    kinds = context.rules.command_types.values() if context.me.is_seated else ()
    return [kind for kind in kinds if context.me.role in kind.roles and not kind.is_internal]


def _summary(kind: type[Command]) -> str:
    return (kind.__doc__ or "").partition("\n")[0]


def verbs(context: Context) -> list[Verb]:
    """Every command of the reader's role, legal now or not."""
    return [
        Verb(tag_of(k), k.verb, k.argument, _summary(k), command_schema(k), heading_of(k))
        for k in _kinds(context)
    ]


def available(context: Context) -> Iterator[Available]:
    for kind in _kinds(context):
        yield from offered(context, kind)


def _with_terms(context: Context, kind: type[Command]) -> Iterator[Offer]:
    posted = [each for each in context.game.plans.terms.values() if each["type"] == tag_of(kind)]
    for offer in kind.offers(context):
        yield offer
        for terms in posted:
            given = offer.given | {name: value for name, value in terms.items() if name != "type"}
            choices = {name: picks for name, picks in offer.choices.items() if name not in given}
            label = f"{offer.label}: {terms[kind.argument or '']}"
            yield replace(offer, label=label, given=given, choices=choices)


def offered(context: Context, kind: type[Command]) -> Iterator[Available]:
    for offer in _with_terms(context, kind):
        fields = command_schema(kind)["properties"]
        required = list(dict.fromkeys((*command_schema(kind)["required"], *offer.needs)))
        example = _first_legal(context, kind, offer, required)
        if example is None:
            continue
        choices = {
            name: [
                pick
                for pick in options
                if _is_legal(context, example | {name: _value(fields[name], pick.value)})
            ]
            for name, options in offer.choices.items()
        }
        useless = {*offer.without, *(name for name, legal in choices.items() if not legal)}
        fields = {name: field for name, field in fields.items() if name not in useless}
        yield Available(
            tag_of(kind),
            kind.verb,
            kind.argument,
            _summary(kind),
            offer.label or _summary(kind).rstrip("."),
            offer.given,
            {name: legal for name, legal in choices.items() if legal},
            offer.only_if,
            example,
            command_schema(kind) | {"properties": fields, "required": required},
            heading_of(kind),
        )


def _first_legal(
    context: Context, kind: type[Command], offer: Offer, required: list[str]
) -> dict[str, Any] | None:
    fields = command_schema(kind)["properties"]
    fixed = {"type": tag_of(kind), **kind.example, **offer.example, **offer.given}
    candidates = {
        name: [_value(fields[name], pick.value) for pick in offer.choices[name]]
        if name in offer.choices
        else fields[name]["enum"]
        for name in required
        if name not in fixed
    }
    tries = (
        fixed | dict(zip(candidates, each, strict=True)) for each in product(*candidates.values())
    )
    return next((each for each in islice(tries, MAX_TRIES) if _is_legal(context, each)), None)


def _value(field: Schema, value: str | int) -> Any:
    return [value] if field.get("type") == "array" else value


def _is_legal(context: Context, fields: dict[str, Any]) -> bool:
    try:
        plan(context, read_command(context.rules, fields))
    except Refused:
        return False
    return True
