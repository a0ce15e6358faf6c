"""A page's Markdown. It is a post's, but may be far more intricate, and rolls no dice."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.text.prose.reading import Block, Run, read
from projections.text.costly import always_costly
from projections.text.html import blocks_as_html
from projections.text.prose import words_of

MAX_STEPS = 100_000
"""Too many for the event loop, so only a worker reads a page."""


def _blocks(text: str) -> Iterator[Block]:
    def as_typed(run: Run) -> Run:
        return replace(run, kind="text", text=f"[[{run.text}]]") if run.kind == "marker" else run

    blocks = read(text, MAX_STEPS, has_tables=True).blocks
    return (replace(block, runs=tuple(map(as_typed, block.runs))) for block in blocks)


@always_costly
def page_html(text: str) -> str:
    return blocks_as_html(list(_blocks(text)))


def page_words(text: str) -> Iterator[tuple[str, bool]]:
    return words_of(_blocks(text))
