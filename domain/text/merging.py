"""Two people's changes to one text, put together so that neither's words are lost."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from merge3 import Merge3
from patiencediff import PatienceSequenceMatcher

MAX_PIECES = 4000
"""The most lines, and then words, that one merge compares. The rest is kept in both wordings."""
CLASH = (
    "**Two edits clash here. One reads:**\n\n{}\n**The other reads:**\n\n{}\n"
    "**End of the clash.**\n"
)

_WORD = re.compile(r"\n|[^\S\n]*\S+|[^\S\n]+")


def merged(base: str, theirs: str, mine: str) -> tuple[str, int]:
    """With the number of places where both changed the same words."""
    if theirs in (base, mine):
        return mine, 0
    if mine == base:
        return theirs, 0
    texts = [f"{each}\n" if each else "" for each in (base, theirs, mine)]
    lines = [each.splitlines(keepends=True) for each in texts]
    parts, clashes, words_left = list[str](), 0, MAX_PIECES
    for kind, *versions in _groups(lines):
        if kind != "conflict":
            parts.append(versions[0])
            continue
        was, one, other = versions
        if not was:  # Both added to the end of a list, say.
            parts.append(one + other)
            continue
        pieces = [_WORD.findall(each) for each in versions]
        words_left -= max(map(len, pieces))
        groups = list(_groups(pieces)) if words_left >= 0 else []
        if groups and all(each[0] != "conflict" for each in groups):
            parts += (each[1] for each in groups)
        else:
            clashes += 1
            parts += ("\n", CLASH.format(one or "(nothing)\n", other or "(nothing)\n"), "\n")
    return "".join(parts).removesuffix("\n"), clashes


def _groups(versions: Sequence[list[str]]) -> Iterator[tuple[str, ...]]:
    """Each is its kind and its text. A conflict has the base's, theirs and mine."""
    # Patience takes n log n, where the standard library's matcher can take minutes.
    size = max(map(len, versions)) // MAX_PIECES + 1
    base, theirs, mine = (_in_runs(each, size) for each in versions)
    matcher: Any = PatienceSequenceMatcher
    for kind, *texts in Merge3(base, theirs, mine, sequence_matcher=matcher).merge_groups():
        yield (str(kind), *("".join(each) for each in texts))


def _in_runs(pieces: list[str], size: int) -> list[str]:
    return ["".join(pieces[at : at + size]) for at in range(0, len(pieces), size)]
