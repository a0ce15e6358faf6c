"""A whole stat line, put together from its parts."""

import re
from collections import defaultdict

from msgspec import Struct

from domain.mechanics.creatures.stat_lines.attacks import StatAttack, read_attacks
from domain.mechanics.creatures.stat_lines.figures import (
    read_armour_class,
    read_hit_dice,
    read_morale,
)
from domain.mechanics.creatures.stat_lines.parts import Part, plain, read_parts, split
from domain.mechanics.creatures.stat_lines.report import MAX_NAME, Report, lines
from domain.text.refusal import require

MAX_TEXT = 4000

_NEXT_SPECIAL = re.compile(r";|,(?!\d{3}\b)")
_NOTHING = ("nil", "none", "-", "n/a")
_HOW_MANY = re.compile(r"^\d[\dd+-]*+ ?x? | ?\((?:x ?)?\d[^()]*\)$| x ?\d++$")


class StatLine(Struct, frozen=True):
    name: str
    hit_dice: int  # 0 means under one.
    hit_dice_bonus: int
    armour_class: int | None  # Always ascending.
    morale: int | None
    attacks: tuple[StatAttack, ...]
    specials: tuple[str, ...]
    unique: bool
    read: tuple[str, ...]  # How each part was understood.
    unread: tuple[str, ...]  # Everything else, as typed.


def read_stat_line(text: str) -> StatLine:
    """Refuses with `malformed`, naming the field and the cause, or with `over_limit`."""
    too_long = f"A stat line can have at most {MAX_TEXT:,} characters."
    require(len(text) <= MAX_TEXT, too_long, "over_limit")
    fields: defaultdict[str, list[Part]] = defaultdict(list)
    for place, part in enumerate(read_parts(text)):
        if not part.field and plain(part.value) == "unique":
            fields["frequency"].append(part)
        else:
            fields[part.field or ("other" if place else "name")].append(part)

    report = Report()
    for part in fields["other"]:
        report.leave(part)
    name = _name(fields["name"], report)
    hit_dice, bonus = read_hit_dice(fields["hd"], report)
    return StatLine(
        name=name,
        hit_dice=hit_dice,
        hit_dice_bonus=bonus,
        armour_class=read_armour_class(fields["ac"] + fields["aac"], report),
        morale=read_morale(fields["morale"], report),
        attacks=read_attacks(fields["attacks"], fields["damage"], report),
        specials=_specials(fields["special"], report),
        unique=_unique(fields["frequency"], report),
        read=tuple(report.read),
        unread=report.unread,
    )


def _name(parts: list[Part], report: Report) -> str:
    name = ""
    for part in parts:
        typed, how_many = part.value.strip(" :-–—"), ""
        if found := _HOW_MANY.search(plain(typed)):
            how_many = typed[found.start() : found.end()]
            typed = (typed[: found.start()] + typed[found.end() :]).strip()
        if name or len(typed) > MAX_NAME or not any(map(str.isalpha, typed)):
            report.leave(part)
            continue
        name = typed
        report.understood(name, "the name")
        report.leave(part, how_many)
    return name


def _specials(parts: list[Part], report: Report) -> tuple[str, ...]:
    specials: list[str] = []
    for part in parts:
        items = [item for item in split(part.value, _NEXT_SPECIAL) if plain(item) not in _NOTHING]
        specials += [line for item in items for line in lines(item)]
        report.understood(part.typed, "special, kept as written" if items else "nothing special")
    return tuple(specials)


def _unique(parts: list[Part], report: Report) -> bool:
    unique = False
    for part in parts:
        if plain(part.value).startswith("unique"):
            unique = True
            report.understood(part.typed, "a unique monster")
            report.leave(part, part.value[len("unique") :])
        else:
            report.leave(part)
    return unique
