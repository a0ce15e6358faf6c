"""A save at 7 dodges, and a ranged attack aims (H-GUN3)."""

from msgspec.structs import replace

from domain.engine.house_rule import Attempt
from domain.engine.procedure import Ask
from domain.engine.tx import Tx
from domain.house_rules.firearms.armour import in_bands
from domain.house_rules.firearms.fit import Fit
from domain.journey.supplies import HEAVY_ARMOUR
from domain.play.attack import Blow, Hit
from domain.play.trials import Trial
from domain.rulesets.murdersoup.kit import RANGED, SACRIFICE
from domain.rulesets.murdersoup.stand_ins.rolls import check
from domain.step import Runnable, Step, Steps


class Dodge(Step, frozen=True, tag="murdersoup.dodge"):
    blow: Blow

    def run(self, tx: Tx) -> Steps:
        attempt = Attempt(who=self.blow.target, label=f"dodge the {self.blow.attack.name}")
        return check(tx, attempt, (), (HitPastShield(self.blow),))


class HitPastShield(Step, frozen=True, tag="murdersoup.hit_past_shield"):
    """H-GUN15: a blessing can still cancel it."""

    blow: Blow

    def run(self, tx: Tx) -> Steps:
        match Hit(self.blow).run(tx):
            case (Ask(question=question, branches=branches),):
                left = dict(zip(question.options, branches, strict=True))
                left.pop(SACRIFICE, None)
                ask = Ask(replace(question, options=tuple(left)), tuple(left.values()))
                return (ask,) if len(left) > 1 else branches[0]
            case steps:
                return steps


def band(step: Runnable, graze: Steps) -> Runnable:
    return in_bands(step, 7, 9, graze) if isinstance(step, Trial) else step


FIT = Fit(missile=RANGED, dodge=lambda blow: (Dodge(blow),), band=band, plate=HEAVY_ARMOUR)
