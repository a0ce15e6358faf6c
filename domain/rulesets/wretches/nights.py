"""The day's end: food, then rest (W21 to W23)."""

from domain.aggregates.creature import Creature
from domain.burden.commands import Encumber
from domain.burden.encumbrances import EXHAUSTION, HUNGER, Relieve
from domain.burden.rest import Rest
from domain.burden.settling import OnceSettled
from domain.engine.rules import Light, Logistics
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged
from domain.journey.days import Night, eats
from domain.rulesets.wretches.powers import SPENT
from domain.step import Step, Steps


class Sup(Step, frozen=True, tag="wretches.sup"):
    who: str
    night: Night

    def run(self, tx: Tx) -> Steps:
        who = self.who
        if not tx[who].alive:
            return ()
        meal: Steps = (Encumber(who, HUNGER, 1, "no food"),)
        if eats(tx, who, self.night):
            meal = (Relieve(who, HUNGER, "a meal"), LoadChanged(who))
        return (*meal, OnceSettled((who,), (Sleep(who, self.night),)))


class Sleep(Step, frozen=True, tag="wretches.sleep"):
    who: str
    night: Night

    def run(self, tx: Tx) -> Steps:
        me, night = tx[self.who], self.night
        if not me.alive:
            return ()
        if not night.slept:
            return (Encumber(me.id, EXHAUSTION, 1, "no sleep"),)
        if SPENT in me.facts:
            tx.record(me.id, SPENT, None)
        return (Rest(me.id, night.bed, night.tended),)


def pass_night(tx: Tx, me: Creature, night: Night) -> Steps:
    return (OnceSettled((me.id,), (Sup(me.id, night),)),)


LOGISTICS = Logistics(
    lights=(Light("torch", "torch", turns=6, feet=30),),
    counts_light=lambda options: options["count_torches"] == "yes",
    feet_per_turn=lambda party, slowed: 0,
    miles_per_day=18,
    pass_night=pass_night,
)
