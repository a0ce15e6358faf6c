"""The table's pace, and the deadlines that are running. Times are UTC, spelt as an entry's `at`."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.model.event import Circle, Event
from domain.model.mappings import without

SESSION = "session"
"""The key of the one deadline that only ever makes a suggestion."""


class Pace(Struct, frozen=True, omit_defaults=True):
    """Spans are in minutes."""

    span: int | None = None
    hour: str | None = None
    zone: str = "UTC"
    days_off: tuple[str, ...] = ()
    reminders: tuple[int, ...] = ()
    on_expiry: Literal["default", "ask"] = "default"
    session_span: int | None = None
    paused: bool = False


class Deadline(Struct, frozen=True):
    due: str
    reminders: tuple[str, ...]
    set_in: int
    overdue: bool = False

    @property
    def alarm(self) -> str | None:
        return None if self.overdue else self.reminders[0] if self.reminders else self.due


class Deadlines(Struct, frozen=True):
    pace: Pace = Pace()
    running: dict[str, Deadline] = {}
    """By what they are for: a choice's id, a phase of a fight, or `SESSION`."""
    circles: dict[str, Circle] = {}
    """For those that are not public."""

    @property
    def alarm(self) -> str | None:
        """When the server next has something to do."""
        if not self.running:
            return None
        return min(filter(None, (each.alarm for each in self.running.values())), default=None)


class PaceSet(Event, frozen=True, tag="pace.set"):
    pace: Pace


class DeadlineSet(Event, frozen=True, tag="deadline.set"):
    key: str
    deadline: Deadline
    members: tuple[str, ...]


class DeadlineNeared(Event, frozen=True, tag="deadline.neared"):
    key: str
    due: str
    members: tuple[str, ...]
    reminders: tuple[str, ...]
    """Those still to come."""


class DeadlinePassed(Event, frozen=True, tag="deadline.passed"):
    key: str
    members: tuple[str, ...]
    enforced: bool


class DeadlineCleared(Event, frozen=True, tag="deadline.cleared"):
    key: str


DeadlineEvent = PaceSet | DeadlineSet | DeadlineNeared | DeadlinePassed | DeadlineCleared


def apply(deadlines: Deadlines, event: DeadlineEvent) -> Deadlines:
    pace, running, circles = deadlines.pace, deadlines.running, deadlines.circles
    match event:
        case PaceSet():
            return Deadlines(event.pace, running, circles)
        case DeadlineCleared() | DeadlinePassed(enforced=True):
            return Deadlines(pace, without(running, event.key), without(circles, event.key))
        case DeadlineSet():
            deadline = event.deadline
            if isinstance(event.audience, tuple):
                circles = {**circles, event.key: Circle(event.audience, event.within)}
        case DeadlineNeared():
            deadline = replace(running[event.key], reminders=event.reminders)
        case DeadlinePassed():
            deadline = replace(running[event.key], overdue=True)
    return Deadlines(pace, {**running, event.key: deadline}, circles)
