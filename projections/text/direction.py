"""Right-to-left writing, alone and among the server's own words."""

import re
from unicodedata import bidirectional

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_ANY = re.compile(f"[{_LETTERS}]")
_STRETCH = re.compile(f"“[^“”]*”|[{_LETTERS}]+(?:[ '’\u200c\u200d-]+[{_LETTERS}]+)*")
_LEFT_TO_RIGHT = "\u200e"


def is_right_to_left(text: str) -> bool:
    """By its first letter, as browsers judge it."""
    if not _ANY.search(text):
        return False
    return next((kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"


def in_order(line: str) -> str:
    """A line of ours, with an unseen mark after each right-to-left name or quotation in it.

    Without that, a name takes the numbers and names that follow into its own direction.
    """
    if line.isascii() or not _ANY.search(line):
        return line

    def marked(found: re.Match[str]) -> str:
        return found[0] + _LEFT_TO_RIGHT if _ANY.search(found[0]) else found[0]

    return _LEFT_TO_RIGHT + _STRETCH.sub(marked, line.replace(_LEFT_TO_RIGHT, ""))
