"""A line of plain words for every event, told from what one reader was shown."""

from collections.abc import Callable, Container, Iterable
from typing import Any, get_args

from domain.model import (
    calendar,
    choices,
    combat,
    creature,
    deadlines,
    journey,
    library,
    party,
    plans,
    secrets,
    story,
    table,
    wealth,
)
from domain.model.entry import Entry
from domain.model.event import REFEREES, Change
from domain.model.restated import Restated
from domain.model.state import AnyEvent, State
from domain.model.table import Member
from projections.narration import campaign, creatures, fights, record, restated, waiting
from projections.narration.voice import Voice
from projections.text.markup import one_line, quoted

_ALWAYS_BOOKKEEPING = {
    story.Action,
    story.Sealed,
    secrets.SecretsRestated,
    story.Padding,
    story.SeedUncovered,
    table.SeedOpened,
    table.SeedCommitted,
    choices.ProcedurePaused,
    combat.PhaseEnded,
    creature.ConditionTicked,
    deadlines.DeadlineCleared,
}
"""Bookkeeping is told only when an entry has nothing else to say."""


_SELF_PLACED = (story.PostWritten, story.PostEdited, table.SceneSet)


class Narrator:
    """Tells entries in order, from the state before the first. It keeps up with new names."""

    def __init__(self, state: State, reader: Member) -> None:
        self.voice = Voice(state, reader)

    def lines(self, entry: Entry) -> list[tuple[AnyEvent, str]]:
        """A line for each event."""
        self.voice.learn(entry)
        return [(event, self._line(event)) for event in entry.events]

    def story_lines(self, entry: Entry) -> list[tuple[AnyEvent, str]]:
        """The same, without the bookkeeping."""
        self.voice.learn(entry)
        return self._placed(entry.events)

    def tell(self, entry: Entry, only: Container[int] | None = None) -> str:
        """`only` holds the places of the events to tell."""
        return "\n".join(text for _, text in self.told(entry, only))

    def told(self, entry: Entry, only: Container[int] | None = None) -> list[tuple[AnyEvent, str]]:
        """What `tell` says, with the event that each part is of."""
        self.voice.learn(entry)
        events = [e for place, e in enumerate(entry.events) if only is None or place in only]
        return self._placed(events) or _quiet([(event, self._line(event)) for event in events])

    def _placed(self, events: Iterable[AnyEvent]) -> list[tuple[AnyEvent, str]]:
        """The first line in a private scene or a whisper says so, unless it names it already."""
        told, within = [], None
        for event in (each for each in events if not self._is_bookkeeping(each)):
            line = self._line(event)
            if event.within not in (None, within) and not isinstance(event, _SELF_PLACED):
                where = f"“{one_line(event.within)}”" if event.within else "a whisper"
                line = f"In {where}: {line}"
            if event.audience is None or event.within is not None:
                within = event.within
            told.append((event, line))
        return told

    def _line(self, event: AnyEvent) -> str:
        told = _TELLERS[type(event)](self.voice, event)
        line = one_line(told)
        match event:
            case story.PostWritten() | story.PostEdited():
                return told
            case story.RulingRecorded() | story.NoteWritten():
                return f"{line}\n{quoted(event.text)}"
            case story.Converted():
                left = (f"Left for the referee: {each}" for each in event.left)
                return "\n".join([line, *map(quoted, (*event.read, *left))])
            case _:
                return line

    def _is_bookkeeping(self, event: AnyEvent) -> bool:
        match event:
            case _ if type(event) in _ALWAYS_BOOKKEEPING:
                return True
            case creature.ItemGained(reason="altered") | creature.ItemLost(reason="altered"):
                return True
            case combat.CombatantLeft() | creature.ConditionGained() | creature.ItemGained():
                return event.who in self.voice.concealed
            case _ if isinstance(event, Restated):
                return not restated.is_news(self.voice, event)
            case secrets.ItemNoted():
                return event.secret is None
            case creature.ConditionEnded(reason="death"):
                return event.by is None
            case calendar.TimePassed():
                return self.voice.is_on_the_road
            case wealth.ItemStored() | wealth.ItemRetrieved():
                return self.voice.hands_items_on
            case combat.ActionTaken():
                return event.deed != "pass"
            case creature.CreatureDescribed():
                is_shown = event.audience != REFEREES and bool(event.numbers)
                return not (is_shown or event.who in self.voice.former)
            case combat.CombatantJoined() | combat.MonsterLeft():
                return not self.voice.is_overruled
            case Change(reason="creation"):
                return event.name.startswith("max_") or not event.value
            case _:
                return False


_TELLERS: dict[object, Callable[[Voice, Any], str]] = {
    kind: teller
    for events, teller in (
        (story.StoryEvent, record.tell_story),
        (creature.CreatureEvent, creatures.tell_creature),
        (secrets.SecretEvent, creatures.tell_secret),
        (party.PartyEvent, creatures.tell_party),
        (wealth.WealthEvent, creatures.tell_wealth),
        (combat.CombatEvent, fights.tell_combat),
        (choices.ChoiceEvent, fights.tell_choice),
        (calendar.CalendarEvent, campaign.tell_calendar),
        (table.TableEvent, campaign.tell_table),
        (plans.PlanEvent, waiting.tell_plan),
        (deadlines.DeadlineEvent, waiting.tell_deadline),
        (journey.JourneyEvent, campaign.tell_journey),
        (library.LibraryEvent, campaign.tell_library),
        (Restated, restated.tell_restated),
    )
    for kind in get_args(events) or [events]
}


def _quiet(lines: list[tuple[AnyEvent, str]]) -> list[tuple[AnyEvent, str]]:
    seeds = (story.SeedUncovered, table.SeedOpened, table.SeedCommitted)
    proofs = (story.Action, story.Padding, *seeds)
    distinct = {line: event for event, line in lines if not isinstance(event, proofs)}
    return [(event, line) for line, event in distinct.items()] or lines[:1]
