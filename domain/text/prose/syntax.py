"""CommonMark, with dice and with what people bring from Discord, Reddit and forums."""

import re
from itertools import takewhile
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, table
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from domain.text.prose.addresses import address_at, portable, scheme_ending

MAX_STEPS = 6000
MAX_DEPTH = 16

MARKER = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){1,1000}?)\]\]")
IMAGE = re.compile(r"!\[([^\[\]\n]{0,200})\]\(image:([0-9a-f]{64})\)")
# Its words hold no end of a spoiler, and its title may have (brackets) of its own.
_PAGE = re.compile(
    r"\[([^\[\]\n|<>]{1,200})\]\(page(?::((?:[^()\n]|\([^()\n]{0,100}\)){0,300}))?\)"
)
_LONGEST_TAG = 200
_CODE, _END_CODE = "[code]", "[/code]"
# A boundary's family, and whether it opens (1), closes (-1) or does either (0).
_SIGNS = {"||": ("||", 0), ">!": (">!", 1), "!<": (">!", -1)}
_TAGS = ("spoiler", "ispoiler", "quote", "code")
_INTERRUPTS: Any = {"alt": ["paragraph", "blockquote", "list"]}


class TooIntricate(Exception):
    """Reading it would hold up every other table."""


def tokens(text: str, most: int = MAX_STEPS, has_tables: bool = False) -> list[Token]:
    """Beyond CommonMark's own, it has `marker`, `address`, `image`, `page` and `boundary`."""
    env = {"steps": 0, "most": most, "has_tables": has_tables}
    # The library spends time on each of these without calling any rule.
    _spend(env, text.count("\n") + sum(map(text.count, "*_~>")) // 2)
    if "](" in text:  # Each may be read to the end of its word, in search of a link's end.
        _spend(env, sum(word.count("](") * len(word) for word in text.split()) // 40)
    return _PARSER.parse(text, env)


def _spend(env: Any, steps: int, depth: int = 0) -> None:
    env["steps"] += steps
    if env["steps"] > env["most"] or depth > MAX_DEPTH:
        raise TooIntricate


def _meter_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    _spend(state.env, 2, state.level)
    return False


def _meter_inline(state: StateInline, silent: bool) -> bool:
    _spend(state.env, 1, state.level)
    return False


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _resume_at(state: StateBlock, line: int, place: int) -> None:
    """The rest of this line is read as a line of its own."""
    state.bMarks[line], state.tShift[line] = state.skipSpaces(place), 0
    state.sCount[line], state.line = state.blkIndent, line


def _is_quoted(line: str) -> bool:
    is_image = line.startswith(">![") and "!<" not in line
    return line.startswith(">") and (is_image or not line.startswith(">!"))


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike CommonMark's, it ends with its last marked line: people reply right under it."""
    if state.is_code_block(start) or not _is_quoted(_line(state, start)):
        return False
    if silent:
        return True
    after = start + 1
    while after < end and _is_quoted(_line(state, after)):
        after += 1
    # In Discord, this quotes all the rest. In a thread of emails, shallower quotes follow it.
    if state.level == 0 and after == start + 1 and _line(state, start).startswith(">>> "):
        _resume_at(state, start, state.bMarks[start] + state.tShift[start] + len(">>>"))
        state.push("blockquote_open", "blockquote", 1)
        state.md.block.tokenize(state, start, end)
        state.push("blockquote_close", "blockquote", -1)
        state.line = end
        return True
    outer, state.lineMax = state.lineMax, after
    blockquote(state, start, after, silent)
    state.lineMax = outer
    return True


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One that would lose a cell's words, or break a spoiler open, is left as it was typed."""
    if not (state.env["has_tables"] and table(state, start, end, True)):
        return False
    lines = (_line(state, each).strip() for each in range(start, end))
    rows = list(takewhile(bool, lines))
    widths = [len(escapedSplit(each.strip("|"))) for each in rows]
    _spend(state.env, len(rows) * widths[1])
    is_safe = max(widths) <= widths[1] and "\n".join(rows).count("||") < 2
    return is_safe and table(state, start, end, silent)


def _code_end(text: str, env: Any) -> int:
    _spend(env, len(text) // 1000)
    # Lowering the rest of Unicode would change its length.
    return text.encode("ascii", "replace").lower().find(_END_CODE.encode())


def _code_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A forum's, over several lines."""
    first = _line(state, start)
    if first[: len(_CODE)].lower() != _CODE or _code_end(first, state.env) >= 0:
        return False
    for last in range(start + 1, end):
        _spend(state.env, 1)
        if (place := _code_end(_line(state, last), state.env)) >= 0:
            break
    else:
        return False
    if not silent:
        code = state.getLines(start, last + 1, state.blkIndent, False).lstrip()
        state.push("fence", "code", 0).content = code[len(_CODE) : _code_end(code, state.env)]
        rest = state.bMarks[last] + state.tShift[last] + place + len(_END_CODE)
        _resume_at(state, last, rest)
    return True


def _take(state: StateInline, silent: bool, type: str, length: int, **fields: Any) -> bool:
    if not silent:
        token = state.push(type, "", 0)
        for name, value in fields.items():
            setattr(token, name, value)
    state.pos += length
    return True


def _marker(state: StateInline, silent: bool) -> bool:
    found = MARKER.match(state.src, state.pos, state.posMax)
    return found is not None and _take(state, silent, "marker", len(found[0]), content=found[1])


def _ours(state: StateInline, silent: bool) -> bool:
    """An uploaded image, or a link to a page. Only its reader's client looks that up."""
    if found := IMAGE.match(state.src, state.pos, state.posMax):
        return _take(state, silent, "image", len(found[0]), content=found[1], info=found[2])
    if found := _PAGE.match(state.src, state.pos, state.posMax):
        title = unquote(found[2] or "").strip() or found[1]
        return _take(state, silent, "page", len(found[0]), content=found[1], info=title)
    return False


def _address(state: StateInline, silent: bool) -> bool:
    """The library's own rule would take the end of a spoiler or of emphasis into the address."""
    if silent or state.linkLevel or not state.src.startswith("://", state.pos):
        return False
    if not (scheme := scheme_ending(state.pending)):
        return False
    _spend(state.env, 4 + len(state.delimiters) // 20)
    unclosed = dict.fromkeys(map(ord, "*_~"), 0)
    for each in state.delimiters:
        unclosed[each.marker] = max(0, unclosed[each.marker] + each.open - each.close)
    closers = "".join(chr(marker) for marker, count in unclosed.items() if count)
    if not (address := address_at(state.src, state.pos - len(scheme), state.posMax, closers)):
        return False
    state.pending = state.pending[: -len(scheme)]
    return _take(state, silent, "address", len(address) - len(scheme), content=address)


def _boundary(state: StateInline, silent: bool) -> bool:
    """One end of a spoiler or of a forum's quote. The other may be paragraphs away."""
    ahead = state.src[state.pos : min(state.pos + _LONGEST_TAG, state.posMax)]
    typed, label = ahead[:2], ""
    if typed in _SIGNS:
        family, side = _SIGNS[typed]
    elif ahead.startswith("[") and "]" in ahead:
        typed = ahead[: ahead.index("]") + 1]
        name, _, label = typed[1:-1].partition("=")
        # Such as [quote author=Ann] and [quote="Ann, post: 12"].
        family = name.partition(" ")[0].lower().removeprefix("/")
        side = -1 if name.startswith("/") else 1
        if family not in _TAGS or "\n" in typed or (" " in name and not label):
            return False
        label = label.partition(", post:")[0].partition(" post_id=")[0].strip(" \"'")
    else:
        return False
    if (family, side) == ("code", 1):
        rest = state.src[state.pos + len(typed) : state.posMax]
        if (length := _code_end(rest, state.env)) >= 0:
            whole = len(typed) + length + len(_END_CODE)
            return _take(state, silent, "code_inline", whole, content=rest[:length])
    meta = {"family": family, "side": side}
    return _take(state, silent, "boundary", len(typed), content=typed, info=label, meta=meta)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("https://", "http://", "mailto:"))

    def normalizeLink(self, url: str) -> str:
        return portable(url)

    def normalizeLinkText(self, link: str) -> str:
        return portable(link)


# A remote image would tell its host who is reading, so it becomes a link.
_PARSER = _Parser("commonmark", {"html": False})
_PARSER.enable("strikethrough").disable(["image", "reference"])
_PARSER.block.ruler.before("code", "meter", _meter_block)
_PARSER.block.ruler.after("meter", "safe_table", _table, {"alt": ["paragraph"]})
_PARSER.block.ruler.at("blockquote", _quote, _INTERRUPTS)
_PARSER.block.ruler.after("fence", "forum_code", _code_block, _INTERRUPTS)
_PARSER.inline.add_terminator_char("|")
_PARSER.inline.ruler.after("text", "meter", _meter_inline)
_PARSER.inline.ruler.after("meter", "address", _address)
_PARSER.inline.ruler.before("link", "marker", _marker)
_PARSER.inline.ruler.before("link", "ours", _ours)
_PARSER.inline.ruler.after("link", "boundary", _boundary)
# The library lists its rules at first use, which must not be a reading that can be paused.
tokens("ready")
