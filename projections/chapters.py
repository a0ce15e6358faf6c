"""The game sessions, adventures and fights of a log, each with the entries that it spans."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from domain.aggregates import calendar, combat
from domain.aggregates.table import Table
from domain.entry import Entry

Kind = Literal["session", "adventure", "fight"]


class Chapter(Struct):
    kind: Kind
    id: str
    """A game session's or an adventure's number, or a fight's id."""
    title: str
    at: str
    first: int
    last: int | None = None
    """Null while it goes on."""
    outcome: str | None = None
    undone: bool = False


def chapters(entries: Iterable[Entry], now: Table) -> list[Chapter]:
    """From the entries that open and close them. One with no opening here is left out."""
    found: list[Chapter] = []
    latest: dict[tuple[str, str, bool], Chapter] = {}
    for entry in entries:
        undone = now.is_undone(entry.seq)
        for event in entry.events:
            match event:
                case calendar.SessionOpened() | calendar.SessionClosed():
                    kind: Kind = "session"
                    id = str(event.number)
                case calendar.AdventureOpened() | calendar.AdventureClosed():
                    kind, id = "adventure", str(event.number)
                case combat.FightStarted() | combat.FightEnded():
                    kind, id = "fight", event.fight
                case _:
                    continue
            title = getattr(event, "title", getattr(event, "name", None))
            if title is not None:
                # What a rewind cut short ends where the struck-out stretch does.
                cut = next((last for first, last in now.undone if first <= entry.seq <= last), None)
                found.append(Chapter(kind, id, title, entry.at, entry.seq, cut, None, undone))
                latest[kind, id, undone] = found[-1]
            elif chapter := latest.get((kind, id, undone)):
                chapter.last, chapter.outcome = entry.seq, getattr(event, "outcome", None)
    return found
