"""A field has a label, for people, and a path, for programs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from domain.text.refusal import Refused
from domain.text.words import spoken

Path = tuple[str | int, ...]
"""Names, and places in lists counted from 0."""

INITIALS = ("hp", "id", "npc", "url", "xp")

_FAULTS = {
    r"Object contains unknown field `(.*)`": "“{}” is unknown",
    r"Invalid (?:enum )?value '?(.*?)'?": "“{}” is unknown",
    r"Object missing required field `(.*)`": "“{}” is missing",
    r"Expected `.*": "a value is not of the right kind",
}


def label(field: str) -> str:
    """What a form calls it."""
    said = spoken(field)
    return said.upper() if field in INITIALS else said[:1].upper() + said[1:]


def quoted(field: str) -> str:
    return f"“{label(field[:100])}”"


def dotted(path: Path) -> str:
    """Such as `monsters[0].hit_dice`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:100]}" for step in path)
    return "".join(steps).removeprefix(".")


def labelled(path: Path) -> str:
    """Such as `Monsters 1, Hit dice`."""
    steps = (f" {s + 1}" if isinstance(s, int) else f", {label(s[:100])}" for s in path)
    return "".join(steps).removeprefix(", ")


def fault_in(error: Exception) -> str:
    """Why msgspec cannot read something that was stored, without its types and paths."""
    problem, *places = str(error).split(" - at `")
    for pattern, wording in _FAULTS.items():
        if match := re.fullmatch(pattern, problem, re.DOTALL):
            problem = wording.format(*(each[:100] for each in match.groups()))
            break
    # A fault inside a trait is reported from the inside out.
    steps = re.findall(r"(?<=\.)\w+|(?<=\[)\d+", "".join(reversed(places)))
    path = tuple(int(step) if step.isdecimal() else step for step in steps)
    return f"{problem}, at {labelled(path)}" if path else problem


@contextmanager
def inside(*path: str | int, is_said: bool = True) -> Iterator[None]:
    """A refusal raised here is about this field. If `is_said`, it begins with the label.

    With no path, the refusal is about something that the sender did not write.
    """
    try:
        yield
    except Refused as refusal:
        here = dotted(path)
        fields = tuple(f"{here}.{each}" for each in refusal.fields) or (here,)
        detail = f"{labelled(path)}: {refusal.detail}" if is_said else refusal.detail
        raise Refused(refusal.code, detail, fields if path else ()) from None
