"""H-FOOD3."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.engine.house_rule import Attempt, Check
from domain.engine.tx import Tx
from domain.house_rules.starving.fit import Fit
from domain.journey.days import Night
from domain.journey.hunger import STAGES
from domain.play.conditions import Cure
from domain.play.trials import counting
from domain.rulesets.murdersoup.death import ComeRound, Senseless, get_up
from domain.rulesets.murdersoup.stand_ins.rolls import check
from domain.step import Steps


def _helped_by(quality: str) -> Check:
    def save(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
        bonus = counting((quality, int(quality in tx[one.who].listing("trait"))))
        return check(tx, replace(one, bonuses=one.bonuses + bonus), success, failure)

    return save


def _night(tx: Tx, me: Creature, night: Night) -> Steps:
    return (*get_up(me, "time ran out"), ComeRound(me.id)) if me.bearing(Senseless) else ()


FIT = Fit(
    forage=check,
    stomach=_helped_by("Tough"),
    physic=_helped_by("Wise"),
    night=_night,
    forget_hunger=lambda me: tuple(Cure(me.id, stage, "a change of rules") for stage in STAGES),
)
