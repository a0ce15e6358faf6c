"""The passing of game time."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import RefereeCommand
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.mechanics.combat.rounds import upkeep
from domain.mechanics.creatures.conditions import tick_all
from domain.model.calendar import DAY, TimePassed
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.text.refusal import require
from domain.text.words import Count

FOR_EVER = 10**9


def _at_leisure(tx: Tx) -> list[Creature]:
    return [each for each in tx.game.creatures() if not tx.game.combat.fight_of(each.id)]


class PassTime(Step, frozen=True, tag="pass_time"):
    minutes: int
    rounds: int = 0
    spent: str = ""

    def run(self, tx: Tx) -> Steps:
        before = tx.game.calendar
        tx.emit(TimePassed(self.minutes, before.minutes + self.minutes, self.rounds, self.spent))
        for _ in range(self.rounds):
            upkeep(tx, _at_leisure(tx))
            tick_all(tx, _at_leisure(tx), "phase")
            tick_all(tx, _at_leisure(tx), "round")
        if self.minutes:
            tick_all(tx, _at_leisure(tx), "phase", FOR_EVER)
            tick_all(tx, _at_leisure(tx), "round", FOR_EVER)
            tick_all(tx, tx.game.creatures(), "minute", self.minutes)
        if days := tx.game.calendar.day - before.day:
            tick_all(tx, tx.game.creatures(), "day", days)
        return ()


class AdvanceTime(RefereeCommand, frozen=True, tag="time.advance"):
    """Let game time pass."""

    verb: ClassVar = "time"
    argument: ClassVar = "hours"
    example: ClassVar = {"hours": 1}

    rounds: Annotated[int, Meta(ge=0, le=100, description="Of combat, for countdowns")] = 0
    minutes: Count = 0
    hours: Count = 0
    days: Count = 0

    def plan(self, context: Context) -> Steps:
        minutes = self.minutes + 60 * self.hours + DAY * self.days
        require(minutes or self.rounds, "Say how many `hours`, or other time, pass.", "malformed")
        return (PassTime(minutes, self.rounds),)
