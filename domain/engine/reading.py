"""From the JSON that a client sent to a typed command, or to a sentence on what is wrong."""

import re
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, ValidationError, convert, field, inspect, json, to_builtins

from domain.engine.command import Command
from domain.engine.rules import Rules
from domain.model.event import Audience
from domain.model.stored import revive
from domain.model.story import Action
from domain.text.refusal import Refused
from domain.text.words import Line, Name, listed

T = TypeVar("T")

CommandId = Annotated[str, Meta(min_length=1, max_length=128, pattern=r"^[ -~]+$(?!\n)")]
Faces = Annotated[tuple[Annotated[int, Meta(ge=0, le=10**9)], ...], Meta(max_length=2000)]


class Envelope(Struct, frozen=True, omit_defaults=True):
    """The fields that any command may carry."""

    id: CommandId
    type: Name
    as_: Name | None = field(default=None, name="as")
    faces: Faces | None = None
    if_asked: Annotated[tuple[Line, ...], Meta(max_length=40)] = ()
    """Standing orders for this command alone. They come before the character's own."""


_EXTRAS = frozenset(Envelope.__struct_encode_fields__) - {"type"}


class Request(Struct, frozen=True):
    envelope: Envelope
    command: Command
    sent: dict[str, Any]
    """All but the id, as it came."""

    def logged(self, audience: Audience) -> Action:
        fields: dict[str, Any] = to_builtins(self.envelope) | to_builtins(self.command)
        del fields["id"]
        if fields == self.sent:
            return Action(fields, audience=audience)
        plain = json.decode(json.encode(fields))  # With lists for its tuples, as JSON has.
        spelt = {name: each for name, each in self.sent.items() if plain.get(name, ...) != each}
        return Action(fields, spelt, audience=audience)


def read_request(rules: Rules, body: Any) -> Request:
    envelope = read(body, Envelope)
    fields = {key: value for key, value in body.items() if key not in _EXTRAS}
    sent = {**body}
    del sent["id"]
    return Request(envelope, read_command(rules, fields), sent)


def read_command(rules: Rules, fields: dict[str, Any]) -> Command:
    tag = str(fields.get("type"))
    if kind := rules.command_types.get(tag):
        return read(fields, kind)
    near = get_close_matches(tag, rules.command_types)
    hint = f"Did you mean {listed(near)}?" if near else "The `actions` view lists what you can do."
    raise Refused("unknown_command", f"This campaign has no command “{tag}”. {hint}")


def read(data: Any, kind: type[T], strict: bool = True) -> T:
    try:
        return convert(data, kind, strict=strict, dec_hook=revive)
    except ValidationError as error:
        raise _explained(str(error), kind) from None


def _explained(error: str, kind: type) -> Refused:
    problem, *places = error.split(" - at `$")
    # A fault inside a trait is reported from the inside out.
    path = "".join(place.rstrip("`") for place in reversed(places)).lstrip(".")
    at = f"`{path}`" if path else "The request"
    expected = _type_at(inspect.type_info(kind), re.findall(r"[a-z_]+", path))
    if limit := re.search(r"length <= (\d+)", problem):
        unit = "characters" if "`str`" in problem else "items"
        return Refused("over_limit", f"{at} is over the limit of {int(limit[1]):,} {unit}.")
    if missing := re.search(r"missing required field (`.*`)", problem):
        wanted = [
            f.type
            for each in expected
            for f in getattr(each, "fields", ())
            if f"`{f.name}`" == missing[1]
        ]
        values = [str(value) for each in wanted for value in getattr(each, "values", ())]
        return Refused(
            "malformed", f"{at} needs {missing[1]}{f': {listed(values)}' if values else ''}."
        )
    if unknown := re.search(r"unknown field (`.*`)", problem, re.DOTALL):
        known = [f.encode_name for each in expected for f in getattr(each, "fields", ())]
        hint = f" It takes {listed(known, 'and')}." if known else ""
        return Refused("malformed", f"{at} has no field {unknown[1][:100]}.{hint}")
    values = [str(value) for each in expected for value in getattr(each, "values", ())]
    if values and "enum" in problem:
        return Refused("malformed", f"{at} must be {listed(values)}.")
    if "matching regex" in problem or "`str` of length >=" in problem:
        return Refused("malformed", f"{at} is blank, or has a character that it cannot hold.")
    return Refused("malformed", f"{at} is not right: {problem[:1].lower()}{problem[1:1000]}.")


def _type_at(info: inspect.Type, path: list[str]) -> list[inspect.Type]:
    match info:
        case inspect.Metadata():
            return _type_at(info.type, path)
        case inspect.UnionType():
            return [found for each in info.types for found in _type_at(each, path)]
        case inspect.CollectionType():
            return _type_at(info.item_type, path)
        case inspect.StructType() if path:
            fields = (each for each in info.fields if each.encode_name == path[0])
            return [found for each in fields for found in _type_at(each.type, path[1:])]
        case _:
            return [] if path else [info]
