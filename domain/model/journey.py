"""How far the party has come, and how long since it rested."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.model.event import Event

TurnSpent = Literal["moving", "searching", "resting"]
DaySpent = Literal["travel", "exploration", "delving", "camp"]


class Journey(Struct, frozen=True):
    turns: int = 0
    """Exploration turns since the day began."""
    unrested: int = 0
    feet: int = 0
    miles: int = 0
    dangerous: bool = False
    in_danger_for: int = 0
    """Turns since the place became dangerous."""


class TurnTaken(Event, frozen=True, tag="turn.taken"):
    spent: TurnSpent
    feet: int
    unrested: int


class PartyRested(Event, frozen=True, tag="party.rested"):
    """Otherwise than by spending exploration turns."""


class DayEnded(Event, frozen=True, tag="day.ended"):
    day: int
    spent: DaySpent
    miles: int


class PlaceChanged(Event, frozen=True, tag="place.changed"):
    dangerous: bool


JourneyEvent = TurnTaken | PartyRested | DayEnded | PlaceChanged


def apply(journey: Journey, event: JourneyEvent) -> Journey:
    match event:
        case TurnTaken():
            return replace(
                journey,
                turns=journey.turns + 1,
                unrested=event.unrested,
                feet=journey.feet + event.feet,
                in_danger_for=journey.in_danger_for + journey.dangerous,
            )
        case PartyRested():
            return replace(journey, unrested=0)
        case DayEnded():
            return replace(journey, turns=0, unrested=0, feet=0, miles=journey.miles + event.miles)
        case PlaceChanged():
            return replace(journey, dangerous=event.dangerous, in_danger_for=0)
