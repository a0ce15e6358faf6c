"""Two people's changes to one text, put together so that neither's words are lost."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Postfix, Prefix

MAX_PIECES = 4000
"""The most lines, and then words, that one merge compares. The rest is kept in both wordings."""
CLASH = (
    "**Two edits clash here. One reads:**\n\n{}\n**The other reads:**\n\n{}\n"
    "**End of the clash.**\n"
)

_WORD = re.compile(r"\n|[^\S\n]*\S+|[^\S\n]+")


class _Edit(NamedTuple):
    """What one side put in place of the base's pieces from `start` up to `end`."""

    start: int
    end: int
    side: int
    text: str


class _Conflict(NamedTuple):
    was: str
    one: str
    other: str


def merged(base: str, theirs: str, mine: str) -> tuple[str, int]:
    """With the number of places where both changed the same words."""
    if theirs in (base, mine):
        return mine, 0
    if mine == base:
        return theirs, 0
    texts = [f"{each}\n" if each else "" for each in (base, theirs, mine)]
    parts, clashes, words_left = list[str](), 0, MAX_PIECES
    for part in _walk(*(each.splitlines(keepends=True) for each in texts)):
        if isinstance(part, str):
            parts.append(part)
            continue
        was, one, other = part
        if not was:  # Both added to the end of a list, say.
            parts.append(_both(one, other))
            continue
        pieces = [_WORD.findall(each) for each in part]
        words_left -= max(map(len, pieces))
        if words_left >= 0 and (finer := _by_words(part, pieces)) is not None:
            parts.append(finer)
        else:
            clashes += 1
            parts += ("\n", CLASH.format(one or "(nothing)\n", other or "(nothing)\n"), "\n")
    return "".join(parts).removesuffix("\n"), clashes


def _by_words(lines: _Conflict, pieces: list[list[str]]) -> str | None:
    parts = list(_walk(*pieces))
    if not (lines.one and lines.other) or any(isinstance(each, _Conflict) for each in parts):
        return None
    text = "".join(map(str, parts))
    # Neighbouring edits can run two words together, where one took out what lay between.
    is_sound = {*text.split()} <= {*lines.one.split(), *lines.other.split()}
    return text if is_sound and text.endswith("\n") else None


def _both(one: str, other: str) -> str:
    """Lines that were sent twice, once with more after them, are kept once."""
    return one if one.startswith(other) else other if other.startswith(one) else one + other


def _walk(base: list[str], *sides: list[str]) -> Iterator[str | _Conflict]:
    edits = sorted(each for side, new in enumerate(sides) for each in _edits(base, new, side))
    done = 0
    for start, end, group in _overlapping(edits):
        yield "".join(base[done:start])
        was = "".join(base[start:end])
        one, other = (
            "".join(_applied(base, start, end, (e for e in group if e.side == side)))
            for side in (0, 1)
        )
        yield other if one in (was, other) else one if other == was else _Conflict(was, one, other)
        done = end
    yield "".join(base[done:])


def _edits(base: list[str], new: list[str], side: int) -> Iterator[_Edit]:
    start, end, first, last = _trimmed(base, new, 0, len(base), 0, len(new))
    for at, new_at in (*_anchors(base, new, range(start, end), range(first, last)), (end, last)):
        if start < at or first < new_at:
            start, stop, first, new_stop = _trimmed(base, new, start, at, first, new_at)
            if start < stop or first < new_stop:
                yield _Edit(start, stop, side, "".join(new[first:new_stop]))
        start, first = at + 1, new_at + 1


def _trimmed(
    base: list[str], new: list[str], start: int, end: int, first: int, last: int
) -> tuple[int, int, int, int]:
    """A stretch of each, without what they both begin and end with."""
    head = Prefix.similarity(base[start:end], new[first:last])
    tail = Postfix.similarity(base[start + head : end], new[first + head : last])
    return start + head, end - tail, first + head, last - tail


def _anchors(base: list[str], new: list[str], was: range, now: range) -> Iterator[tuple[int, int]]:
    """The places of the pieces that both have. Blank ones are too alike to go by."""
    olds, news = [at for at in was if base[at].strip()], [at for at in now if new[at].strip()]
    if len(olds) * len(news) > MAX_PIECES**2:  # Time and memory both go by that product.
        return
    changes = LCSseq.editops([base[at] for at in olds], [new[at] for at in news])
    for each in changes.as_matching_blocks():
        same = olds[each.a : each.a + each.size], news[each.b : each.b + each.size]
        yield from zip(*same, strict=True)


def _overlapping(edits: Sequence[_Edit]) -> Iterator[tuple[int, int, list[_Edit]]]:
    """Edits that share a piece of the base, or that add in one place. Neighbours stay apart."""
    start, end, group = 0, 0, list[_Edit]()
    for edit in edits:
        if group and (edit.start < end or start == edit.end):
            end = max(end, edit.end)
            group.append(edit)
            continue
        if group:
            yield start, end, group
        start, end, group = edit.start, edit.end, [edit]
    if group:
        yield start, end, group


def _applied(base: list[str], start: int, end: int, edits: Iterable[_Edit]) -> Iterator[str]:
    for edit in edits:
        yield from (*base[start : edit.start], edit.text)
        start = edit.end
    yield from base[start:end]
