"""H-FOOD2."""

from functools import partial

from msgspec.structs import replace

from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx
from domain.house_rules.starving.fit import Fit, hit_die
from domain.play.trials import Amount, Faces, counting
from domain.rulesets.desperate.rest import Rest
from domain.rulesets.desperate.rolls import RollAmount
from domain.rulesets.desperate.stand_ins.rolls import check
from domain.step import Steps
from domain.stored import tag_of


class HitDie(Amount, frozen=True, tag="desperate.hit_die"):
    """An Action Point rerolls the die that was kept (H-ALL3)."""

    def follow(self, tx: Tx, faces: Faces) -> Steps:
        return RollAmount(self.who, self.effect, faces, self.modifiers).follow(tx, faces)


def _forage(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    favours = counting(("Barbarian", int("barbarian" in tx[one.who].listing("culture"))))
    favours += tuple(each for each in one.bonuses if each.value > 0)
    if tx.options["favour_stacking"] == "single":
        favours = favours[:1]
    against = tuple(each for each in one.bonuses if each.value < 0)
    return check(tx, replace(one, bonuses=favours + against), success, failure)


FIT = Fit(
    forage=_forage,
    stomach=check,
    physic=check,
    heal=partial(hit_die, roll=HitDie),
    replaces=(tag_of(Rest),),
)
