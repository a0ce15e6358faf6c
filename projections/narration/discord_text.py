"""Text that Discord shows as typed, within its limits. Lengths are measured after escaping."""

import re
from collections.abc import Iterable, Iterator

from projections.text.markup import MARKDOWN, printable

QUOTE = "> "
MAX_QUOTED = 16_000

# Of a message's 2,000, the head takes some, and a line may gain a ping and a due time.
_BODY = 1950
_PIECE = 1850
_NAME, _ASIDE = 40, 36

# A backslash would become part of an address. Angle brackets keep one whole without any.
_ADDRESS = re.compile(r"(https?://[A-Za-z0-9][\w./?=&%#+~:-]*[\w/])", re.ASCII)
_RESERVED = re.compile(r"c(?=lyde)|d(?=iscord)", re.IGNORECASE)
_NOT_IN_NAMES = str.maketrans("@#:`", "＠＃：'")


def size(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count."""
    return len(text.encode("utf-16-le")) // 2


def _escaped(text: str) -> str:
    parts = _ADDRESS.split(text)
    return "".join(f"<{p}>" if at % 2 else MARKDOWN.plain(p) for at, p in enumerate(parts))


def pieces(line: str, mark: str = "") -> Iterator[str]:
    """One line, escaped, and cut between words if need be. Each piece starts with the mark."""
    lead = mark
    while True:
        cut = min(len(line), _PIECE)
        while size(_escaped(line[:cut])) > _PIECE:
            cut = cut * 9 // 10
        if cut < len(line):
            cut = line.rfind(" ", cut // 2, cut) + 1 or cut
        yield lead + _escaped(line[:cut])
        if not (line := line[cut:]):
            return
        # The rest of a long label must not pass for a line of its own.
        lead = mark or "… "


def shortened(quoted: Iterable[str]) -> Iterator[str]:
    """So that one post cannot flood a channel."""
    total = 0
    for line in quoted:
        total += size(line) + 1
        if total > MAX_QUOTED:
            yield f"{QUOTE}*(Shortened. The rest is in the log.)*"
            return
        yield line


def packed(lines: Iterable[str]) -> Iterator[str]:
    body: list[str] = []
    total = 0
    for line in lines:
        if body and total + size(line) > _BODY:
            yield "\n".join(body)
            body, total = [], 0
        body.append(line)
        total += size(line) + 1
    if body:
        yield "\n".join(body)


def username(name: str, aside: str) -> str:
    return f"{_fitted(name, _NAME)} ({_fitted(aside, _ASIDE)})"


def _fitted(name: str, room: int) -> str:
    name = _RESERVED.sub(r"\g<0>·", " ".join(printable(name).translate(_NOT_IN_NAMES).split()))
    while size(name) > room:
        name = name[:-2] + "…"
    return name
