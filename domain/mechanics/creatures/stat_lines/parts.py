"""Cuts a pasted stat line into its labelled parts."""

import re
import unicodedata

from msgspec import Struct

# One character for one, so that a match in the plain text can be cut from the text as typed.
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−－", "-")
    | {"×": "x", "⁄": "/", "＋": "+"}
    | {c: c + 32 for c in range(65, 91)}
)
# For each field: abbreviations, which are labels anywhere, and words, which prose uses too.
_LABELS = {
    "hd": ("hd", "hit dice|hit die"),
    "aac": ("aac|ascending ac", "ascending armou?r class"),
    "ac": ("ac|dac", "armou?r class|armou?r"),
    "morale": ("ml|mor", "morale"),
    "special": ("sa|sd|sq|sp", "special (?:attack|defen[cs]e|abilitie|qualitie)s?|specials?"),
    "other": (
        "thac[0o]|mv|sv|al|xp|hp|na|tt|mr|sz|ab|bhb|cl/xp|hde/xp|cl|#enc|#ap",
        r"move(?:ment)?|saving throws?|save as|saves?|alignment|hit points|treasure(?: type)?"
        r"|(?:no\.?|number) (?:appearing|enc(?:ountered)?)|% in lair|magic resistance|size"
        r"|intelligence|hoard class|challenge level(?:/xp)?|attack bonus|attack/defense modes",
    ),
    "damage": ("dmg|dam|dg", "damage(?:/attacks?| per attack)?|d(?=[ :])"),
    "attacks": ("# ?att?|atks?|atts?", r"(?:no\.? of |number of |# ?)?attacks?|at(?= ?:| \d)"),
    "frequency": ("freq", "frequency"),
    "name": ("(?!)", "name(?=:)"),
}
_LABEL = re.compile(
    r"(?<![\w/])(?:"
    + "|".join(
        f"(?P<{field}_word>{words})|(?P<{field}_short>{short})"
        for field, (short, words) in _LABELS.items()
    )
    + r")(?![a-z])\.?[*_]{0,2}(?P<colon> ?[:=])?[*_]{0,2}\s*+"
)
_OTHER_PART = re.compile(r"[a-z][a-z /]{0,30}:|\d++ ?(?:hp|xp)(?= ?(?:[,;.\n]|$))")
_FIGURE = re.compile(r"-?[\d½¼]|[a-z]{1,2}\d")
_FIGURE_FIRST = re.compile(r"(?<!\S)([\d½¼][\d½¼/*+-]{0,12}) ?(hd|hit dice|hit die|ac)\b(?! ?:)")
_BREAK = re.compile(r"[;|\n•]|,(?!\d{3}\b)|\.(?=\s|$)")
_MORE_HIT_DICE = re.compile(r", ?(?:or \d|\d++ ?(?:[,;\n]|or\b|$))")
_BRACKET = re.compile(r"[()\[\]\n]")
_PADDING = " \n,;|•."
_LISTS = ("attacks", "damage", "special")


class Part(Struct, frozen=True):
    field: str  # "" for text under no label.
    at: int
    typed: str
    value: str  # As typed, without the label.


def plain(text: str) -> str:
    return text.translate(_PLAIN)


def outside_brackets(text: str) -> str:
    """The plain text with whatever is inside brackets blanked out."""
    shown = list(plain(text))
    opened: list[int] = []
    for mark in _BRACKET.finditer(text):
        if mark[0] in "([":
            opened.append(mark.end())
        elif mark[0] == "\n":
            opened.clear()
        elif opened:
            start = opened.pop()
            shown[start : mark.start()] = "~" * (mark.start() - start)
    return "".join(shown)


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """The pieces between the separators that are outside brackets."""
    cuts = [at for cut in separator.finditer(outside_brackets(text)) for at in cut.span()]
    edges = [0, *cuts, len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece]


def read_parts(pasted: str) -> list[Part]:
    text = _tidy(pasted)
    shown = outside_brackets(text)
    parts: list[Part] = []
    at = 0
    while at < len(text):
        if text[at] in _PADDING:
            at += 1
            continue
        label = _LABEL.match(shown, at)
        if first := _figure_first(shown, at, opens=True):
            field, end = "ac" if first[2] == "ac" else "hd", first.end()
            value = text[at : first.end(1)]
        else:
            field, start = ("", at)
            if label and _is_label(label, opens=True, in_prose=not parts):
                field, start = _field(label), label.end()
            end = _end(shown, field, at, start)
            value = text[start:end]
        typed = " ".join(text[at:end].split()).rstrip(_PADDING)
        parts.append(Part(field, at, typed, " ".join(value.split()).rstrip(_PADDING)))
        at = end
    return parts


def _tidy(pasted: str) -> str:
    rows = (
        "".join(
            " " if unicodedata.category(char) in ("Cc", "Cs") else char
            for char in row
            if unicodedata.category(char) != "Cf"
        )
        for row in pasted.splitlines()
    )
    text = "\n".join(" ".join(row.split()) for row in rows).strip()
    text = re.sub(r"\*\*([^\W\d][^*\n]{0,100})\*\*", r"\1", text)  # Bold, unlike the stars of HD.
    # A capital D, or one before a range, is the label of Damage: “#AT 1 D 1-6”.
    text = re.sub(r"(?<![\w.])(\d++) d (?=\d++(?!-\d))", r"\1d", text)
    text = re.sub(r"(?m)^[-*>#]{1,6} (?!at|AT)", "", text)
    # Adventures put the whole line in brackets after the name.
    return re.sub(r"(?is)^([^(]*+)\((?=(?:AC|HD)\b)(.*)\)\.?$", r"\1; \2", text)


def _field(label: re.Match[str]) -> str:
    return next(name for name, text in label.groupdict().items() if text).partition("_")[0]


def _is_label(label: re.Match[str], *, opens: bool, in_prose: bool) -> bool:
    """`opens`: it follows punctuation. `in_prose`: ordinary words are expected here."""
    if label["colon"]:
        return True
    short = label[f"{_field(label)}_short"]
    figure = _FIGURE.match(label.string, label.end())
    if opens:
        return bool(short or figure or not in_prose)
    if in_prose:
        return False
    after_name = label.string.endswith(": ", 0, label.start())
    return bool(figure or (short and (after_name or _field(label) in _LISTS)))


def _figure_first(shown: str, at: int, *, opens: bool) -> re.Match[str] | None:
    """`4 HD`, but not the middle of `AC 4 HD 2`."""
    first = _FIGURE_FIRST.match(shown, at)
    if first and (opens or not _FIGURE.match(shown[first.end() : first.end() + 4].lstrip(" "))):
        return first
    return None


def _end(shown: str, field: str, part_at: int, start: int) -> int:
    # Where punctuation sets the specials apart, “drains 1 HD” among them is prose.
    prose = field == "special" and shown[:part_at].rstrip(" ")[-1:] in _PADDING
    if field and (label := _LABEL.match(shown, start)) and label["colon"]:
        return start
    for at in range(start if field else start + 1, len(shown)):
        if _BREAK.match(shown, at):
            if not _runs_on(shown, field, at):
                return at
        elif at > start:
            label = _LABEL.match(shown, at)
            if label and _is_label(label, opens=False, in_prose=prose):
                return at
            if not prose and _figure_first(shown, at, opens=False):
                return at
    return len(shown)


def _runs_on(shown: str, field: str, at: int) -> bool:
    """Whether the part goes on past the punctuation at `at`."""
    mark = shown[at]
    if field == "hd":
        return bool(_MORE_HIT_DICE.match(shown, at))
    if field not in _LISTS:
        return False
    after = len(shown) - len(shown[at:].lstrip(_PADDING))
    label = _LABEL.match(shown, after)
    if label and _is_label(label, opens=True, in_prose=mark == ","):
        return False
    if _OTHER_PART.match(shown, after) or _FIGURE_FIRST.match(shown, after):
        return False
    if mark == "\n":
        return shown.endswith((",", "/", " or", " and"), 0, at)
    return mark == "," or (field == "special" and mark in ";.")
