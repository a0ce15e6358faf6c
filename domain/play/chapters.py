"""Game sessions, adventures and the passing of game time."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.aggregates.calendar import (
    DAY,
    AdventureClosed,
    AdventureOpened,
    SessionClosed,
    SessionOpened,
    TimePassed,
)
from domain.aggregates.creature import Creature
from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play.conditions import tick_all
from domain.play.fights import require_free
from domain.play.rounds import upkeep
from domain.refusal import require
from domain.step import Step, Steps
from domain.words import Count, Name, Names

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

    def plan(self, scene: Scene) -> Steps:
        minutes = self.minutes + 60 * self.hours + DAY * self.days
        require(minutes or self.rounds, "Say how many `hours`, or other time, pass.", "malformed")
        return (PassTime(minutes, self.rounds),)


class BeginSession(Step, frozen=True, tag="begin_session"):
    title: str

    def run(self, tx: Tx) -> Steps:
        tx.emit(SessionOpened(tx.game.calendar.session.number + 1, self.title, tx.at, tx.seq))
        return ()


class OpenSession(RefereeCommand, frozen=True, tag="session.open"):
    """Open a game session."""

    verb: ClassVar = "open-session"
    argument: ClassVar = "title"

    title: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        session = scene.game.calendar.session
        require(not session.open, f"Game session {session.number} is still open.")
        return (BeginSession(self.title or ""),)


class FinishSession(Step, frozen=True, tag="finish_session"):
    def run(self, tx: Tx) -> Steps:
        tx.emit(SessionClosed(tx.game.calendar.session.number))
        tick_all(tx, tx.game.creatures(), "session")
        return tx.rules.end_session(tx)


class CloseSession(RefereeCommand, frozen=True, tag="session.close"):
    """End the game session, and hand out what the rules give at its end."""

    verb: ClassVar = "close-session"

    def plan(self, scene: Scene) -> Steps:
        require(scene.game.calendar.session.open, "No game session is open.")
        return (FinishSession(),)


class BeginAdventure(Step, frozen=True, tag="begin_adventure"):
    title: str

    def run(self, tx: Tx) -> Steps:
        tx.emit(AdventureOpened(tx.game.calendar.adventure.number + 1, self.title, tx.at, tx.seq))
        return ()


class OpenAdventure(RefereeCommand, frozen=True, tag="adventure.open"):
    """Begin an adventure."""

    verb: ClassVar = "open-adventure"
    argument: ClassVar = "title"

    title: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        adventure = scene.game.calendar.adventure
        require(not adventure.open, f"Adventure {adventure.number} is still open.")
        return (BeginAdventure(self.title or ""),)


class FinishAdventure(Step, frozen=True, tag="finish_adventure"):
    participants: tuple[str, ...]

    def run(self, tx: Tx) -> Steps:
        tx.emit(AdventureClosed(tx.game.calendar.adventure.number))
        return tx.rules.end_adventure(tx, self.participants)


class CloseAdventure(RefereeCommand, frozen=True, tag="adventure.close"):
    """End the adventure, and reward those who came through it."""

    verb: ClassVar = "close-adventure"
    argument: ClassVar = "participants"

    participants: Annotated[Names, Meta(description="By default, the whole living party")] = ()

    def plan(self, scene: Scene) -> Steps:
        require(scene.game.calendar.adventure.open, "No adventure is open.")
        participants = scene.party(self.participants)
        require_free(scene, participants)
        for each in participants:
            require(each.kind != "monster", f"{each.name} is a monster, and has no share.")
        return (FinishAdventure(tuple(each.id for each in participants)),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        if not scene.game.combat.fights:
            yield Offer(choices={"participants": picks(scene.party())})
