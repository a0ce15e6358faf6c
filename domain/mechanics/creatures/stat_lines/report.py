"""What the referee is told about a stat line: what was read, what was left, what was wrong."""

from textwrap import wrap
from typing import NoReturn

from domain.mechanics.creatures.stat_lines.parts import Part
from domain.text.refusal import Refused

MAX_NAME = 100
MAX_LINE = 300


def lines(text: str) -> list[str]:
    """Long text runs over several lines, so that none of it is lost."""
    return wrap(text.strip(), MAX_LINE, break_on_hyphens=False)


def refuse(field: str, cause: str) -> NoReturn:
    raise Refused("malformed", f"{field}: {cause}")


def quote(text: str) -> str:
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


class Report:
    def __init__(self) -> None:
        self.read: list[str] = []
        self._unread: list[tuple[int, str]] = []

    def understood(self, typed: str, meaning: str) -> None:
        self.read += lines(f"{typed}: {meaning}")

    def leave(self, part: Part, rest: str | None = None) -> None:
        """Hands back the whole part, or only the `rest` of one that was partly used."""
        self._unread += [(part.at, line) for line in lines(part.typed if rest is None else rest)]

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(line for _, line in sorted(self._unread, key=lambda left: left[0]))
