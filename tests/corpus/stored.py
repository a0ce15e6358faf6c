"""Lists every stored tag, field and default: `python -m tests.corpus.stored` adds what is new.

A field goes by its path from a tag, so the list holds no name that only the code knows.
"""

import json
from pathlib import Path
from typing import get_args

from msgspec import NODEFAULT, UNSET, inspect, to_builtins

from domain.catalogue.deciding import variants
from domain.catalogue.discovery import GAMES
from domain.engine.reading import Envelope
from domain.model.entry import Entry
from domain.model.event import Event
from domain.model.library import AnyDefinition
from domain.model.state import AnyEvent
from domain.model.step import AnyStep
from domain.model.stored import family, tag_of
from domain.model.trait import AnyTrait
from domain.model.upgrades import UPGRADES
from hardtack_cli.local.seats import Seats
from server.archives.format import Part
from server.demo import Sample
from server.notices.devices import Device
from server.notices.hooks import Hook, Progress
from server.storage.vault import Pass

LIST = Path(__file__).with_name("stored.json")
FAMILIES = {AnyStep: "step", AnyTrait: "trait", AnyDefinition: "definition"}
FLOORS, CEILINGS = ("ge", "gt", "min_length"), ("le", "lt", "max_length")


def _tagged():
    kinds = {kind: f"event {tag_of(kind)}" for kind in get_args(AnyEvent)}
    for base, name in FAMILIES.items():
        kinds |= {kind: f"{name} {tag}" for tag, kind in family(base).items()}
    return kinds


class Listing:
    def __init__(self):
        self.tagged, self.lines = _tagged(), {}

    def root(self, path, kind):
        self.lines[path] = {}
        self._fields(path, inspect.type_info(kind))

    def _fields(self, path, struct):
        for field in struct.fields:
            if field.name in ("audience", "salt") and path.startswith("event "):
                continue
            line = self._line(f"{path} .{field.encode_name}", field.type)
            default = field.default_factory() if callable(field.default_factory) else field.default
            if field.required:
                line["required"] = True
            elif default not in (UNSET, NODEFAULT):
                line["default"] = json.loads(json.dumps(to_builtins(default)))

    def _line(self, path, kind):
        line = self.lines[path] = {"takes": []}
        self._describe(path, kind, line)
        return line

    def _describe(self, path, kind, line):
        name = type(kind).__name__.removesuffix("Type").lower()
        match kind:
            case inspect.Metadata():
                return self._describe(path, kind.type, line)
            case inspect.UnionType():
                for each in kind.types:
                    self._describe(path, each, line)
                return None
            case inspect.LiteralType():
                line["takes"] += map(json.dumps, kind.values)
                return None
            case inspect.CustomType():
                name = FAMILIES[kind.cls]
            case inspect.StructType() if kind.cls in self.tagged:
                name = self.tagged[kind.cls]
            case inspect.StructType() | inspect.NamedTupleType():
                self._fields(path, kind)
            case inspect.CollectionType():
                name = "list"
                self._line(f"{path}[]", kind.item_type)
            case inspect.TupleType():
                for place, each in enumerate(kind.item_types):
                    self._line(f"{path}[{place}]", each)
            case inspect.DictType():
                self._line(f"{path}{{key}}", kind.key_type)
                self._line(f"{path}{{}}", kind.value_type)
        line["takes"].append(name)
        for limit in (*FLOORS, *CEILINGS, "pattern"):
            if (value := getattr(kind, limit, None)) is not None:
                line[f"{name} {limit}"] = value
        return None


def stored_today():
    listing = Listing()
    records = {
        "entry": Entry,
        "every-event": Event,
        "envelope": Envelope,
        "token": Pass,
        "webhook": Hook,
        "device": Device,
    }
    records |= {"webhook-progress": Progress, "seats-file": Seats, "demo-file": Sample}
    records |= {f"backup {tag_of(kind)}": kind for kind in Part.__subclasses__()}
    for path, kind in (records | {path: kind for kind, path in listing.tagged.items()}).items():
        listing.root(path, kind)
    # A command is stored too: in its `action` event, and in declarations and terms.
    for rules in (each for ruleset in GAMES for each in variants(ruleset)):
        game = "+".join((rules.name, *rules.house_rules))
        listing.lines[f"rules {game}"] = {}
        for tag, kind in rules.command_types.items():
            listing.root(f"command {game} {tag}", kind)
        for name, values in rules.all_options.items():
            takes = [json.dumps(each) for each in values]
            listing.lines[f"option {game} {name}"] = {"takes": takes, "default": values[0]}
    return listing.lines


def without_repeats(lines):
    """Under a house rule, only what differs from the bare game."""

    def is_repeat(path):
        kind, game, *rest = [*path.split(" "), ""]
        bare = " ".join((kind, game.partition("+")[0], *rest)).strip()
        return kind != "rules" and bare != path and lines.get(bare) == lines[path]

    return {path: line for path, line in lines.items() if not is_repeat(path)}


def _is_taken(kind, line):
    """A single value, such as `"alive"` or `1`, is also taken by its whole type."""
    whole = "str" if kind.startswith('"') else "int" if kind.isdigit() else kind
    is_unlimited = not any(name.startswith(f"{whole} ") for name in line)
    return kind in line["takes"] or (whole in line["takes"] and is_unlimited)


def _narrowings(old, new):
    if lost := [each for each in old.get("takes", ()) if not _is_taken(each, new)]:
        yield f"no longer takes {', '.join(lost)}"
    defaults = {json.dumps(each.get("default", "none")) for each in (old, new)}
    if len(defaults) > 1 and not old.get("required"):
        yield f"had the default {old.get('default')!r}, and now {new.get('default')!r}"
    if new.get("required") and not old.get("required"):
        yield "is now required"
    for name, value in new.items():
        kind, _, limit = name.rpartition(" ")
        if kind in old.get("takes", ()):
            was = old.get(name)
            is_wider = was is not None and (
                (limit in FLOORS and value <= was) or (limit in CEILINGS and value >= was)
            )
            if value != was and not is_wider:
                yield f"has a tighter {limit}"


def _is_upgraded(path):
    kind, tag, *_ = [*path.split(" "), ""]
    return kind == "step" and tag in UPGRADES


def drift(stored, today):
    """Each way in which today's code would misread, or fail to read, what was stored."""
    for path, old in stored.items():
        if path in today:
            yield from (f"{path} {how}" for how in _narrowings(old, today[path]))
        elif not _is_upgraded(path):
            yield f"{path} is gone"
    for path, new in today.items():
        if new.get("required") and path not in stored and path.rpartition(" .")[0] in stored:
            yield f"{path} is new, and needs a default"


def written(lines):
    rows = (f"{json.dumps(path)}: {json.dumps(line)}" for path, line in sorted(lines.items()))
    return "{\n" + ",\n".join(rows) + "\n}\n"


def main():
    today, listed = stored_today(), json.loads(LIST.read_text())
    if faults := list(drift(listed, today)):
        raise SystemExit("\n".join(["Stored campaigns need these as they were:", *faults]))
    LIST.write_text(written({p: today.get(p, listed[p]) for p in listed} | without_repeats(today)))


if __name__ == "__main__":
    main()
