"""Hit Dice, armour class and morale."""

import re

from domain.mechanics.creatures.stat_lines.parts import Part, plain
from domain.mechanics.creatures.stat_lines.report import Report, quote, refuse

MAX_HIT_DICE = 100
_UNARMOURED_SUM = 19  # Descending 9 is ascending 10.

_POINTS = r" ?(?:hp|hit points?)\b"
_UNDER_ONE = re.compile(
    rf"(?:1/[2348]|[½¼⅓⅛]|0?\.(?:5|25)|< ?1|1?d[2-6]{_POINTS}|1?d[2-4]|(?:1 ?- ?)?[1-7]{_POINTS})"
    r"(?!\d)\**"
)
_HIT_DICE = re.compile(rf"(-?\d++)(?:d(?:6|8|10)\b)?\**(?: ?([-+]) ?(\d++)(?:{_POINTS})?)?\**")
_CHOICE = re.compile(r" ?(?:-|/|,|to|or|, or) ?\d")
_UNFINISHED = re.compile(rf"\w|\.\d| ?[-+]$| ?\+ ?\d| ?[½¼]|{_POINTS}(?! ?:? ?\d)")
_ARMOUR = re.compile(
    r"(-?\d{1,2})(?![\d%]|\.\d)(?: ?\[([-+]?\d{1,2})\]| ?\((\d\d)\)|/(\d\d)\b)?",
)
_MARKED_ASCENDING = re.compile(r" ?[(\[]?(?:aac|ascending)(?: ?:? ?(\d\d?))?\b[)\]]?")
_MORALE = re.compile(r"\d\d?(?![\w%]|\.\d| ?- ?\d)")


def read_hit_dice(parts: list[Part], report: Report) -> tuple[int, int]:
    if not parts:
        refuse("HD", "the line gives no Hit Dice. Add them, as in HD 4+1.")
    part, *others = parts
    if others:
        both = f"{quote(part.typed)} and {quote(others[0].typed)}"
        refuse("HD", f"given twice, as {both}. Paste one monster at a time.")
    value, typed = plain(part.value), quote(part.typed)
    if found := _UNDER_ONE.match(value):
        dice, bonus, meaning = 0, 0, "under 1 Hit Die"
    elif found := _HIT_DICE.match(value):
        dice, bonus = int(found[1]), int(found[2] + found[3]) if found[2] else 0
        meaning = f"{dice} Hit {'Die' if dice == 1 else 'Dice'}" if dice else "under 1 Hit Die"
        meaning += f", {bonus:+}" if bonus else ""
    if not found or _UNFINISHED.match(value, found.end()):
        refuse("HD", f"{typed} is not a number of Hit Dice, such as 4, 4+1 or 1/2.")
    if not 0 <= dice <= MAX_HIT_DICE:
        refuse("HD", f"{typed} is not from 0 to {MAX_HIT_DICE}.")
    if (-bonus > dice and "d" not in found[0]) or _CHOICE.match(value, found.end()):
        refuse("HD", f"{typed} is a range. Pick one number of Hit Dice.")
    if abs(bonus) > 999:
        refuse("HD", f"{typed} adds or takes more than 999.")
    _used(part, found.end(), meaning, report)
    return dice, bonus


def read_armour_class(parts: list[Part], report: Report) -> int | None:
    armour = None
    for part in sorted(parts, key=lambda part: part.field != "aac"):
        found = _ARMOUR.match(plain(part.value))
        if armour is not None or not found:
            report.leave(part)
            continue
        armour, end, how = _ascending(found, marked=part.field == "aac")
        _used(part, end, f"ascending armour class {armour} ({how})", report)
    return armour


def _ascending(found: re.Match[str], *, marked: bool) -> tuple[int, int, str]:
    first = int(found[1])
    if found[2]:
        if int(found[2]) < 10 < first:
            return first, found.end(), "the bracketed figure is descending"
        return int(found[2]), found.end(), "the bracketed figure"
    # After a slash or in round brackets, a figure may as well be the armour without a shield.
    second = found[3] or found[4]
    if second and first <= 10 and first + int(second) - _UNARMOURED_SUM in (0, 1):
        return int(second), found.end(), "the second figure"
    if mark := _MARKED_ASCENDING.match(found.string, found.end(1)):
        return int(mark[1] or first), mark.end(), "marked ascending"
    if marked or first > 10:
        return first, found.end(1), "marked ascending" if marked else "over 10, so ascending"
    return _UNARMOURED_SUM - first, found.end(1), f"{_UNARMOURED_SUM} minus descending {first}"


def read_morale(parts: list[Part], report: Report) -> int | None:
    morale = None
    for part in parts:
        if morale is None and (found := _MORALE.match(plain(part.value))):
            morale = int(found[0])
            _used(part, found.end(), f"morale {morale}", report)
        else:
            report.leave(part)
    return morale


def _used(part: Part, end: int, meaning: str, report: Report) -> None:
    rest = part.value[end:]
    report.understood(part.typed.removesuffix(rest), meaning)
    report.leave(part, rest)
