"""Ending one game session and opening the next in a single visit."""

from collections.abc import Iterable
from typing import ClassVar

from domain.engine.command import RefereeCommand
from domain.engine.context import Context
from domain.engine.procedure import Fork, emit
from domain.model.calendar import AdventureClosed, AdventureOpened
from domain.model.combat import FightEnded, FightStarted
from domain.model.creature import ItemGained, StatusChanged
from domain.model.entry import Citation
from domain.model.party import CharacterCreated
from domain.model.state import AnyEvent, State
from domain.model.step import Steps
from domain.model.story import Highlight, PostWritten, SessionRecapped
from domain.model.wealth import WealthChanged
from domain.table.sessions import BeginSession, FinishSession
from domain.text.refusal import require
from domain.text.words import Name, Text

MAX_ENTRIES = 2000
MAX_HIGHLIGHTS = 60


def _highlights(context: Context, events: Iterable[AnyEvent]) -> Iterable[Highlight]:
    fights, party = {}, {each.id: each.name for each in context.game.party.everyone()}
    for event in events:
        match event:
            case FightStarted():
                fights[event.fight] = event.name
            case FightEnded():
                yield Highlight("fight", fights.get(event.fight, "A fight"), event.outcome)
            case CharacterCreated():
                yield Highlight("joined", event.character.name)
            case StatusChanged() if event.who in party:
                yield Highlight(event.status, party[event.who], event.reason)
            case ItemGained() if event.who in party and event.reason != "creation":
                yield Highlight("gained", party[event.who], event.item.name)
            case WealthChanged() if (
                event.who in party and event.by > 0 and event.reason != "creation"
            ):
                yield Highlight(
                    "gained", party[event.who], f"{event.by} {context.rules.label(event.name)}"
                )
            case AdventureOpened():
                yield Highlight("began", event.title or f"Adventure {event.number}")
            case AdventureClosed():
                yield Highlight("ended", f"Adventure {event.number}")
            case _:
                pass


class NextSession(RefereeCommand, frozen=True, tag="session.next"):
    """End the game session, post a recap, and open the next."""

    verb: ClassVar = "next-session"
    argument: ClassVar = "title"

    title: Name | None = None
    recap: Text | None = None

    def cites(self, state: State) -> Citation:
        return Citation(max(1, state.game.calendar.session.seq, state.seq - MAX_ENTRIES), state.seq)

    def plan(self, context: Context) -> Steps:
        session = context.game.calendar.session
        require(session.open, "No game session is open.")
        events = (
            event
            for entry in context.past.entries
            if not context.table.is_undone(entry.seq)
            for event in entry.events
            if event.audience is None
        )
        highlights = tuple(_highlights(context, events))[-MAX_HIGHLIGHTS:]
        told = emit(SessionRecapped(session.number, highlights))
        if self.recap:
            told += emit(PostWritten(context.me.id, self.recap, "narration", audience="all"))
        return (*told, Fork((FinishSession(),)), BeginSession(self.title or ""))
