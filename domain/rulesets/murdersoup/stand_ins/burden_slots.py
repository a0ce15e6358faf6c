"""The game's own slots, and the death save when they are full (H-BURD3)."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.burden.encumbrances import INJURIES, Burden, Relieve
from domain.burden.full import Survive, dies
from domain.engine.amending import rewritten
from domain.engine.house_rule import extended
from domain.engine.tx import Tx
from domain.house_rules.burden_slots.fit import Fit
from domain.journey.days import EndDay
from domain.play.attack import Harm
from domain.play.conditions import Afflict
from domain.play.trials import Trial
from domain.rulesets.murdersoup.creation import CreateCharacter
from domain.rulesets.murdersoup.death import KNOCKED_OUT, Senseless, fall
from domain.rulesets.murdersoup.kit import capacity
from domain.step import Step, Steps


class CheatDeath(Step, frozen=True, tag="murdersoup.cheat_death"):
    who: str

    def run(self, tx: Tx) -> Steps:
        who, is_down = self.who, tx[self.who].bearing(Senseless)
        steps = (Relieve(who, INJURIES, "survival", 1), Survive(who))
        if is_down:
            return steps
        tx.add(who, "slots", 1, "cheated death")
        return (Afflict(who, KNOCKED_OUT), *steps)


def _when_full(tx: Tx, me: Creature, harm: Harm) -> Steps:
    if me.kind != "character":
        return dies(tx, me, harm)
    at_zero = replace(me, numbers=me.numbers | {"hp": 0})
    save = fall(tx, at_zero, replace(harm, amount=1))
    return rewritten(save, Trial, lambda trial: replace(trial, success=(CheatDeath(me.id),)))


FIT = Fit(
    burden=Burden(capacity=capacity, when_full=_when_full),
    # The shared command offers the beds and herbs that this game's own leaves out.
    prepare=lambda rules: extended(rules, EndDay),
    creators=(CreateCharacter,),
)
