"""Tables that fit any width, with no word broken and nothing cut off.

Left to itself, Rich narrows the widest column whatever its words are. So the widths are chosen
here, and when the columns cannot stand side by side, each row becomes a short paragraph.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rich import box
from rich.bar import Bar
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from hardtack_cli.local.terminal import plain

_GAP = 3
_INDENT = 2
_READABLE = 16
"""Text is not wrapped more narrowly than this, although its words would allow it."""
_SHORTEST_BAR = 8
_BRIEF = 2
"""A paragraph of more pieces than this gives its name a line of its own."""
_DOT = " · "

Cell = Text | Bar


class Row(NamedTuple):
    cells: list[Cell]
    style: str


@dataclass
class Listing:
    headings: tuple[str, ...]
    right: tuple[int, ...] = ()
    """The columns that are set to the right."""
    indent: int = 0
    rows: list[Row] = field(default_factory=list)

    def add_row(self, *cells: Cell | str, style: str = "") -> None:
        self.rows.append(Row([plain(c) if isinstance(c, str) else c for c in cells], style))

    def _needs(self) -> dict[int, Measurement]:
        """For each column with anything in it, the least and the most width that it can use."""
        needs = {}
        for place, heading in enumerate(self.headings):
            each = [_need(row.cells[place]) for row in self.rows]
            if heading or any(most for _, most in each):
                each.append(Measurement(_on_two_lines(heading), cell_len(heading)))
                needs[place] = Measurement(*map(max, zip(*each, strict=True)))
        return needs

    def _between(self, columns: int) -> int:
        return self.indent + _GAP * max(columns - 1, 0)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        needs = self._needs().values()
        return Measurement(1, sum(most for _, most in needs) + self._between(len(needs)))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        needs = self._needs()
        widths = _shared(needs, options.max_width - self._between(len(needs)))
        lines: Iterator[list[Segment]]
        if widths is None:
            lines = (line for row in self.rows for line in self._paragraph(row, console, options))
        else:
            lines = self._columns(widths, console, options)
        for line in lines:
            yield from (*line, Segment.line())

    def _columns(
        self, widths: dict[int, int], console: Console, options: ConsoleOptions
    ) -> Iterator[list[Segment]]:
        drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim")
        drawn.show_header = any(self.headings)
        for place, width in widths.items():
            drawn.add_column(plain(self.headings[place]), width=width, overflow="fold")
            drawn.columns[-1].justify = "right" if place in self.right else "left"
        for row in self.rows:
            drawn.add_row(*(row.cells[place] for place in widths), style=row.style)
        for line in console.render_lines(drawn, options.update(height=None), pad=False):
            yield [Segment(" " * self.indent), *line]

    def _paragraph(
        self, row: Row, console: Console, options: ConsoleOptions
    ) -> Iterator[list[Segment]]:
        """Each cell follows its heading. A bar repeats a figure."""
        pieces = [
            Text.assemble(plain(f"{heading} " if heading else "", "dim"), cell, style=row.style)
            for heading, cell in zip(self.headings, row.cells, strict=True)
            if isinstance(cell, Text) and cell.plain
        ]
        room = max(options.max_width - self.indent - _INDENT, 1)
        first, margin = row.cells[0], self.indent
        is_named = not self.headings[0] and isinstance(first, Text) and bool(first.plain)
        if not (is_named or any(self.headings)):
            margin += _INDENT  # It carries on from the row above.
        title = pieces[:1] if is_named and len(pieces) > _BRIEF else []
        for packed in (*title, *_packed(pieces[len(title) :], room)):
            for line in packed.wrap(console, room, overflow="fold"):
                line.rstrip()
                yield [Segment(" " * margin), *line.render(console)]
                margin = self.indent + _INDENT


def table(*headings: str, right: tuple[int, ...] = (), indent: int = 0) -> Listing:
    return Listing(headings, right, indent)


def _need(cell: Cell) -> Measurement:
    if isinstance(cell, Bar):
        return Measurement(_SHORTEST_BAR, cell.width or _SHORTEST_BAR)
    most = max(map(cell_len, cell.plain.split("\n")))
    return Measurement(max([min(most, _READABLE), *map(cell_len, cell.plain.split())]), most)


def _on_two_lines(heading: str) -> int:
    words = heading.split()
    halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words) + 1))
    return min(max(map(cell_len, pair)) for pair in halves)


def _shared(needs: dict[int, Measurement], room: int) -> dict[int, int] | None:
    """Each column gets its least. What is spare goes first to those that want little more."""
    widths = {place: need.minimum for place, need in needs.items()}
    spare = room - sum(widths.values())
    if spare < 0:
        return None
    for served, place in enumerate(sorted(needs, key=lambda place: needs[place].span)):
        more = min(needs[place].span, spare // (len(needs) - served))
        widths[place] += more
        spare -= more
    return widths


def _packed(pieces: Iterable[Text], room: int) -> list[Text]:
    """As many to a line as fit, so that a figure stays beside its heading."""
    lines: list[Text] = []
    for piece in pieces:
        if lines and lines[-1].cell_len + len(_DOT) + piece.cell_len <= room:
            lines[-1] = Text.assemble(lines[-1], (_DOT, "dim"), piece)
        else:
            lines.append(piece)
    return lines
