"""Correcting a roll's modifier and keeping its dice. What followed from it follows anew."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import astuple

from domain.dice.throw import Modifier
from domain.engine.command import Offer, RefereeCommand
from domain.engine.context import NO_PAST, Context
from domain.engine.procedure import Fork
from domain.engine.stakes import Stakes
from domain.engine.tx import Tx
from domain.mechanics.creatures.health import is_health
from domain.mechanics.gear.items import LoadChanged
from domain.model.entry import Citation, Entry
from domain.model.event import Change
from domain.model.state import State
from domain.model.step import Step, Steps
from domain.model.story import DiceRolled, RollCorrected
from domain.table.perform import redo
from domain.table.referee.aftermath import (
    CheckHealth,
    Undo,
    aftermath,
    overturns,
    regained,
    voided_in,
)
from domain.text.refusal import Refused, require
from domain.text.words import Line, Seq, counted

MAX_ENTRIES_BACK = 500
_INSTEAD = "Set the numbers instead."


class Announce(Step, frozen=True, tag="announce"):
    """Unlike `Emit`, it needs nobody on stage: the roller may be a member, or long gone."""

    correction: RollCorrected

    def run(self, tx: Tx) -> Steps:
        tx.emit(self.correction)
        return ()


class Follow(Step, frozen=True, tag="follow"):
    stakes: Steps
    faces: tuple[int, ...]

    def run(self, tx: Tx) -> Steps:
        (stakes,) = self.stakes
        assert isinstance(stakes, Stakes)
        return stakes.follow(tx, self.faces)


class CorrectRoll(RefereeCommand, frozen=True, tag="roll.correct"):
    """Correct a roll's modifier and keep its dice. A positive `by` favours the roller."""

    verb: ClassVar = "correct"
    argument: ClassVar = "entry"

    entry: Seq
    by: Annotated[int, Meta(ge=-1000, le=1000)]
    reason: Line
    roll: Annotated[int, Meta(ge=1, le=10_000, description="Which of the entry's rolls")] = 1

    def cites(self, state: State) -> Citation:
        # What came before is needed too: this roll may hang on one that has been corrected.
        first, last = max(1, self.entry - MAX_ENTRIES_BACK), self.entry + MAX_ENTRIES_BACK
        return Citation(first, last, min(state.seq, self.entry - 1))

    def plan(self, context: Context) -> Steps:
        entry, place, roll = self._meant(context)
        log, before = context.past.entries, context.past.state
        assert before
        since = aftermath(log, (entry.seq, place))
        by = since.corrected_by + self.by

        def corrected(total: int, target: int | None, success: bool | None) -> Step:
            said = (self.entry, place, roll.purpose, self.by, self.reason, total, target, success)
            return Announce(RollCorrected(*said, roll.who, audience=roll.audience))

        if roll.purpose == "roll":
            return (corrected(roll.total + by, None, None),)
        stakes, faces = _stakes(context, before, entry, place, roll)
        require(
            roll.success is not None or since.rolled_again_in is None,
            f"That {roll.purpose} was rolled on in entry {since.rolled_again_in}. Correct that.",
        )
        stakes = stakes.amended(Modifier("the referee", by))
        new, choices = stakes.verdict(faces), context.game.choices
        still_open = tuple(id for id in since.choices if id in choices.open)
        is_pending = since.rolled_again_in is None and any(
            choices.open[id].question.kind == roll.purpose for id in still_open
        )
        if not (is_pending or overturns(since.verdicts[entry.seq, place], new.success)):
            return (corrected(*astuple(new)),)
        require(
            all(context.game.get(who) for who in (roll.who, roll.against) if who),
            f"Someone in that roll has left the stage. {_INSTEAD}",
        )
        effects = tuple(since.effects.values())
        changes = [
            (me, e) for e in effects if isinstance(e, Change) if (me := context.game.get(e.who))
        ]
        hurt = dict.fromkeys(me.id for me, e in changes if is_health(context.rules, me, e.name))
        changed = dict.fromkeys(me.id for me, _ in changes)
        # While the question is still about this very roll, what waits behind it is kept.
        rest = choices.paused[still_open[0]].rest if is_pending else ()
        return (
            corrected(*astuple(new)),
            Undo(effects, still_open, regained(effects, before.game)),
            Fork((Follow((stakes,), faces), *rest)),
            *map(CheckHealth, hurt),
            *map(LoadChanged, changed),
        )

    def _meant(self, context: Context) -> tuple[Entry, int, DiceRolled]:
        require(self.entry <= context.seq, f"The log ends at entry {context.seq}.", "not_found")
        require(
            context.seq - self.entry <= MAX_ENTRIES_BACK,
            f"A roll can be corrected for {MAX_ENTRIES_BACK} entries. {_INSTEAD}",
            "over_limit",
        )
        rewound = any(entry > self.entry for _, entry in context.table.rewinds)
        require(not rewound, f"The game has been rewound since that roll. {_INSTEAD}")
        log = context.past.entries
        entry = log[self.entry - context.cited().seq]
        rolls = [(at, e) for at, e in enumerate(entry.events) if isinstance(e, DiceRolled)]
        has = counted(len(rolls), "roll")
        require(self.roll <= len(rolls), f"Entry {self.entry} has {has}.", "not_found")
        place, roll = rolls[self.roll - 1]
        voided = voided_in(log, (entry.seq, place))
        require(voided is None, f"That roll was taken back by the correction in entry {voided}.")
        return entry, place, roll

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return ()  # It starts from an entry, and `actions` starts from the state.


def _stakes(
    context: Context, before: State, entry: Entry, place: int, roll: DiceRolled
) -> tuple[Stakes, tuple[int, ...]]:
    """Deciding the entry again recovers what hung on the roll, so no entry has to store it."""
    beyond = f"What came of that {roll.purpose} roll cannot be worked out again. {_INSTEAD}"
    try:
        again = redo(before, context.rules, entry, NO_PAST)
    except Refused:
        raise Refused("illegal", beyond) from None
    # An entry from an earlier revision may have had other events between its rolls.
    nth = sum(type(event) is DiceRolled for event in entry.events[:place])
    places = [at for at, event in enumerate(again.events) if type(event) is DiceRolled]
    place = places[nth] if nth < len(places) else -1
    is_same = place in again.stakes and getattr(again.events[place], "dice", None) == roll.dice
    require(is_same, beyond)
    return again.stakes[place]
