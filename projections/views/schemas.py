"""JSON Schema for commands and traits, from their structs."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.json import schema

from domain.engine.command import Command
from domain.model.stored import family
from domain.text.fields import INITIALS, label

Schema = dict[str, Any]


def open_family(base: type) -> Schema:
    """The `schema_hook` for steps and traits."""
    tags = {"enum": sorted(family(base))}
    return {"anyOf": [{"type": "object", "properties": {"type": tags}, "required": ["type"]}, tags]}


@cache
def schema_of(kind: type[Struct]) -> Schema:
    whole = schema(kind, schema_hook=open_family)
    parts = whole["$defs"]
    for fields in (part.get("properties", {}) for part in parts.values()):
        # A form makes any other label from the field's name.
        fields |= {
            name: fields[name] | {"title": label(name)} for name in INITIALS if name in fields
        }
    root: Schema = parts.pop(whole["$ref"].rpartition("/")[2])
    return {**root, "$defs": parts} if parts else root


@cache
def command_schema(kind: type[Command]) -> Schema:
    root = schema_of(kind)
    return root | {"properties": {name: plain(each) for name, each in root["properties"].items()}}


def plain(field: Schema) -> Schema:
    """An optional field is simply left out, so a form need not look through `anyOf` for null."""
    kinds: list[Schema] = [each for each in field.get("anyOf", ()) if each != {"type": "null"}]
    if len(kinds) != 1:
        return field
    return kinds[0] | {key: field[key] for key in field if key not in ("anyOf", "default")}
