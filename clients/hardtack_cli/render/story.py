"""An entry's narration, with a member's own words set plainly apart from the server's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from hardtack import Entry
from hardtack_cli.local.terminal import plain
from projections.narration.lines import WORKING
from projections.text.direction import in_order

QUOTE = "> "
_COVER = "(spoiler"
_ASIDE = r"\([^()]*\)"


@dataclass
class Told:
    entry: Entry
    dated: bool = False
    struck: frozenset[str] = frozenset()
    """The lines that a rewind took back."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = [self._line(each) for each in self.entry.text.split("\n")]
        is_post = any(event["type"] == "post.written" for event in self.entry.events)
        if is_post and any(mark and _COVER in text.plain for mark, text in lines):
            lines.append(("", plain(f"To read it: hardtack uncover {self.entry.seq}", "dim")))
        return beside(self.entry, lines, console, options, dated=self.dated)

    def _line(self, line: str) -> tuple[str, Text]:
        mark, text = _styled(line)
        return mark, struck_out(text) if line in self.struck else text


def struck_out(text: Text) -> Text:
    """The tildes say it in a pipe, and in a terminal that cannot strike."""
    return Text(f"~~{text.plain}~~", "strike dim")


def beside(
    entry: Entry,
    lines: Iterable[tuple[str, Text]],
    console: Console,
    options: ConsoleOptions,
    *,
    dated: bool,
) -> RenderResult:
    """Lines, each after its mark, beside the entry's number."""
    when = f" {entry.at.astimezone():%Y-%m-%d %H:%M}" if dated else ""
    margin = f"{entry.seq:>4}{when}  "
    for mark, text in lines:
        room = max(options.max_width - len(margin) - len(mark), 10)
        # Left to the terminal, a long post's second row would lose its mark.
        for row in _rows(text, console, room) if console.is_terminal else [text]:
            row.rstrip()
            yield from Text.assemble((margin, "dim"), (mark, "cyan"), row).render(console)
            yield Segment.line()
            margin = " " * len(margin)


def _rows(text: Text, console: Console, room: int) -> Iterator[Text]:
    """An address wider than the room runs on, so that it can still be clicked or copied."""
    done = 0
    for word in re.finditer(rf"\S{{{room + 1},}}", text.plain):
        if "://" in word[0]:
            if (before := text[done : word.start()]).plain.strip():
                yield from before.wrap(console, room)
            yield text[word.start() : word.end()]
            done = word.end() + 1
    if not done or text.plain[done:].strip():
        yield from text[done:].wrap(console, room)


def _styled(line: str) -> tuple[str, Text]:
    if line.startswith(QUOTE):
        return QUOTE, plain(line.removeprefix(QUOTE), "italic cyan")
    if line.startswith(WORKING):
        return " " * len(WORKING), plain(in_order(line.removeprefix(WORKING)), "dim")
    text = plain(in_order(line))
    text.highlight_regex(_ASIDE, "dim")
    return "", text
