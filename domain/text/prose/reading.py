"""A post as a flat list of blocks, each of which knows what it lies within.

Spoilers and forums' quotes may start and end anywhere, even halfway through a list. So there is no
tree: each writer opens and closes its own markup as the wrappers change.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from domain.text.prose.addresses import MAX_ADDRESSES, WWW, among_words, portable
from domain.text.prose.syntax import MARKER, MAX_DEPTH, MAX_STEPS, TooIntricate, tokens

COVER = "(spoiler)"

_OF_A_TABLE = ("table", "thead", "tbody", "tr", "th", "td")
_MOST_MARKERS = 100
_ADDRESSES_BETWEEN = 10
_SPOILING = ("||", ">!", "[spoiler", "[ispoiler")
_QUOTING = (">", "`", "~~~", "\\[", "[quote", "[code", "\n    ", "\n\t")


class Wrapper(Struct, frozen=True, eq=False):
    kind: str
    """`spoiler`, or an HTML tag: blockquote, ul, ol, li, em, strong, s, a or a table's."""
    detail: str = ""
    """A title, who is quoted, a number in a list, or an address."""


class Run(Struct, frozen=True):
    kind: Literal["text", "code", "address", "marker", "break", "image", "page"]
    text: str
    within: tuple[Wrapper, ...] = ()
    target: str = ""
    """An image's hash, or a page's title."""


class Block(Struct, frozen=True):
    kind: str
    """An HTML tag: p, h1 to h6, pre or hr. It is empty for the words of a tight list."""
    runs: tuple[Run, ...]
    within: tuple[Wrapper, ...] = ()


class Marker(Struct, frozen=True):
    text: str
    """What stood between [[double brackets]]."""
    is_quoted: bool
    is_covered: bool


class Prose(Struct, frozen=True):
    blocks: tuple[Block, ...]
    is_sure: bool = True
    """False if it was too intricate to tell which of its markers are quoted."""

    def markers(self) -> list[Marker]:
        return [
            Marker(
                run.text,
                is_quoted=not self.is_sure or any(e.kind == "blockquote" for e in block.within),
                is_covered=spoiler_over(block, run) is not None,
            )
            for block in self.blocks
            for run in block.runs
            if run.kind == "marker"
        ]


def spoiler_over(block: Block, run: Run) -> Wrapper | None:
    """The outermost."""
    return next((each for each in block.within + run.within if each.kind == "spoiler"), None)


@lru_cache(maxsize=32)
def read(text: str, most: int = MAX_STEPS, has_tables: bool = False) -> Prose:
    """Each audience and each output asks for the same post in turn, so the latest are kept."""
    text = "\n".join(text.splitlines())
    try:
        return Prose(_Reader(tokens(text, most, has_tables)).blocks())
    except TooIntricate:
        return _unread(text)


def _unread(text: str) -> Prose:
    """As it was typed. If it may hold a spoiler, all of it is one."""
    lowered, runs = f"\n{text.lower()}", list[Run]()
    *pairs, rest = MARKER.split(text, maxsplit=_MOST_MARKERS)
    for words, marker in zip(pairs[::2], pairs[1::2], strict=True):
        runs += (*as_typed(words, _ADDRESSES_BETWEEN), Run("marker", marker))
    cover = (Wrapper("spoiler"),) if any(sign in lowered for sign in _SPOILING) else ()
    block = Block("p", (*runs, *as_typed(rest)), cover)
    return Prose((block,), is_sure=not any(sign in lowered for sign in _QUOTING))


def as_typed(text: str, most: int = MAX_ADDRESSES) -> Iterator[Run]:
    """Text that is not Markdown. Its addresses are still addresses."""
    for words, address in among_words(text, most):
        if words:
            yield Run("text", words)
        if address:
            yield Run("address", portable(address))


class _Pair(Struct):
    wrapper: Wrapper
    is_inline: bool


def _pairs(blocks: list[Token]) -> dict[int, _Pair]:
    """By the `id` of the tokens at both ends. A boundary that has no partner is only text."""
    pairs: dict[int, _Pair] = {}
    waiting: dict[str, list[tuple[Token, Token, int]]] = {}
    boxes = 0  # What holds a block is a block itself.
    for block in blocks:
        for token in block.children or ():
            if token.type != "boundary":
                continue
            family, side = token.meta["family"], token.meta["side"]
            opened = waiting.setdefault(family, [])
            if opened and side <= 0:
                start, home, earlier = opened.pop()
                kind = "blockquote" if family in ("quote", "code") else "spoiler"
                is_inline = kind == "spoiler" and home is block and not start.info
                is_inline = is_inline and boxes == earlier
                boxes += not is_inline
                pairs[id(start)] = pairs[id(token)] = _Pair(Wrapper(kind, start.info), is_inline)
            elif side >= 0:
                opened.append((token, block, boxes))
    # On Reddit, one that starts a paragraph covers it, and needs no end.
    for start, home, _ in waiting.get(">!", ()):
        if home.content.startswith(">!"):
            pairs[id(start)] = _Pair(Wrapper("spoiler"), is_inline=True)
    return pairs


class _Reader:
    def __init__(self, source: list[Token]) -> None:
        self._source, self._pairs = source, _pairs(source)
        self._blocks: list[Block] = []
        self._runs: list[Run] = []
        self._kind = ""
        self._around: list[Wrapper] = []
        self._styles: list[Wrapper] = []
        self._nested: list[Wrapper] = []
        """Those that Markdown itself opened, which close in order."""
        self._looks_left = MAX_ADDRESSES

    def blocks(self) -> tuple[Block, ...]:
        for token in self._source:
            match token.type:
                case "paragraph_open" | "heading_open":
                    self._kind = "" if token.hidden else token.tag
                case "inline":
                    for each in token.children or ():
                        self._inline(each)
                    self._end_block()
                    self._styles.clear()
                case "fence" | "code_block":
                    self._add("pre", Run("code", token.content.strip("\n")))
                case "hr":
                    self._add("hr", Run("text", "* * *"))
                case "paragraph_close" | "heading_close":
                    pass
                case "th_open" | "td_open":
                    self._kind = ""
                    self._nest(token, self._around)
                case "list_item_close" | "th_close" | "td_close" if not self._holds_anything(
                    self._nested[-1]
                ):
                    self._add("", Run("text", ""))
                    self._nest(token, self._around)
                case _:
                    self._nest(token, self._around, str(token.attrs.get("start", token.info)))
        return tuple(self._blocks)

    def _holds_anything(self, wrapper: Wrapper) -> bool:
        return bool(self._blocks) and wrapper in self._blocks[-1].within

    def _add(self, kind: str, *runs: Run) -> None:
        around = self._around
        if start := next((at + 1 for at, each in enumerate(around) if each.kind == "table"), 0):
            # Nothing can stand between a row and its cells, so a spoiler covers each cell apart.
            inner = sorted(around[start:], key=lambda each: each.kind not in _OF_A_TABLE)
            around = around[:start] + inner
        self._blocks.append(Block(kind, runs, tuple(around)))

    def _nest(self, token: Token, open: list[Wrapper], detail: str = "") -> None:
        if token.nesting > 0:
            self._nested.append(Wrapper(token.tag, detail))
        _toggle(open, self._nested[-1] if token.nesting > 0 else self._nested.pop())

    def _inline(self, token: Token) -> None:
        within = tuple(self._styles)
        match token.type:
            case "boundary" if pair := self._pairs.get(id(token)):
                if not pair.is_inline:
                    self._end_block()
                _toggle(self._styles if pair.is_inline else self._around, pair.wrapper)
            case "softbreak" | "hardbreak":
                self._runs.append(Run("break", "\n", within))
            case "code_inline":
                self._runs.append(Run("code", token.content, within))
            case "address":
                self._runs.append(Run("address", portable(token.content), within))
            case "marker":
                self._runs.append(Run("marker", token.content, within))
            case "image":
                self._runs.append(
                    Run("image", token.content.strip() or "An image", within, token.info)
                )
            case "page":
                self._runs.append(Run("page", token.content, within, token.info))
            case _ if token.nesting:
                self._nest(token, self._styles, str(token.attrs.get("href", "")))
            case "text" if WWW in token.content and all(each.kind != "a" for each in within):
                looks = min(self._looks_left, token.content.count(WWW))
                self._looks_left -= looks
                self._runs += (
                    replace(run, within=within) for run in as_typed(token.content, looks)
                )
            case _:
                if token.content:
                    self._runs.append(Run("text", token.content, within))

    def _end_block(self) -> None:
        filled = [at for at, run in enumerate(self._runs) if run.text.strip()]
        if filled:
            self._add(self._kind, *self._runs[filled[0] : filled[-1] + 1])
        self._runs = []


def _toggle(open: list[Wrapper], wrapper: Wrapper) -> None:
    if wrapper in open:
        open.remove(wrapper)
    elif len(open) < MAX_DEPTH:
        open.append(wrapper)
    else:
        raise TooIntricate
