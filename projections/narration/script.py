"""The events of one entry that are yet to be told. A teller may take several for one clause."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from domain.model.calendar import TimePassed
from domain.model.choices import ChoiceMade, Question
from domain.model.event import Event
from domain.model.state import AnyEvent
from domain.model.story import DiceRolled, Overruled
from projections.narration.clauses import Clause
from projections.narration.voice import Voice

E = TypeVar("E", bound=Event)
Teller = Callable[["Script", Any], Clause | None]
"""None leaves the event out of the story."""

Readers = tuple[tuple[str, ...] | None, str | None]


def readers_of(event: Event) -> Readers:
    """Whom it is kept for, if it is secret, and where it happened."""
    audience, within = event.audience, event.within
    return audience if within is None and type(audience) is tuple else None, within


def _anything(_: object) -> bool:
    return True


class Script:
    def __init__(
        self,
        voice: Voice,
        events: Sequence[AnyEvent],
        tellers: Mapping[object, Teller],
        thorough: bool = False,
    ) -> None:
        self.voice, self._tellers = voice, tellers
        self._left = list(reversed(events))
        self._is_mixed = len(set(map(readers_of, events))) > 1
        self.thorough = thorough
        """Bookkeeping is told too."""
        self.taken: list[AnyEvent] = []
        """For the clause in hand."""
        self.struck: dict[str, int] = {}
        """The damage that has just been told of, by victim."""
        self.more: list[Clause] = []
        """Clauses to follow the one in hand."""

    def why(self, reason: str) -> str:
        """The cause that an event gives, unless a ruling gives it."""
        rulings = (each.reason for each in self.voice.all(Overruled))
        return "" if reason in rulings else reason.replace("`", "")

    def is_unspoken(self, name: str) -> bool:
        """A number, a fact or a condition that only keeps count, until a referee sets it."""
        is_tally = name.startswith(self.voice.rules.sheet.unspoken)
        return is_tally and not isinstance(self.taken[0], Overruled)

    def on_topic(self, clause: Clause, *topic: str) -> Clause:
        """One award to several is one sentence. What dice or days bring is each one's own."""
        if not self.voice.has(DiceRolled, TimePassed):
            clause.topic = topic
        return clause

    def answered(self) -> list[Question]:
        voice = self.voice
        made = (each.choice for each in voice.all(ChoiceMade))
        return [voice.questions[each] for each in made if each in voice.questions]

    def clauses(self) -> Iterator[Clause]:
        last, early = None, list[AnyEvent]()
        while self._left:
            self.taken, self.more = [self._left.pop()], []
            if clause := self.tell(self.taken[0]):
                last, clause.events, clause.unsaid, early = clause, self.taken, early, []
                yield clause
            else:
                (last.unsaid if last else early).extend(self.taken)
            for each in self.more:
                each.events, each.is_detail = self.taken[:1], True
                yield each

    def of(self, events: Sequence[AnyEvent]) -> "Script":
        """Another, which leaves nothing out."""
        return Script(self.voice, events, self._tellers, thorough=True)

    def tell(self, event: AnyEvent) -> Clause | None:
        return self._tellers[type(event)](self, event)

    def beside(self) -> Iterator[AnyEvent]:
        """One sentence never mixes what is secret with what is not."""
        if not self._is_mixed:
            return reversed(self._left)
        readers = readers_of(self.taken[0])
        return (each for each in reversed(self._left) if readers_of(each) == readers)

    def peek(self, skip: int = 0) -> AnyEvent | None:
        return next(islice(self.beside(), skip, None), None)

    def take(self, kind: type[E], test: Callable[[E], object] = _anything) -> E | None:
        """The next event, if it is such a one."""
        event = self.peek()
        if not (isinstance(event, kind) and test(event)):
            return None
        self.drop([event])
        return event

    def take_all(self, kind: type[E], test: Callable[[E], object] = _anything) -> list[E]:
        """Every such one, however much later."""
        found: list[E] = [each for each in self.beside() if isinstance(each, kind) and test(each)]
        self.drop(found)
        return found

    def later(self, kind: type[E]) -> Iterator[E]:
        """Secret or not."""
        return (each for each in reversed(self._left) if isinstance(each, kind))

    def drop(self, events: Sequence[Any]) -> None:
        for event in events:
            at = -1
            while self._left[at] is not event:
                at -= 1
            self.taken.append(self._left.pop(at))

    def tell_theirs(self, who: str | None, aside: str) -> Clause | None:
        """What they do next, and in brackets how it came about."""
        is_theirs = getattr(self.peek(), "who", None) == who
        clause = self.tell_next() if is_theirs else None
        if clause and aside and clause.is_reversed:
            aside = f"{self.voice.name(who)}'s move, {aside}"
        return clause and clause.aside(aside)

    def tell_next(self) -> Clause | None:
        """For an event that only says how the next came about."""
        while event := self.peek():
            first = self.taken[0]
            if type(event) is Overruled and type(first) is Overruled and event.who != first.who:
                break
            self.drop([event])
            if clause := self.tell(event):
                return clause
        return None
