"""The routine of exploring: what is rolled as time passes, what came up, and who walks where."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.model.calendar import DAY
from domain.model.event import Event
from domain.model.mappings import without
from domain.text.words import words

MAX_ENCOUNTERS = 20
"""Logs depend on it: it may rise, but never fall."""
FROM_BEHIND = "from behind"
"""The ground of a fight whose foes come at the rear rank."""

Ranks = tuple[tuple[str, ...], ...]


class Timer(Struct, frozen=True, omit_defaults=True):
    """A roll that the referee has attached to the clock."""

    name: str
    every: int
    """In minutes of game time, counted from `since`."""
    since: int
    chance: tuple[int, int] | None = None
    """(1, 6) is 1-in-6. With none, it comes up whenever it is due."""
    table: str | None = None
    hidden: bool = True
    alongside: bool = False
    """The game's own encounter check goes on too."""

    @property
    def by_turns(self) -> bool:
        return self.every < 60

    @property
    def interrupts(self) -> bool:
        return self.chance is not None and self.every < DAY

    @property
    def replaces_check(self) -> bool:
        return self.chance is not None and self.every <= 60 and not self.alongside

    def due(self, start: int, end: int) -> range:
        """The minutes after `start`, and up to `end`, at which it is rolled."""
        return range(start + self.every - (start - self.since) % self.every, end + 1, self.every)


class Encounter(Struct, frozen=True, omit_defaults=True):
    """Something that has come up on a timer, or a row that names monsters."""

    entry: int
    row: int
    """Which of its entry's, from 1."""
    name: str
    """Of the timer or the table."""
    text: str = ""
    monsters: tuple[str, ...] = ()
    """With their numbers as they were rolled: `5 goblins`."""
    minute: int | None = None
    """When a timer brought it. Only such a one waits on the referee."""
    turns_left: int = 0
    """Those that were to be spent, and that it cut short."""
    scene: str | None = None
    at: str | None = None
    """When it was rolled, by the clock on the wall."""


class Routine(Struct, frozen=True):
    timers: dict[str, Timer] = {}
    encounters: tuple[Encounter, ...] = ()
    """The latest that have been neither fought nor settled."""
    ranks: Ranks = ()
    """Front first, as they were set. The dead keep their places, in case they come back."""

    def ranks_of(self, present: Iterable[str]) -> Ranks:
        """The order among these. Whoever has no place walks just ahead of the rear rank."""
        if not self.ranks:
            return ()
        here, placed = dict.fromkeys(present), {who for rank in self.ranks for who in rank}
        ranks = [tuple(who for who in rank if who in here) for rank in self.ranks]
        ranks.insert(max(len(ranks) - 1, 1), tuple(who for who in here if who not in placed))
        return tuple(filter(None, ranks))


class TimerAttached(Event, frozen=True, tag="timer.attached"):
    """It takes the place of one of the same name."""

    timer: Timer


class TimerDetached(Event, frozen=True, tag="timer.detached"):
    name: str


class TimerRolled(Event, frozen=True, tag="timer.rolled"):
    """The sum of one entry's rolls for a timer."""

    name: str
    rolls: int
    hits: int
    skipped: int = 0
    """It was due so many more times than one entry has room for."""


class EncounterRolled(Event, frozen=True, tag="encounter.rolled"):
    encounter: Encounter


class EncounterSettled(Event, frozen=True, tag="encounter.settled"):
    entry: int
    row: int


class EncountersRestated(Event, frozen=True, tag="encounters.restated"):
    """After a correction."""

    encounters: tuple[Encounter, ...]


class RanksSet(Event, frozen=True, tag="ranks.set"):
    ranks: Ranks


RoutineEvent = (
    TimerAttached
    | TimerDetached
    | TimerRolled
    | EncounterRolled
    | EncounterSettled
    | EncountersRestated
    | RanksSet
)


def timer_key(name: str) -> str:
    return " ".join(words(name))


def apply(routine: Routine, event: RoutineEvent) -> Routine:
    match event:
        case TimerAttached(timer=timer):
            return replace(routine, timers={**routine.timers, timer_key(timer.name): timer})
        case TimerDetached():
            return replace(routine, timers=without(routine.timers, timer_key(event.name)))
        case TimerRolled():
            return routine
        case EncounterRolled():
            latest = (*routine.encounters, event.encounter)[-MAX_ENCOUNTERS:]
            return replace(routine, encounters=latest)
        case EncounterSettled():
            left = (e for e in routine.encounters if (e.entry, e.row) != (event.entry, event.row))
            return replace(routine, encounters=tuple(left))
        case EncountersRestated():
            return replace(routine, encounters=event.encounters)
        case RanksSet():
            return replace(routine, ranks=event.ranks)
