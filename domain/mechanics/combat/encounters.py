"""What has come up on a timer or a table, until the referee fights it or settles it."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Offer, RefereeCommand
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.model.event import REFEREES
from domain.model.routine import MAX_ENCOUNTERS, Encounter, EncounterSettled
from domain.model.step import Steps
from domain.text.refusal import Refused, require
from domain.text.words import Seq

Which = Annotated[int, Meta(ge=1, le=10_000, description="Which, if the entry brought several")]


def _brought_by(context: Context, entry: int | None, row: int | None) -> list[Encounter]:
    every = context.game.routine.encounters
    return [each for each in every if entry in (None, each.entry) and row in (None, each.row)]


def to_fight(context: Context, entry: int, row: int | None) -> Encounter:
    if found := _brought_by(context, entry, row):
        return next((each for each in found if each.monsters), found[0])
    raise Refused(
        "not_found",
        f"Entry {entry} has no row left that names a monster of this campaign. "
        f"The latest {MAX_ENCOUNTERS} are kept until they are fought. Name the monsters instead.",
        about="entry",
    )


def settling(*encounters: Encounter) -> Steps:
    return emit(*(EncounterSettled(e.entry, e.row, audience=REFEREES) for e in encounters))


class Settle(RefereeCommand, frozen=True, tag="encounter.settle"):
    """Take what has come up on the clock off your waiting list, with no fight."""

    verb: ClassVar = "settle"
    argument: ClassVar = "entry"

    entry: Annotated[Seq | None, Meta(description="By default, all that waits")] = None
    row: Which | None = None

    def plan(self, context: Context) -> Steps:
        waiting = [e for e in _brought_by(context, self.entry, self.row) if e.minute is not None]
        where = f"from entry {self.entry}" if self.entry else "on the clock"
        require(waiting, f"Nothing {where} is waiting for you.", "not_found", about="entry")
        return settling(*waiting)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return (Offer(without=("row",)),)
