"""A monster's attacks, with their damage beside them or in a field of its own."""

import re
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from domain.mechanics.creatures.stat_lines.damage import ROLLED, check_sides, read_damage
from domain.mechanics.creatures.stat_lines.parts import Part, outside_brackets, plain, split
from domain.mechanics.creatures.stat_lines.report import MAX_NAME, Report, quote, refuse

MAX_ATTACKS = 20
_UNNAMED = "attack"
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_OR = re.compile(r"(?<!save)(?<!poison) or (?!die\b)")
_NEXT_ATTACK = re.compile(
    r"[,/&]| and |(?<=[a-z)]) ?\+ (?=\d++ x? ?[a-z]{2})|(?<=\)) ?\+ (?=[a-z ]++\()"
)
_DAMAGE_LIST = re.compile(r"(?<=[a-z]) \(?((?:\d*+[d-]\d[\d+-]*+/)++\d*+[d-]\d[\d+-]*+)\)?$")
_NEXT_DAMAGE = re.compile(r"/|,(?=[^,/]*\d)")
_COUNT = re.compile(rf"(\d++)(?!d| ?- ?\d)(?: ?x(?![a-z]))? ?|({'|'.join(_WORDS)}) ")
_VARYING = re.compile(r"\d++ ?(?:-|to) ?\d|\d/\d(?![\d d-])|\d*+d\d++ [^\d(]++\(?\d*+d\d")
_TIMES = re.compile(r" ?\(?(?<![a-z])x ?(\d++)\)?$|^(\d++) ?x ?(?=[\dd])")
_TO_HIT = re.compile(r"(?<![^ ])[-+]\d++(?: to hit)?(?![^ ])")
_BRACKETED = re.compile(r"[(\[](~*)[)\]]")
_NONE = re.compile(r"(?:0|nil|none|-)?")


class StatAttack(Struct, frozen=True):
    name: str
    count: int
    damage: str | None  # Dice notation; None when by weapon or not given.
    rider: str


def read_attacks(parts: list[Part], damages: list[Part], report: Report) -> tuple[StatAttack, ...]:
    for extra in parts[1:] + damages[1:]:
        report.leave(extra)
    used = parts[:1]
    attacks = _listed(parts[0], report) if parts else []
    if damages and parts and ROLLED.fullmatch(plain(parts[0].value)):
        _refuse_varying(parts[0])
    if damages:
        blows = _blows(damages[0], report)
        if paired := _pair(attacks if parts else [_attack(len(blows))], blows):
            attacks, used = paired, [*used, damages[0]]
        else:
            report.leave(damages[0])
    _check_count(sum(attack.count for attack in attacks))
    if used:
        meaning = "; ".join(map(_describe, attacks)) or "no attacks"
        report.understood(", ".join(part.typed for part in used), meaning)
    return tuple(attacks)


def _attack(count: int) -> StatAttack:
    return StatAttack(_UNNAMED, count, None, "")


def _check_count(count: int) -> None:
    if count > MAX_ATTACKS:
        refuse("Attacks", f"a monster can have at most {MAX_ATTACKS} attacks.")


def _first_choice(part: Part, report: Report) -> str:
    """Alternatives are left to the referee: as attacks they would all be made at once."""
    cut = _OR.search(outside_brackets(part.value))
    first = part.value[: cut.start()] if cut else part.value
    report.leave(part, part.value[len(first) :])
    return first[1:-1] if _BRACKETED.fullmatch(outside_brackets(first)) else first


def _listed(part: Part, report: Report) -> list[StatAttack]:
    text = _first_choice(part, report)
    if _NONE.fullmatch(plain(text)):
        return []
    if _VARYING.match(plain(text)):
        _refuse_varying(part)
    # In “claw/claw/bite 1d4/1d4/1d6” the damage is for all that comes before it.
    if (last := _DAMAGE_LIST.search(plain(text))) and not ROLLED.search(
        plain(text), 0, last.start()
    ):
        named = _items(text[: last.start()], part, report)
        if not (paired := _pair(named, [read_damage(blow) for blow in last[1].split("/")])):
            report.leave(part, text[last.start() :])
        return paired or named
    return _items(text, part, report)


def _refuse_varying(part: Part) -> None:
    refuse("Attacks", f"{quote(part.typed)} varies. Pick one number of attacks.")


def _items(text: str, part: Part, report: Report) -> list[StatAttack]:
    attacks: list[StatAttack] = []
    for typed in split(text, _NEXT_ATTACK):
        # After an attack with its damage, bare words are a remark, not one more attack.
        if attacks and attacks[-1].damage and not re.search(r"[\d(]", typed):
            report.leave(part, typed)
        else:
            attacks += _item(typed, part, report)
    return attacks


def _item(typed: str, part: Part, report: Report) -> list[StatAttack]:
    to_hit = _TO_HIT.search(outside_brackets(typed))
    if to_hit and not ROLLED.search(plain(typed), 0, to_hit.start()):
        report.leave(part, typed[to_hit.start() : to_hit.end()])
        typed = (typed[: to_hit.start()] + typed[to_hit.end() + 1 :]).strip()
    count, typed = _counted(typed)
    shown = outside_brackets(typed)
    bracket, rolled = _BRACKETED.search(shown), ROLLED.search(shown)
    if rolled:
        name, effect = typed[: rolled.start()], typed[rolled.start() :]
    elif bracket:
        name, effect = typed[: bracket.start()], typed[bracket.start(1) : bracket.end(1)].strip()
        report.leave(part, typed[bracket.end() :])
    else:
        name, _, effect = (piece.strip() for piece in typed.partition("+"))
    name = name.strip(" :@-–—")
    if not name and bracket and not rolled and (inner := _itemised(count, effect)):
        return inner
    if re.search(r"\d", name):
        check_sides(name)
        report.leave(part, name)
        name = re.split(r"\d", name)[0].strip()
    return [StatAttack(_named(name), count, *read_damage(effect))]


def _counted(typed: str) -> tuple[int, str]:
    count = 1
    if found := _COUNT.match(plain(typed)):
        count = int(found[1]) if found[1] else _WORDS.index(found[2]) + 1
        typed = typed[found.end() :]
    elif found := re.search(r"(?<=[a-z]) \(?x ?(\d++)\)?", plain(typed)):
        count, typed = int(found[1]), typed[: found.start()] + typed[found.end() :]
    if not count:
        refuse("Attacks", f"{quote(typed)} is made 0 times. Leave it out.")
    _check_count(count)
    return count, typed


def _named(name: str) -> str:
    if len(name) > MAX_NAME:
        refuse("Attacks", f"the name {quote(name)} is over {MAX_NAME} characters.")
    return name or _UNNAMED


def _itemised(count: int, text: str) -> list[StatAttack]:
    """The brackets of `3 (2 claws, bite)` or `3 (1d4/1d4/1d8)`."""
    items = split(text, _NEXT_ATTACK)
    if items and all(ROLLED.match(plain(item)) for item in items):
        return _pair([_attack(count)], [read_damage(item) for item in items])
    if not items or ROLLED.search(plain(text)) or text.isdecimal():
        return []
    named = [StatAttack(_named(name), n, None, "") for n, name in map(_counted, items)]
    if len(named) == 1:
        return [replace(named[0], count=count)]
    return named if sum(attack.count for attack in named) == count else []


def _blows(part: Part, report: Report) -> list[tuple[str | None, str]]:
    blows: list[tuple[str | None, str]] = []
    for typed in split(_first_choice(part, report), _NEXT_DAMAGE):
        times = 1
        if found := _TIMES.search(plain(typed)):
            times, typed = int(found[1] or found[2]), typed[: found.start()] + typed[found.end() :]
        _check_count(len(blows) + times)
        blows += [read_damage(typed)] * times
    return blows


def _pair(attacks: list[StatAttack], blows: list[tuple[str | None, str]]) -> list[StatAttack]:
    """One damage for each kind of attack, or for each blow. Empty if neither adds up."""
    if not blows or any(attack.damage for attack in attacks):
        return []
    if len(blows) != len(attacks):
        attacks = [replace(attack, count=1) for attack in attacks for _ in range(attack.count)]
    if len(blows) != len(attacks):
        return []
    paired = []
    for attack, (damage, rider) in zip(attacks, blows, strict=True):
        # In “1d4 claw, 1d8 bite” the word only says which attack is meant.
        if plain(rider).rstrip("s") == plain(attack.name).rstrip("s"):
            rider = ""
        riders = ", ".join(dict.fromkeys(filter(None, (attack.rider, rider))))
        paired.append(replace(attack, damage=damage, rider=riders))
    return [
        replace(kind, count=sum(attack.count for attack in same))
        for kind, same in groupby(paired, lambda attack: replace(attack, count=1))
    ]


def _describe(attack: StatAttack) -> str:
    damage = f"for {attack.damage}" if attack.damage else "with no damage dice"
    return f"{attack.count} × {attack.name} {damage}" + (attack.rider and f" ({attack.rider})")
