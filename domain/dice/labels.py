"""Tells a label from notation that was left unread, which would change the number."""

import re

from domain.dice.limits import refuse

DICE = re.compile(
    r"(?<![^\W\dx_])d(?:\d|%)|(?<![^\W\d])\d+(?:df\b| *d +[\d%])|\bdf\b|\d[- ]in[- ]\d"
)
COIN = r"(?:[gscep]p|[gs]c|xp|g|gold|silver|copper|coins?|groats?)\b"
UNIT = re.compile(
    rf"(?:{COIN}|hp|ft|feet|yds?|km|kg|dmg|damage"
    r"|(?:gem|lb|mile|round|turn|hour|hr|day|week)s?)(?![\w'’])"
)
"""A label that may touch its number, as in `100gp`. Any other could be a mistyped option."""
_MENTION = re.compile(r"<(?:@[!&]?|#|a?:\w+:)\d+>")
_ARITHMETIC = re.compile(
    r"""
      [+±] | [-*/^<>=≥≤≠] [\s(]* [.,]? \d | (?<![^\W\d]) x\ *\d | \d\ *x\b | \s[-*/<>=]$
    | \b (?:plus|minus|times|add|subtract|divided\ by|multiplied\ by)
      \ + (?:\d | (?:one|two|three|four|five|six|ten)\b)
    """,
    re.VERBOSE,
)
_OPTION = re.compile(
    r"""
      ^ (?!dc|ac|vs) [a-z]{1,2} \d
    | ^ (?:[dehklrtx]|ro|rr|ir|xo|mi|ma|min|max|p[hl]|keep|drop|reroll|best) (?:\ *\d|$)
    | ^ (?:plus|minus|times|twice|halved?|doubled?|explod(?:e|es|ing))$
    | \b (?:[kd][hl]\d* | (?:k|ro|rr|mi)\d+) \b
    | \b (?:keep|drop|take) \ +(?:the\ +)? (?:high|low)(?:est|er)\b
    | \b reroll(?:ing)?\ +(?:\d|ones\b)
    """,
    re.VERBOSE,
)
_EDGE = re.compile(r"\b(?:adv|dis)\d*(?![\w'’-])|\b(?:with|at|w/) *(?:dis)?advantage\b")
_EDGE_ALONE = re.compile(r"(?:^\W*|\bdis)advantage\b|\badvantage\W*$")
_QUOTE = "or put the label in double quotes"


def check_label(typed: str, plain: str) -> None:
    """`plain` is `typed` in lower case with ordinary signs."""
    words = _MENTION.sub("@name", plain)
    first = next((char for char in words if char.isalnum()), "")
    if DICE.search(words):
        refuse(f"“{typed}” has dice in it: join them with +, part rolls with a comma, {_QUOTE}.")
    if words[0] in "+-*/^=)]!≥≤≠" or (words[0] in "<>" and not first) or _ARITHMETIC.search(words):
        refuse(
            f"“{typed}” looks like arithmetic: write the whole roll before its label, "
            f"as in 1d20 + 2 >= 15 attack, {_QUOTE}."
        )
    if first.isnumeric():
        refuse(f"“{typed}” has a number with no place in the roll: join it with + or *, {_QUOTE}.")
    if _EDGE.search(words) or _EDGE_ALONE.search(words):
        refuse(f"“{typed}” names advantage: write adv or dis once, before the label, {_QUOTE}.")
    if _OPTION.search(words):
        refuse(
            f"“{typed}” looks like a dice option: options follow their dice in the order reroll "
            f"or explode, mi, keep or drop, t, as in 4d6ro1kh3. Write it so, {_QUOTE}."
        )
