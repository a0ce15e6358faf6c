"""Game sessions and adventures."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.mechanics.creatures.conditions import tick_all
from domain.mechanics.creatures.deeds import require_free
from domain.model.calendar import AdventureClosed, AdventureOpened, SessionClosed, SessionOpened
from domain.model.step import Step, Steps
from domain.text.refusal import require
from domain.text.words import Name, Names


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

    def plan(self, context: Context) -> Steps:
        session = context.game.calendar.session
        require(not session.open, f"Game session {session.number} is still open.")
        return (BeginSession(self.title or ""),)


class FinishSession(Step, frozen=True, tag="finish_session"):
    def run(self, tx: Tx) -> Steps:
        tx.emit(SessionClosed(tx.game.calendar.session.number))
        tick_all(tx, tx.game.creatures(), "session")
        return tuple(step for hook in tx.rules.hooks for step in hook.after_session(tx))


class CloseSession(RefereeCommand, frozen=True, tag="session.close"):
    """End the game session, and hand out what the rules give at its end."""

    verb: ClassVar = "close-session"

    def plan(self, context: Context) -> Steps:
        require(context.game.calendar.session.open, "No game session is open.")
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

    def plan(self, context: Context) -> Steps:
        adventure = context.game.calendar.adventure
        require(not adventure.open, f"Adventure {adventure.number} is still open.")
        return (BeginAdventure(self.title or ""),)


class FinishAdventure(Step, frozen=True, tag="finish_adventure"):
    participants: tuple[str, ...]

    def run(self, tx: Tx) -> Steps:
        tx.emit(AdventureClosed(tx.game.calendar.adventure.number))
        party = self.participants
        return tuple(step for hook in tx.rules.hooks for step in hook.after_adventure(tx, party))


class CloseAdventure(RefereeCommand, frozen=True, tag="adventure.close"):
    """End the adventure, and reward those who came through it."""

    verb: ClassVar = "close-adventure"
    argument: ClassVar = "participants"

    participants: Annotated[Names, Meta(description="By default, the whole living party")] = ()

    def plan(self, context: Context) -> Steps:
        require(context.game.calendar.adventure.open, "No adventure is open.")
        participants = context.party(self.participants)
        require_free(context, participants)
        for each in participants:
            require(each.kind != "monster", f"{each.name} is a monster, and has no share.")
        return (FinishAdventure(tuple(each.id for each in participants)),)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        if not context.game.combat.fights:
            yield Offer(choices={"participants": picks(context.party())})
