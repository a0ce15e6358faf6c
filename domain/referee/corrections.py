"""Correcting a roll's modifier and keeping its dice. What followed from it follows anew."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.aggregates.choices import ChoiceMade, ChoiceOffered
from domain.aggregates.combat import ActionTaken, FightEnded, PhaseEnded, RoundBegan
from domain.aggregates.creature import (
    ConditionEnded,
    ConditionGained,
    ItemGained,
    ItemLost,
    StatusChanged,
)
from domain.aggregates.wealth import PurchaseFailed, PurchasesAllowed
from domain.dice.throw import Modifier
from domain.engine.command import Offer, RefereeCommand
from domain.engine.perform import redo
from domain.engine.procedure import emit
from domain.engine.scene import NO_PAST, Scene
from domain.engine.stakes import Stakes
from domain.engine.tx import Tx
from domain.entry import Citation, Entry
from domain.event import Change, Event
from domain.refusal import Refused, require
from domain.state import AnyEvent
from domain.step import Step, Steps
from domain.story import DiceRolled, RollCorrected
from domain.words import Line, Seq

MAX_ENTRIES_BACK = 500
_UNDOABLE = (Change, StatusChanged, ConditionGained, ItemGained, PurchaseFailed)


class Aftermath(Struct):
    """What has come of one roll so far, through any choices and earlier corrections."""

    effects: list[AnyEvent] = []
    choices: list[str] = []
    corrected_by: int = 0


def aftermath(entries: tuple[Entry, ...], place: int, roll: DiceRolled) -> Aftermath:
    found, seq = Aftermath(), entries[0].seq
    for entry in entries:
        ours, just_chosen = entry.seq == seq, False
        for event in entry.events[place + 1 :] if ours else entry.events:
            match event:
                case ChoiceMade():
                    ours = just_chosen = event.choice in found.choices
                case RollCorrected():
                    ours = (event.entry, event.event) == (seq, place)
                    found.corrected_by += event.by if ours else 0
                case ChoiceOffered() if ours:
                    # A question about the fight itself is about the next action, not this one.
                    ours = not (event.question.about or "").startswith("f")
                    found.choices += [event.choice] * ours
                case DiceRolled():
                    is_next = event.purpose == roll.purpose and not just_chosen
                    ours, just_chosen = ours and not is_next, False
                case ActionTaken() | PhaseEnded() | RoundBegan() | FightEnded():
                    ours = False
                case _ if ours and isinstance(event, _UNDOABLE):
                    found.effects.append(event)
                case _:
                    pass
    return found


class Undo(Step, frozen=True, tag="undo"):
    """Numbers move back by what they moved, so whatever else has happened since still stands."""

    effects: tuple[AnyEvent, ...]
    choices: tuple[str, ...]

    def run(self, tx: Tx) -> Steps:
        for id in self.choices:
            asked = tx.game.choices.open[id]
            made = ChoiceMade(id, asked.question.who, "withdrawn", "Withdrawn", "referee")
            tx.emit(replace(made, audience=asked.audience))
        for event in reversed(self.effects):
            if tx.game.get(getattr(event, "who", "")):
                _undo(tx, event)
        return ()


def _undo(tx: Tx, event: Event) -> None:
    why, audience = "corrected", event.audience
    match event:
        case Change() if event.by:
            tx.add(event.who, event.name, -event.by, why)
        case StatusChanged():
            tx.emit(StatusChanged(event.who, "dead" if event.status == "alive" else "alive", why))
        case ConditionGained(condition=gained):
            tx.emit(ConditionEnded(event.who, gained.name, why, gained.by, audience=audience))
        case ItemGained():
            tx.emit(ItemLost(event.who, event.item, why, audience=audience))
        case PurchaseFailed():
            tx.emit(PurchasesAllowed(event.who))
        case _:
            pass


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

    def cites(self, head: int) -> Citation:
        return Citation(self.entry, self.entry + MAX_ENTRIES_BACK, min(head, self.entry - 1))

    def plan(self, scene: Scene) -> Steps:
        require(
            scene.seq - self.entry <= MAX_ENTRIES_BACK,
            f"A roll can be corrected for {MAX_ENTRIES_BACK} entries. Set the numbers instead.",
            "over_limit",
        )
        entries = scene.past.entries
        rolls = [(at, e) for at, e in enumerate(scene.cited().events) if isinstance(e, DiceRolled)]
        require(self.roll <= len(rolls), f"Entry {self.entry} has {len(rolls)} rolls.", "not_found")
        place, roll = rolls[self.roll - 1]
        since = aftermath(entries, place, roll)

        def corrected(total: int, target: int | None, success: bool | None) -> Steps:
            said = (self.entry, place, roll.purpose, self.by, self.reason, total, target, success)
            return emit(RollCorrected(*said, roll.who, audience=roll.audience))

        if (found := self._stakes(scene, place, roll)) is None:
            return corrected(roll.total + since.corrected_by + self.by, None, None)
        stakes, faces = found
        old = stakes.amended(Modifier("the referee", since.corrected_by)).verdict(faces)
        stakes = stakes.amended(Modifier("the referee", since.corrected_by + self.by))
        new = stakes.verdict(faces)
        still_open = tuple(id for id in since.choices if id in scene.game.choices.open)
        # While the question is still about this very roll, what waits behind it is kept.
        pending = [
            id for id in still_open if scene.game.choices.open[id].question.kind == roll.purpose
        ]
        if new.success is not None and new.success == old.success and not pending:
            return corrected(*new)
        require(
            all(scene.game.get(who) for who in (roll.who, roll.against) if who),
            "Someone in that roll has left the stage. Set the numbers instead.",
        )
        effects = [
            each
            for each in since.effects
            if new.success is not None or isinstance(each, Change | StatusChanged)
        ]
        rest = scene.game.choices.paused[pending[0]].rest if pending else ()
        return (*corrected(*new), Undo(tuple(effects), still_open), Follow((stakes,), faces), *rest)

    def _stakes(
        self, scene: Scene, place: int, roll: DiceRolled
    ) -> tuple[Stakes, tuple[int, ...]] | None:
        """Deciding the entry again recovers what hung on the roll, so no entry has to store it."""
        before = scene.past.state
        assert before
        try:
            again = redo(before, scene.rules, scene.past.entries[0], NO_PAST)
        except Refused:
            return None
        same = place in again.stakes and getattr(again.events[place], "dice", None) == roll.dice
        return again.stakes[place] if same else None

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return ()  # It starts from an entry, and `actions` starts from the state.
