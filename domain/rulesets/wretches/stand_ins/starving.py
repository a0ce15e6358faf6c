"""H-FOOD4."""

from domain.aggregates.creature import Creature
from domain.burden.encumbrances import (
    HUNGER,
    INJURIES,
    Encumbers,
    Relieve,
    count_of,
    encumbrances,
)
from domain.burden.rest import HERBS, Rest
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged, use_up
from domain.house_rules.starving.fit import Fit, Nourished, Toll
from domain.journey.days import Night
from domain.rulesets.wretches.attributes import capacity
from domain.rulesets.wretches.nights import Sleep
from domain.rulesets.wretches.stand_ins.rolls import check
from domain.step import Step, Steps


class Convalesce(Step, frozen=True, tag="wretches.convalesce"):
    """The usual rest, with advantage on the d4 for herbs."""

    who: str
    bed: bool

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        herbalist = next(
            (c for c in (me, *tx.game.party.characters.values()) if c.carries(HERBS)), None
        )
        if not (herbalist and count_of(me, INJURIES)):
            return (Rest(me.id, self.bed, tended=True),)
        use_up(tx, herbalist.id, HERBS, f"used on {me.name}")
        beyond_rest = tx.roll(me.id, "healing", "2d4kh1", label=HERBS) - 1
        herbs = Relieve(me.id, INJURIES, HERBS, beyond_rest)
        return (herbs, Rest(me.id, self.bed), LoadChanged(herbalist.id))


def _heal(me: Creature, night: Night, meal: Nourished) -> Steps:
    dish = Relieve(me.id, INJURIES, "a good dish", meal.bonus)
    if meal.favourite and night.tended:
        return (dish, Convalesce(me.id, night.bed))
    return (dish, Rest(me.id, night.bed, night.tended))


def _night(tx: Tx, me: Creature, night: Night) -> Steps:
    return tuple(step for step in Sleep(me.id, night).run(tx) if not isinstance(step, Rest))


FIT = Fit(
    forage=check,
    stomach=check,
    physic=check,
    toll=Toll(
        attributes=("slots",),
        left=lambda me, _: (capacity(me) or 0) - encumbrances(me),
        borne=lambda _, lost: (Encumbers(lost, "disease"),),
        taken=lambda me, *_: (LoadChanged(me.id),),
    ),
    heal=_heal,
    night=_night,
    forget_hunger=lambda me: (Relieve(me.id, HUNGER, "a change of rules"), LoadChanged(me.id)),
)
