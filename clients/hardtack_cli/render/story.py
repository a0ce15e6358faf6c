"""An entry's narration, with a member's own words set plainly apart from the server's."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from hardtack import Entry
from hardtack_cli.local.terminal import plain

_QUOTE = "> "
_FACES = r"\[[^\[\]]*\d[^\[\]]*\]"
_TOTAL = r"(?<=[\]\d)] = )[-−]?\d+"


@dataclass
class Told:
    entry: Entry
    dated: bool = False
    struck: frozenset[str] = frozenset()
    """The lines that a rewind took back."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        when = f" {self.entry.at.astimezone():%Y-%m-%d %H:%M}" if self.dated else ""
        margin = f"{self.entry.seq:>4}{when}  "
        for line in self.entry.text.split("\n"):
            mark, text = _styled(line)
            if line in self.struck:
                # The tildes say it in a pipe, and in a terminal that cannot strike.
                text = Text(f"~~{text.plain}~~", "strike dim")
            room = max(options.max_width - len(margin) - len(mark), 10)
            # Left to the terminal, a long post's second row would lose its mark.
            for row in text.wrap(console, room) if console.is_terminal else [text]:
                row.rstrip()
                yield from Text.assemble((margin, "dim"), (mark, "cyan"), row).render(console)
                yield Segment.line()
                margin = " " * len(margin)


def _styled(line: str) -> tuple[str, Text]:
    if line.startswith(_QUOTE):
        return _QUOTE, plain(line.removeprefix(_QUOTE), "italic cyan")
    text = plain(line)
    text.highlight_regex(_FACES, "yellow")
    text.highlight_regex(_TOTAL, "bold")
    return "", text
