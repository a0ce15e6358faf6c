"""The words of a passage that are on its reader's screen, as plain lines."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from msgspec import Struct

from projections.narration.lines import Remark
from projections.narration.posts import Post
from projections.narration.story import Passage
from projections.text.prose import plain_words

Span = tuple[int, int]

# Composing sorts each run of accents, in time that grows as the square of its length.
_PIECE = re.compile(r"\S{1,200}")


class ShownLine(Struct):
    text: str
    undone: bool = False
    quoted: bool = False
    """It is a member's own words, and the line before says whose."""
    spoilers: list[Span] = []


def composed(text: str) -> str:
    """A letter and its accent become one character, however the keyboard sent them."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def shown_lines(passage: Passage) -> Iterator[ShownLine]:
    for line in passage.lines:
        if isinstance(line, Post):
            yield from _of_post(line)
        elif isinstance(line, Remark) and line.type == "post.edited":
            pass  # An edit is found at its post.
        elif line.text:
            yield ShownLine(composed(line.text), line.undone)
            if isinstance(line, Remark) and line.quote:
                yield ShownLine(composed(line.quote), line.undone, quoted=True)


def _of_post(post: Post) -> Iterator[ShownLine]:
    yield ShownLine(composed(post.heading))
    yield written(plain_words(post.wording.text, post.wording.dice))
    for roll in post.rolls:
        for text in map(composed, (roll.text, roll.result)):
            yield ShownLine(text, spoilers=[(0, len(text))] if roll.spoiler else [])


def written(runs: Iterable[tuple[str, bool]]) -> ShownLine:
    line = ShownLine("", quoted=True)
    for text, is_spoiler in runs:
        start = len(line.text)
        line.text += composed(text)
        if is_spoiler:
            line.spoilers.append((start, len(line.text)))
    return line
