"""The named schemas that both documents have: entries, events, commands and views."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any, get_type_hints

from msgspec.json import schema_components

from domain.engine.command import Command
from domain.engine.reading import Envelope
from domain.entry import Entry
from domain.rulesets import RULESETS, variants
from domain.stored import descendants, tag_of
from projections.schemas import Schema, open_family
from projections.story import Passage
from projections.views import VIEWS
from server.api.shapes import SCHEMAS, ref

VIEW_TYPES = {name: get_type_hints(view)["return"] for name, view in VIEWS.items()}


def info(description: str) -> Schema:
    return {"title": "Hardtack", "version": version("hardtack"), "description": description}


def _commands() -> list[type[Command]]:
    """By descent, since a house rule's command is in no ruleset until a campaign asks for it."""
    kinds: set[Any] = set(descendants(Command))
    sendable = (kind for kind in kinds if kind.__struct_config__.tag and not kind.is_internal)
    return sorted(sendable, key=lambda kind: (tag_of(kind), kind.__module__, kind.__name__))


class Components:
    def __init__(self, wanted: Iterable[Any]) -> None:
        commands = _commands()
        kinds = [Entry, Passage, Envelope, *commands, *VIEW_TYPES.values(), *wanted]
        refs, self.schemas = schema_components(
            kinds, schema_hook=open_family, ref_template=SCHEMAS + "{name}"
        )
        self.refs: dict[Any, Schema] = dict(zip(kinds, refs, strict=True))
        entry = self.of(Entry)
        entry["description"] = "One accepted command and all that came of it."
        entry["properties"]["text"] = {"type": "string", "description": "Narration. Not hashed."}
        events = entry["properties"]["events"]
        self.schemas["AnyEvent"], events["items"] = events["items"], ref("AnyEvent")
        self.schemas["AnyView"] = {"anyOf": [self.refs[kind] for kind in VIEW_TYPES.values()]}
        self.schemas["AnyCommand"] = {
            "description": "Rulesets may give one `type` different fields. "
            "A campaign's `commands` view has those that apply to it.",
            "anyOf": [self._enveloped(kind) for kind in commands],
        }

    def name(self, kind: Any) -> str:
        return str(self.refs[kind]["$ref"]).removeprefix(SCHEMAS)

    def of(self, kind: Any) -> Schema:
        schema: Schema = self.schemas[self.name(kind)]
        return schema

    def _enveloped(self, kind: type[Command]) -> Schema:
        envelope, own = self.of(Envelope), self.of(kind)
        own["properties"] = envelope["properties"] | own["properties"]
        own["required"] = list(dict.fromkeys(envelope["required"] + own["required"]))
        own["x-roles"] = kind.roles
        own["x-rulesets"] = [
            name
            for name in RULESETS
            if any(kind in rules.command_types.values() for rules in variants(name))
        ]
        self._untag(own, set())
        return self.refs[kind]

    def _untag(self, node: Any, seen: set[str]) -> None:
        """msgspec writes every tag as required, yet needs one only to choose within a union."""
        if isinstance(node, dict) and "discriminator" not in node:
            name = str(node.get("$ref", "")).removeprefix(SCHEMAS)
            if name in self.schemas and name not in seen:
                inner = self.schemas[name]
                if len(inner.get("properties", {}).get("type", {}).get("enum", ())) == 1:
                    inner["required"] = [each for each in inner["required"] if each != "type"]
                self._untag(inner, seen | {name})
            node = list(node.values())
        if isinstance(node, list):
            for each in node:
                self._untag(each, seen)
