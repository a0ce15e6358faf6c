"""The end of a day: the road behind, then food, then sleep."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from domain.aggregates.calendar import DAY
from domain.aggregates.journey import DayEnded, DaySpent
from domain.aggregates.wealth import GroundLeft
from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.procedure import Fork, run
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged, use_up
from domain.journey.exploring import recover
from domain.play.chapters import PassTime
from domain.refusal import require
from domain.step import Step, Steps
from domain.words import Count, Names


class Night(Struct, frozen=True, omit_defaults=True):
    """What the referee has said of one creature's evening."""

    slept: bool = True
    bed: bool = False
    provided: bool = False
    """Fed and watered with nothing of their own, as at an inn."""
    water: bool = False
    tended: bool = False
    """With herbs, or whatever the game heals with."""


def eats(tx: Tx, who: str, night: Night) -> bool:
    return night.provided or use_up(tx, who, "ration", "eaten") is not None


class Retire(Step, frozen=True, tag="retire_for_the_night"):
    who: str
    night: Night

    def run(self, tx: Tx) -> Steps:
        assert tx.rules.logistics
        if not tx[self.who].alive:
            return ()
        return (*tx.rules.logistics.pass_night(tx, tx[self.who], self.night), LoadChanged(self.who))


class Dusk(Step, frozen=True, tag="dusk"):
    spent: DaySpent
    miles: int
    nights: dict[str, Night]

    def run(self, tx: Tx) -> Steps:
        calendar = tx.game.calendar
        tx.emit(DayEnded(calendar.day, self.spent, self.miles))
        if self.miles and tx.game.wealth.stores.get("ground"):
            tx.emit(GroundLeft())
        recover(tx)
        run(tx, tuple(Fork((Retire(who, night),)) for who, night in self.nights.items()))
        return (PassTime(DAY - calendar.minutes % DAY, spent="until the next day"),)


class EndDay(RefereeCommand, frozen=True, tag="day.end"):
    """End the day. Everyone eats and sleeps, if they can."""

    verb: ClassVar = "day"
    argument: ClassVar = "spent"

    spent: Annotated[DaySpent, Meta(description="`exploration` is of one hex")] = "camp"
    days: Annotated[int, Meta(ge=1, le=30)] = 1
    miles: Annotated[Count | None, Meta(description="A day's travel, if not the usual")] = None
    water: Annotated[bool, Meta(description="There is water to refill from")] = False
    provided: Annotated[bool, Meta(description="Board is provided, as at an inn")] = False
    bed: Annotated[bool, Meta(description="There are good beds")] = False
    sleepless: Names = ()
    tended: Annotated[Names, Meta(description="Who is treated with herbs")] = ()

    def plan(self, scene: Scene) -> Steps:
        assert scene.rules.logistics
        require(not scene.game.combat.fights, "A day cannot end in the middle of a fight.")
        awake, tended = (
            {c.id for c in scene.party(n)} if n else () for n in (self.sleepless, self.tended)
        )
        nights = {
            each.id: Night(
                each.id not in awake, self.bed, self.provided, self.water, each.id in tended
            )
            for each in scene.party()
        }
        usual = scene.rules.logistics.miles_per_day if self.spent == "travel" else 0
        return (Dusk(self.spent, usual if self.miles is None else self.miles, nights),) * self.days

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices=dict.fromkeys(("sleepless", "tended"), picks(scene.party()))),)
