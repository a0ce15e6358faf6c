"""The day's end: food, then rest (W21 to W23)."""

from domain.engine.parts import JourneyRules, Light, Night
from domain.engine.tx import Tx
from domain.mechanics.burden.commands import Encumber
from domain.mechanics.burden.encumbrances import EXHAUSTION, HUNGER, Relieve
from domain.mechanics.burden.rest import Rest
from domain.mechanics.burden.settling import OnceSettled
from domain.mechanics.gear.items import LoadChanged
from domain.mechanics.journey.days import eats
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.rulesets.wretches.powers import SPENT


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
        return _sleep(tx, me, night) or (Rest(me.id, night.bed, night.tended),)


def _sleep(tx: Tx, me: Creature, night: Night) -> Steps:
    """It gives steps only for someone who did not."""
    if not night.slept:
        return (Encumber(me.id, EXHAUSTION, 1, "no sleep"),)
    if SPENT in me.facts:
        tx.record(me.id, SPENT, None)
    return ()


def pass_night(tx: Tx, me: Creature, night: Night) -> Steps:
    return (OnceSettled((me.id,), (Sup(me.id, night),)),)


JOURNEY = JourneyRules(
    lights=(Light("torch", "torch", turns=6, feet=30),),
    counts_light=lambda options: options["count_torches"] == "yes",
    miles_per_day=18,
    pass_night=pass_night,
    sleep=_sleep,
)
