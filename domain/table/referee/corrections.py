"""Correcting a roll's modifier and keeping its dice. What followed from it follows anew."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.command import Offer, RefereeCommand
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.model.entry import Citation
from domain.model.state import State
from domain.model.step import Step, Steps
from domain.model.story import DiceRolled, RollCorrected, RuleApplied, TableConsulted
from domain.table.referee.catching_up import catch_up
from domain.table.referee.kept_dice import INSTEAD, Place, corrections_in
from domain.table.referee.second_take import SecondTake
from domain.text.refusal import require
from domain.text.words import Line, Seq, counted

MAX_ENTRIES_BACK = 500


def _result(roll: DiceRolled | RollCorrected) -> tuple[int, int | None, bool | None]:
    return roll.total, roll.target, roll.success


class Correct(Step, frozen=True, tag="correct"):
    """Unlike other steps it may refuse: only playing on shows whether later entries still fit."""

    place: Place
    by: int
    reason: str

    def run(self, tx: Tx) -> Steps:
        tx.may_refuse = False
        tx.is_secret = any(event.within is not None for event in tx.past.entries[0].events)
        take = SecondTake(tx, self.place, self.by)
        again = {kept.place: (kept.event, roll) for kept, roll in take.rolls if kept}
        require(self.place in again, "An earlier correction has taken that roll back.")
        log = [entry for entry in tx.past.entries if not tx.table.is_undone(entry.seq)]
        latest = {(fix.entry, fix.event): fix for entry in log for fix in corrections_in(entry)}
        fix = self._stated(self.place, again.pop(self.place)[1])
        tx.write(replace(fix, by=self.by, undone=tuple(take.undone)))
        for place, (old, roll) in again.items():
            assert isinstance(old, DiceRolled)
            if _result(latest.get(place, old)) != _result(roll):
                tx.write(self._stated(place, roll))
        fresh = {id(roll) for kept, roll in take.rolls if kept is None}
        told = [replace(event, salt=None) for entry in log for event in entry.events]
        for event in take.events:
            is_outcome = isinstance(event, RuleApplied | TableConsulted)
            if id(event) in fresh or (is_outcome and event not in told):
                tx.write(event)
        catch_up(tx, take)
        return ()

    def _stated(self, place: Place, roll: DiceRolled) -> RollCorrected:
        (entry, event), (total, target, success) = place, _result(roll)
        fix = RollCorrected(entry, event, roll.purpose, 0, self.reason, total, target, success)
        return replace(fix, who=roll.who, audience=roll.audience, within=roll.within)


class CorrectRoll(RefereeCommand, frozen=True, tag="roll.correct"):
    """Correct a roll's modifier and keep its dice. A positive `by` favours the roller."""

    verb: ClassVar = "correct"
    argument: ClassVar = "entry"
    is_unhooked: ClassVar = True  # The hooks see each command that it decides again.

    entry: Seq
    by: Annotated[int, Meta(ge=-1000, le=1000)]
    reason: Line
    roll: Annotated[int, Meta(ge=1, le=10_000, description="Which of the entry's rolls")] = 1

    def cites(self, state: State) -> Citation:
        return Citation(self.entry, self.entry + MAX_ENTRIES_BACK, min(state.seq, self.entry - 1))

    def plan(self, context: Context) -> Steps:
        entry, table = context.cited(), context.table
        require(
            context.seq - entry.seq <= MAX_ENTRIES_BACK,
            f"A roll can be corrected for {MAX_ENTRIES_BACK} entries. {INSTEAD}",
            "over_limit",
        )
        require(not table.is_undone(entry.seq), "A rewind has undone that roll.")
        places = [at for at, event in enumerate(entry.events) if type(event) is DiceRolled]
        has = counted(len(places), "roll")
        require(self.roll <= len(places), f"Entry {entry.seq} has {has}.", "not_found")
        require(not corrections_in(entry), f"That was rolled within a correction. {INSTEAD}")
        for later in context.past.entries:
            is_taken = any(entry.seq in fix.undone for fix in corrections_in(later))
            require(
                not is_taken or table.is_undone(later.seq),
                f"That roll was taken back by the correction in entry {later.seq}.",
            )
        return (Correct((entry.seq, places[self.roll - 1]), self.by, self.reason),)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return ()  # It starts from an entry, and `actions` starts from the state.
