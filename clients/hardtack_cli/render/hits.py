"""A search's hit, with the matching words picked out."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from hardtack import Hit, Json
from hardtack_cli.local.terminal import plain
from hardtack_cli.render.story import QUOTE, beside, struck_out


@dataclass
class Found:
    hit: Hit

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        return beside(self.hit, map(_line, self.hit.excerpts), console, options, dated=True)


def _line(excerpt: Json) -> tuple[str, Text]:
    parts = (plain(each["text"], "reverse" if each["match"] else "") for each in excerpt["parts"])
    text = Text.assemble(*parts, style="italic cyan" if excerpt["quoted"] else "")
    return QUOTE if excerpt["quoted"] else "", struck_out(text) if excerpt["undone"] else text
