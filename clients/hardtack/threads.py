"""Reading one thread, or one scene."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from hardtack.errors import TRANSIENT, Error
from hardtack.transport import Query, pauses

Thread = Literal["story", "talk", "both"]


@dataclass(frozen=True)
class Unread:
    story: int
    talk: int
    head: int
    """The `seq` of the log's last entry."""


def narrowed(thread: Thread | None, scene: str | None, outside: bool) -> Query:
    """Empty for the whole log."""
    if scene == "":  # The server would take it for no filter at all.
        raise ValueError("A scene's name cannot be empty.")
    asked = {"thread": thread, "scene": scene, "outside": "true" if outside else None}
    return {name: value for name, value in asked.items() if value}


class Sieve:
    """Only the server knows where an entry belongs, so a feed asks it, a page at a time."""

    def __init__(self, page_after: Callable[[int], Awaitable[tuple[set[int], int]]]) -> None:
        """`page_after` gives the entries that pass, and the last that it has looked at."""
        self._page_after, self._passing, self._reached = page_after, set[int](), 0

    async def passes(self, seq: int) -> bool:
        pause = pauses()
        while seq > self._reached:
            try:
                self._passing, self._reached = await self._page_after(seq - 1)
            except Error as error:
                if error.code != "unreachable" and error.code not in TRANSIENT:
                    raise
            if seq > self._reached:
                await asyncio.sleep(next(pause))
        return seq in self._passing
