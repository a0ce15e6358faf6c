"""A member's Markdown, as safe HTML or as text for a forum."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from domain.table.posts import INLINE_ROLL
from projections.text.markup import printable


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))


def _marker(state: StateInline, silent: bool) -> bool:
    match = INLINE_ROLL.match(state.src, state.pos, state.posMax)
    if not (match and match[1]):
        return False
    if not silent:
        state.push("marker", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _draw_marker(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    return str(env["draw"](tokens[at].content))


def _draw_link(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    tokens[at].attrSet("rel", "nofollow noopener noreferrer")
    return str(renderer.renderToken(tokens, at, options, env))


# A remote image would tell its host who is reading, so it becomes a link.
_MARKDOWN = _Markdown("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable("strikethrough").disable(["image", "reference"])
_MARKDOWN.inline.ruler.before("link", "marker", _marker)
_MARKDOWN.add_render_rule("marker", _draw_marker)
_MARKDOWN.add_render_rule("link_open", _draw_link)


@lru_cache(maxsize=1)
def _parsed(text: str) -> list[Token]:
    """A forum's transcript asks for each post as HTML, and straight after as text."""
    return _MARKDOWN.parse(printable(text))


def as_html(text: str, draw: Callable[[str], str]) -> str:
    """`draw` gives the HTML for each [[marker]], in order."""
    return str(_MARKDOWN.renderer.render(_parsed(text), _MARKDOWN.options, {"draw": draw}))


def as_text(text: str, plain: Callable[[str], str], tags: dict[str, str]) -> str:
    """`tags` spells emphasis, by token type. All else goes through `plain`."""
    parts: list[str] = []
    for block in _parsed(text):
        if block.type == "list_item_open":
            parts.append(plain(f"{block.info}. ") if block.info else "• ")
        elif block.type == "inline":
            parts += (_spans(block.children or [], plain, tags), "\n\n")
        elif block.content or block.type == "hr":
            parts += (plain(block.content.rstrip() or "* * *"), "\n\n")
    return "".join(parts).strip()


def _spans(spans: list[Token], plain: Callable[[str], str], tags: dict[str, str]) -> str:
    parts, address = [], ""
    for span in spans:
        match span.type:
            case "softbreak" | "hardbreak":
                parts.append("\n")
            case "marker":
                parts.append(plain(f"[[{span.content}]]"))
            case "link_open":
                address = "" if span.info == "auto" else f" ({span.attrs['href']})"
            case "link_close":
                parts.append(plain(address))
            case _:
                parts.append(tags.get(span.type) or plain(span.content))
    return "".join(parts)
