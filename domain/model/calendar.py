"""Game time, game sessions and adventures. All pass by command, never by the clock."""

from msgspec import Struct
from msgspec.structs import replace

from domain.model.event import Event

DAY = 24 * 60


class Chapter(Struct, frozen=True):
    """A game session or an adventure: the latest, whether or not it is still open."""

    number: int = 0
    title: str = ""
    open: bool = False
    since: str = ""
    seq: int = 0


class Calendar(Struct, frozen=True):
    minutes: int = 0
    session: Chapter = Chapter()
    adventure: Chapter = Chapter()

    @property
    def day(self) -> int:
        return self.minutes // DAY + 1


class TimePassed(Event, frozen=True, tag="time.passed"):
    minutes: int
    now: int
    rounds: int = 0
    spent: str = ""


class SessionOpened(Event, frozen=True, tag="session.opened"):
    number: int
    title: str
    at: str
    entry: int


class SessionClosed(Event, frozen=True, tag="session.closed"):
    number: int


class AdventureOpened(Event, frozen=True, tag="adventure.opened"):
    number: int
    title: str
    at: str
    entry: int


class AdventureClosed(Event, frozen=True, tag="adventure.closed"):
    number: int


CalendarEvent = TimePassed | SessionOpened | SessionClosed | AdventureOpened | AdventureClosed


def apply(calendar: Calendar, event: CalendarEvent) -> Calendar:
    match event:
        case TimePassed():
            return replace(calendar, minutes=event.now)
        case SessionOpened():
            return replace(
                calendar, session=Chapter(event.number, event.title, True, event.at, event.entry)
            )
        case SessionClosed():
            return replace(calendar, session=replace(calendar.session, open=False))
        case AdventureOpened():
            return replace(
                calendar, adventure=Chapter(event.number, event.title, True, event.at, event.entry)
            )
        case AdventureClosed():
            return replace(calendar, adventure=replace(calendar.adventure, open=False))
