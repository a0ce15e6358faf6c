"""An entry's narration, with a member's own words set plainly apart from the server's."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from hardtack import Entry
from hardtack_cli.local.terminal import plain

QUOTE = "> "
_FACES = r"\[[^\[\]]*\d[^\[\]]*\]"
_TOTAL = r"(?<=[\]\d)] = )[-−]?\d+"


@dataclass
class Told:
    entry: Entry
    dated: bool = False
    struck: frozenset[str] = frozenset()
    """The lines that a rewind took back."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = self.entry.text.split("\n")
        return beside(self.entry, map(self._line, lines), console, options, dated=self.dated)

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
        for row in text.wrap(console, room) if console.is_terminal else [text]:
            row.rstrip()
            yield from Text.assemble((margin, "dim"), (mark, "cyan"), row).render(console)
            yield Segment.line()
            margin = " " * len(margin)


def _styled(line: str) -> tuple[str, Text]:
    if line.startswith(QUOTE):
        return QUOTE, plain(line.removeprefix(QUOTE), "italic cyan")
    text = plain(line)
    text.highlight_regex(_FACES, "yellow")
    text.highlight_regex(_TOTAL, "bold")
    return "", text
