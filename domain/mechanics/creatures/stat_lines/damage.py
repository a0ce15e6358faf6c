"""One attack's damage, and whatever rides on it."""

import re

from domain.dice.notation import parse
from domain.mechanics.creatures.stat_lines.parts import plain
from domain.mechanics.creatures.stat_lines.report import MAX_NAME, quote, refuse
from domain.text.refusal import Refused

_SIDES = (4, 6, 8, 10, 12, 3, 20)
_DIE = r"\d*+d\d++"
# The 1 of “1d6 + 1 level” belongs to the rider.
_BONUS = r"[-+]\d++| ?[-+] ?\d++(?! ?(?!or\b|and\b|plus\b|damage|hp\b|each\b)[a-z])"
ROLLED = re.compile(
    rf"(?<![\w.])(?:(?P<dice>{_DIE}(?: ?[-+] ?{_DIE}|{_BONUS})*+)|(?P<low>\d++) ?- ?(?P<high>\d++))"
)
_FLAT = re.compile(r"\d++(?= ?(?:$|[+,(]|hp\b|points?\b|pts?\b|damage\b|plus\b|or\b))")
_UNIT = re.compile(r"(?: ?(?:hp|points?|pts?|of damage|damage|dmg|each)\b)*+")
_BROKEN = re.compile(r"\w|\.\d| ?[x*] ?\d|[-+]$")
_BAD_DICE = re.compile(r"\b\d++d(?!\d)")
_NO_DICE = re.compile(r"(?:(?:by|as|per) )?weapon(?: type)?$|(?:nil|none|0|-)$")
_JOINER = re.compile(r"(?i)^(?:[ ,;&:]|\+(?!\d)|plus\b|and\b)++")


def read_damage(typed: str) -> tuple[str | None, str]:
    """The dice, if the text opens with any, and the rider."""
    text = plain(typed)
    check_sides(typed)
    if _NO_DICE.match(text):
        return None, ""
    found = ROLLED.match(text) or _FLAT.match(text)
    if not found:
        return None, _rider(typed)
    unit = _UNIT.match(text, found.end())
    assert unit
    if _BROKEN.match(text, unit.end()):
        refuse("Damage", f"{quote(typed)} is not dice such as 1d6+1, or a range such as 2-7.")
    if found.groupdict().get("low"):
        dice = _range_as_dice(int(found["low"]), int(found["high"]), typed)
    else:
        dice = re.sub(r"(?<!\d)d", "1d", found[0].replace(" ", ""))
    try:
        parse(dice)
    except Refused as refusal:
        refuse("Damage", f"{quote(typed)} cannot be rolled. {refusal.detail}")
    return dice, _rider(typed[unit.end() :])


def check_sides(typed: str) -> None:
    if bad := _BAD_DICE.search(plain(typed)):
        refuse("Damage", f"{quote(typed)} has no sides after {quote(bad[0])}, as in 1d6.")


def _rider(typed: str) -> str:
    rider = _JOINER.sub("", typed).strip()
    if re.fullmatch(r"\([^()]*\)", rider):
        rider = _JOINER.sub("", rider[1:-1]).strip()
    if len(rider) > MAX_NAME:
        refuse("Damage", f"{quote(rider)} is over {MAX_NAME} characters. Move it to Special.")
    return rider


def _range_as_dice(low: int, high: int, typed: str) -> str:
    """Common dice with nothing added if they fit, or else the fewest dice and a bonus."""
    if high <= low:
        refuse("Damage", f"{quote(typed)} is not a range from low to high, such as 2-8.")
    fits = [((high - low) // (s - 1), s) for s in _SIDES if (high - low) % (s - 1) == 0]
    fits = [(count, sides) for count, sides in fits if count <= max(low, 1)]
    count, sides = min(fits, key=lambda fit: (fit[0] != low, fit), default=(1, high - low + 1))
    return f"{count}d{sides}" + (f"{low - count:+}" if low != count else "")
