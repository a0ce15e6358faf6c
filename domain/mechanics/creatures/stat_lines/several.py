"""Cuts a paste of several monsters into one text for each."""

from itertools import pairwise

from domain.mechanics.creatures.stat_lines.line import MAX_TEXT
from domain.mechanics.creatures.stat_lines.parts import Part, read_parts

_LONGEST_NAME = 60


def stat_lines_in(pasted: str) -> list[str]:
    """Each monster has its Hit Dice once, and begins at the name before them."""
    rows = pasted.strip().splitlines()
    parts = [read_parts(row[:MAX_TEXT]) for row in rows]
    anchors = [at for at, own in enumerate(parts) if _has_hit_dice(own)]
    starts = [_start(rows, parts, last + 1, at) for last, at in pairwise(anchors)]
    return ["\n".join(rows[a:b]).strip() for a, b in pairwise([0, *starts, len(rows)])]


def _has_hit_dice(row: list[Part]) -> bool:
    """Notes under a block speak of them too, as in “led by a chief of 2 HD”."""
    return any(part.field == "hd" and part.typed.endswith(part.value) for part in row) or (
        {"hd", "ac"} <= {part.field for part in row}
    )


def _start(rows: list[str], parts: list[list[Part]], first: int, at: int) -> int:
    """The row that names the monster whose Hit Dice are in row `at`. It is `first` or later."""
    unlabelled = [n for n in range(first, at + 1) if parts[n] and not parts[n][0].field]
    inline = [n for n in unlabelled if n == at or any(part.field == "ac" for part in parts[n])]
    names = [n for n in unlabelled if _looks_like_a_name(rows[n])]
    headings = [n for n in names if not rows[n - 1].strip()]
    return (inline or headings or names or [at])[-1]


def _looks_like_a_name(row: str) -> bool:
    text = row.strip()
    return len(text) <= _LONGEST_NAME and not text.endswith(".") and ":" not in text[:-1]
