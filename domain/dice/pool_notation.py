"""Reads one group of dice with its options, such as `4d6ro1kh3`."""

import re

from domain.dice.limits import MAX_SIDES, check_dice, refuse
from domain.dice.pool import Explosion, Pool, Reroll

# Options have one order, the order in which they act. A bare `d` or `!` must touch the dice,
# or `1d20 d6` would drop dice and `1d6 ! listen` would explode.
POOL = re.compile(
    r"""
    (?:(\d++)\ *+)? d (?:\ ++(?=[\d%]))? (\d++ | % | f(?![a-z]))
    (?: \ *+ (ro|rr|ir|r) ([<>]?=?) (\d++)
      | (!!|!p|!o|!|\ *+(?:xo|e)(?=[<>=\d])) (?:([<>]?=?) (\d++))? )?
    (?: \ *+ mi (\d++) )?
    (?: (\ *+(?:[kd][hl](?=\d|\b) | (?:p[hl]|h)(?=\d) | k(?=\d)) | d(?=\d) | k\b) (\d*+) )?
    (?: \ *+ t (\d++) )?
    """,
    re.VERBOSE | re.ASCII,
)
_NAMED_SIDES = {"%": 100, "00": 100, "000": 1000, "f": 3}
_SELECTIONS = {"k": "kh", "h": "kh", "d": "dl", "pl": "dl", "ph": "dh"}


def read_pool(match: re.Match[str], notes: list[str]) -> Pool:
    many, size, reroll, sign, face, explode, on, threshold, least, select, some, hit = (
        match.groups()
    )
    count, sides, fudge = int(many or 1), _sides(size), size == "f"
    reading = f"{count}d{'F' if fudge else sides}"
    low, high = (-1, 1) if fudge else (1, sides)
    if fudge:
        if match.end(2) != match.end():
            refuse("Fudge dice take no options: write them like 4dF + 1.")
        notes.append("Fudge faces 1, 2 and 3 count as -1, 0 and +1")

    extra: Reroll | Explosion | None = None
    if reroll:
        extra, spelling = _reroll(reroll, sign, int(face), sides, notes)
        reading += spelling
    elif explode:
        explode = explode.strip()
        if explode != "!!" and (least or select or hit):
            refuse(
                "Extra dice could count apart or with the die that exploded: "
                f"write {reading}!! before mi, keep, drop or t to count them together."
            )
        extra, spelling = _explosion(explode, on, threshold, sides, notes)
        reading += spelling
        high += extra.chain * (sides - extra.penalty)

    minimum = 0
    if least:
        minimum = _face(int(least), sides)
        reading += f"mi{minimum}"
        low = max(low, minimum)

    keep, keep_highest = count, True
    if select:
        select = select.strip()
        select, chosen = _SELECTIONS.get(select, select), int(some or 1)
        keep = chosen if select[0] == "k" else count - chosen
        keep_highest = select in ("kh", "dl")
        reading += f"{select}{chosen}"
        if not 1 <= keep <= count:
            kept = "more dice than it rolls" if keep > count else "no dice"
            refuse(f"{reading} keeps {kept}: keep some of those rolled, as in 4d6kh3 or 4d6dl1.")

    success_from = None
    if hit:
        success_from = _face(int(hit), high)
        reading += f"t{success_from}"
        low, high = 0, 1
        notes.append(f"counts the dice that show {success_from} or more")

    low, high = low * keep, high * keep
    pool = Pool(
        reading, low, high, count, sides, keep, keep_highest, extra, minimum, success_from, fudge
    )
    check_dice(count, pool.most_faces)
    return pool


def _sides(size: str) -> int:
    sides = _NAMED_SIDES.get(size) or int(size)
    if sides < 1:
        refuse("A die needs at least one side: try 1d6.")
    if sides > MAX_SIDES:
        refuse(f"That die has too many sides: use at most {MAX_SIDES:,}.")
    if sides in (66, 666, 6666):
        digits = " + ".join(f"1d6*{10**place}" for place in range(len(str(sides)) - 1, 0, -1))
        refuse(
            f"d{sides} could be a d6 for each digit or one die of {sides} sides: write "
            f"{digits} + 1d6 for the first, or 1d{sides + 1}rr{sides + 1} for the second."
        )
    return sides


def _face(face: int, highest: int) -> int:
    if not 1 <= face <= highest:
        refuse(f"That die never shows {face}: name a face from 1 to {highest}.")
    return face


def _reroll(kind: str, sign: str, face: int, sides: int, notes: list[str]) -> tuple[Reroll, str]:
    if kind == "r":
        refuse(
            f"r{sign}{face} means different rerolls in different tools: write ro{sign}{face} to "
            f"reroll once or rr{sign}{face} to reroll until clear, and ro<={face} to take in "
            "lower faces too."
        )
    if kind == "ir":
        kind, sign = "rr", sign or "<="
    first = {"<": 1, "<=": 1, ">": face + 1}.get(sign, face)
    last = {">": sides, ">=": sides, "<": face - 1}.get(sign, face)
    first, last = max(first, 1), min(last, sides)
    faces = range(first, last + 1)
    if not faces:
        refuse(f"{kind}{sign}{face} matches no face: name faces from 1 to {sides}.")
    if kind == "rr" and len(faces) == sides:
        refuse("Every face would be rerolled, for ever: leave one that stands, or use ro.")
    which = str(first) if first == last else f"{first} to {last}"
    notes.append(f"rerolls {which} {'once' if kind == 'ro' else 'until another face shows'}")
    spelling = str(first) if first == last else f"<={last}" if first == 1 else f">={first}"
    return Reroll(faces, once=kind == "ro"), kind + spelling


def _explosion(
    kind: str, sign: str | None, face: str | None, sides: int, notes: list[str]
) -> tuple[Explosion, str]:
    kind = {"e": "!", "xo": "!o"}.get(kind, kind)
    threshold = _face(int(face), sides) if face else sides
    if face and sign != ">=" and (sign or threshold != sides):
        refuse(
            f"Tools disagree on which faces explode there: write {kind}>={threshold} for "
            f"{threshold} and up, or put spaces round a comparison."
        )
    if threshold == 1 and kind != "!o":
        refuse("Every face would explode, for ever: leave one that does not, as in 1d6!.")
    rule = Explosion(threshold, once=kind == "!o", penalty=int(kind == "!p"))
    how_often = "once" if rule.once else f"up to {rule.chain} times a die"
    notes.append(f"explodes on {threshold}{'' if threshold == sides else ' or more'}, {how_often}")
    if rule.penalty:
        notes.append("each extra die counts one less")
    return rule, kind if threshold == sides else f"{kind}>={threshold}"
