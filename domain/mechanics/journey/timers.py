"""Attaching the referee's own rolls to the clock: "1-in-6 every second turn, in secret"."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Offer, RefereeCommand, Setting, named
from domain.engine.context import Context
from domain.engine.parts import TURN
from domain.engine.procedure import emit
from domain.mechanics.checks.random_tables import RandomTable
from domain.mechanics.creatures.head_counts import SPELT
from domain.model.calendar import DAY
from domain.model.event import REFEREES
from domain.model.routine import Timer, TimerAttached, TimerDetached, timer_key
from domain.model.step import Steps
from domain.text.refusal import Refused, require
from domain.text.words import Line, Name, by_name, counted, find, words

MAX_TIMERS = 10

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": 60, "turn": TURN}
_NTH = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)
_HOW_MANY = {"other": 2} | {w: n for row in (SPELT, _NTH) for n, w in enumerate(row, 1)}
_ADVERBS = {"weekly": "week", "daily": "day", "hourly": "hour"}

_CHANCE = re.compile(
    r"(?:\b(?:on )?a )?\b(?:(\d{1,9}) ?(?:-?in-?|/) ?(\d{1,9})\b|(\d{1,9}) ?%)(?: chance)?", re.I
)
_EVERY = re.compile(
    rf"\b(?:every|each|once an?|per|by the) "
    rf"(?:(\d{{1,9}})(?:st|nd|rd|th)? |({'|'.join(_HOW_MANY)}) )?"
    rf"({'|'.join(_UNITS)})s?\b|\b({'|'.join(_ADVERBS)})\b(?=[,.]|$| in )",
    re.I,
)
_SECRECY = re.compile(r"\b(?:(in secret|secretly)|in the open|openly|in public|publicly)\b", re.I)
_EXAMPLE = "such as “1-in-6 every second turn” or “every day”"


def explain(timer: Timer) -> str:
    unit, span = next(each for each in _UNITS.items() if timer.every % each[1] == 0)
    count = timer.every // span
    parts = [
        "{}-in-{}".format(*timer.chance) if timer.chance else "",
        f"every {unit}" if count == 1 else f"every {count} {unit}s",
        f"on the table “{timer.table}”" if timer.table not in (None, timer.name) else "",
    ]
    return f"{' '.join(filter(None, parts))}, {'in secret' if timer.hidden else 'in the open'}"


def _taken(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    return pattern.search(text), pattern.sub("", text, count=1)


def _chance(found: re.Match[str]) -> tuple[int, int]:
    chance, sides = (int(found[3]), 100) if found[3] else (int(found[1]), int(found[2]))
    why = f"“{found[0]}” is no chance. Say one from 1-in-1000 to a certainty."
    require(1 <= chance <= sides <= 1000, why, "malformed", about="when")
    return chance, sides


def _minutes(found: re.Match[str]) -> int:
    count = int(found[1]) if found[1] else _HOW_MANY[(found[2] or "one").lower()]
    require(
        1 <= count <= 1000, "Count 1 to 1,000 turns, hours, days or weeks.", "malformed", "when"
    )
    return count * _UNITS[found[3].lower() if found[3] else _ADVERBS[found[4].lower()]]


def _detached(timer: Timer) -> TimerDetached:
    return TimerDetached(timer.name, audience=REFEREES if timer.hidden else None)


class Attach(RefereeCommand, frozen=True, tag="timer.attach"):
    """Have a chance or a table rolled as game time passes. It is secret unless you say."""

    verb: ClassVar = "attach"
    heading: ClassVar = "Time and travel"
    argument: ClassVar = "when"
    example: ClassVar = {"when": "1-in-6 every second turn"}

    when: Annotated[
        Line, Meta(description="Such as: 1-in-6 every second turn, or: every day, in the open")
    ]
    table: Annotated[Name | None, Meta(description="To roll on when it comes up")] = None
    name: Annotated[Name | None, Meta(description="By default, the table's")] = None
    alongside: Annotated[bool, Meta(description="Keep the game's own encounter check too")] = False

    def plan(self, context: Context) -> Steps:
        timer, timers = self._timer(context), context.game.routine.timers
        old = timers.get(timer_key(timer.name))
        require(
            old or len(timers) < MAX_TIMERS,
            f"The clock holds {MAX_TIMERS} timers. Take one off first.",
            "over_limit",
        )
        # The players' own list must lose one that goes behind the screen.
        gone = emit(_detached(old)) if old and timer.hidden and not old.hidden else ()
        return (*gone, *emit(TimerAttached(timer, audience=REFEREES if timer.hidden else None)))

    def _timer(self, context: Context) -> Timer:
        every, rest = _taken(_EVERY, " ".join(self.when.split()))
        if every is None:
            raise Refused("malformed", f"Say how often it is rolled, {_EXAMPLE}.", about="when")
        chance, rest = _taken(_CHANCE, rest)
        secrecy, rest = _taken(_SECRECY, rest)
        rest = rest.strip(" ,.:;")
        why = f"“{rest}” says neither how likely nor how often. Try words {_EXAMPLE}."
        require(not (rest and self.table), why, "malformed", about="when")
        tables = context.game.library.all(RandomTable)
        table = (
            find(typed, tables, by_name, "table").name if (typed := self.table or rest) else None
        )
        name = self.name or table or "Encounter"
        require(words(name), "Its name needs a letter or a digit.", "malformed", about="name")
        minutes, now = _minutes(every), context.game.calendar.minutes
        return Timer(
            name,
            minutes,
            now - now % DAY if minutes % DAY == 0 else now,  # Days turn at midnight.
            _chance(chance) if chance else None,
            table,
            hidden=secrecy is None or bool(secrecy[1]),
            alongside=self.alongside,
        )

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        tables = named(map(by_name, context.game.library.all(RandomTable)[-50:]))
        has_check = context.rules.journey and context.rules.journey.encounters_every
        return (Offer(choices={"table": tables}, without=() if has_check else ("alongside",)),)

    @classmethod
    def settings(cls, context: Context) -> Iterable[Setting]:
        for timer in context.game.routine.timers.values():
            chance = "{}-in-{} ".format(*timer.chance) if timer.chance else ""
            unit, size = next(each for each in _UNITS.items() if timer.every % each[1] == 0)
            every = counted(timer.every // size, unit).removeprefix("1 ")
            when = f"{chance}every {every}{'' if timer.hidden else ', in the open'}"
            values = {"when": when, "table": timer.table, "alongside": timer.alongside}
            yield Setting(values, {"name": (timer.name,)})


class Detach(RefereeCommand, frozen=True, tag="timer.detach"):
    """Take one of your rolls off the clock."""

    verb: ClassVar = "detach"
    heading: ClassVar = "Time and travel"
    argument: ClassVar = "name"

    name: Name

    def plan(self, context: Context) -> Steps:
        timers = context.game.routine.timers.values()
        return emit(_detached(find(self.name, timers, by_name, "timer")))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        names = named(map(by_name, context.game.routine.timers.values()))
        return (Offer(choices={"name": names}),)
