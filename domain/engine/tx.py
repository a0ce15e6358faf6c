"""One command's work: the events so far, the state they leave, and the dice to hand."""

from typing import Any

from msgspec.structs import replace

from domain.dice.notation import one_roll
from domain.dice.sources import Dice, Hand
from domain.dice.throw import Draw, Modifier, Throw
from domain.engine.rules import Rules
from domain.engine.stakes import Stakes
from domain.model.choices import Option, Question
from domain.model.creature import Creature, Fact, FactRecorded, NumberChanged, StatusChanged
from domain.model.event import REFEREES, Audience, Event
from domain.model.plans import Order, ordered
from domain.model.state import Fold, State
from domain.model.story import DiceRolled
from domain.model.table import Member, Options
from domain.model.wealth import POT, PurchasesAllowed, WealthChanged


class Gone(Exception):
    """A step needs a creature that left the stage while its procedure was paused."""


class Tx(Fold):
    __slots__ = (
        "absent",
        "at",
        "dice",
        "events",
        "hand",
        "must_throw",
        "orders",
        "rules",
        "sender",
        "seq",
        "stakes",
        "thrown",
    )

    def __init__(self, state: State, rules: Rules, sender: Member, at: str, dice: Dice) -> None:
        super().__init__(state)
        self.seq, self.rules, self.sender, self.at = state.seq + 1, rules, sender, at
        self.dice = dice
        self.events: list[Event] = []
        self.stakes: dict[int, tuple[Stakes, tuple[int, ...]]] = {}
        """By a roll's place among the events: the step that made it, and all its faces."""
        self.orders: dict[str, tuple[Order, ...]] = {}
        """For the action in hand, by creature."""
        self.absent: frozenset[str] = frozenset()
        """Creatures whose deadline has just passed."""
        self.hand: Hand | None = None
        self.must_throw = False
        """While true, running out of hand-thrown faces is a refusal."""
        self.thrown = False

    @property
    def options(self) -> Options:
        return self.rules.options_at(self.table)

    def emit(self, event: Event) -> None:
        who = getattr(event, "who", None)
        if who in self.game.combat.monsters and event.audience is None and self.lurks(who):
            event = replace(event, audience=REFEREES)
        if type(event) is StatusChanged and (member := self.game.party.characters.get(event.who)):
            event = replace(event, name=member.name)
        self.events.append(event)
        self.apply(event)

    def ready_answer(self, question: Question) -> Option | None:
        """An answer that spares the procedure a pause."""
        if question.for_referee:
            return None
        chooser = self[question.who]
        standing = self.game.plans.of(chooser.id, chooser.player is not None)
        # What an order does is seen, so it must not turn on what its giver cannot see.
        seen = self.public if chooser.player else self.game
        option = ordered(
            self.orders.get(chooser.id, ()) + standing.orders,
            question,
            seen.numbers(chooser.id),
        )
        if option:
            return option
        is_gone = chooser.id in self.absent or self.is_unattended(chooser)
        return question.options[0] if is_gone else None

    def is_unattended(self, creature: Creature) -> bool:
        plans = self.game.plans
        return creature.player in self.table.away or (
            plans.at_once and plans.of(creature.id, creature.player is not None).at_once
        )

    def lurks(self, who: str | None) -> bool:
        return who in self.game.combat.monsters and who not in self.public.combat.monsters

    def new_id(self, prefix: str) -> str:
        """Made of the place in the log, so it is never reused and counts nothing hidden."""
        return f"{prefix}{self.seq}.{len(self.events)}"

    def __getitem__(self, who: str) -> Creature:
        if creature := self.game.get(who):
            return creature
        raise Gone(who)

    def number(self, who: str, name: str) -> int:
        if name in self.rules.sheet.purse:
            return self.game.wealth.purses.get(who, {}).get(name, 0)
        return self[who].numbers.get(name, 0)

    def set(
        self, who: str, name: str, value: int, reason: str, modifiers: tuple[Modifier, ...] = ()
    ) -> None:
        """Change a tracked number. The change is as hidden as the number is."""
        by = value - self.number(who, name)
        if who == POT or name in self.rules.sheet.purse:
            self.emit(WealthChanged(who, name, by, value, reason))
            if by > 0 and who in self.game.wealth.out_of_reach:
                self.emit(PurchasesAllowed(who))
            return
        truth, shown = self[who], self.public.get(who)
        is_new = name not in truth.numbers and truth.kind != "monster"
        audience = None if is_new or (shown and name in shown.numbers) else REFEREES
        self.emit(NumberChanged(who, name, by, value, reason, modifiers, audience=audience))

    def add(self, who: str, name: str, by: int, reason: str) -> None:
        self.set(who, name, self.number(who, name) + by, reason)

    def record(self, who: str, name: str, value: Fact | None) -> None:
        """Change a fact. A monster's facts are the referee's, until shown."""
        shown = self.public.get(who)
        is_new = name not in self[who].facts and self[who].kind != "monster"
        is_public = is_new or (shown and name in shown.facts)
        self.emit(FactRecorded(who, name, value, audience=None if is_public else REFEREES))

    def draw(self, who: str | None = None, audience: Audience = None) -> Draw:
        """The dice for a roll that this audience will be shown."""
        if self.hand and (self.must_throw or not self.hand.empty):
            self.thrown = True
            return self.hand.draw
        return self.dice.public if audience is None and not self.lurks(who) else self.dice.hidden

    def rolled(self, purpose: str, dice: tuple[Throw, ...], total: int, **more: Any) -> None:
        self.emit(DiceRolled(purpose, dice, total, by_hand=self.thrown, **more))
        self.thrown = False

    def roll(
        self, who: str | None, purpose: str, text: str, audience: Audience = None, label: str = ""
    ) -> int:
        """Roll and record dice that need no verdict. A fixed number is no roll."""
        expression = one_roll(text)
        outcome = expression.roll(self.draw(who, audience))
        if outcome.dice:
            self.rolled(
                purpose,
                outcome.dice,
                outcome.total,
                who=who,
                modifiers=outcome.modifiers,
                expression=expression.reading,
                label=label,
                audience=audience,
            )
        self.thrown = False
        return outcome.total
