"""A Reflex save dodges, and Dexterity and Marksman aim (H-GUN1)."""

from domain.house_rules.firearms.armour import in_bands
from domain.house_rules.firearms.fit import Fit
from domain.play.attack import Blow, Hit
from domain.play.trials import Trial, added
from domain.rulesets.pilgrim.arms import worn
from domain.rulesets.pilgrim.rolls import saving
from domain.rulesets.pilgrim.scores import score
from domain.step import Runnable, Steps


def dodge(blow: Blow) -> Steps:
    return (saving(blow.target, "reflex", f"dodge the {blow.attack.name}", (), (Hit(blow),)),)


def band(step: Runnable, graze: Steps) -> Runnable:
    return in_bands(step, 11, added(step.shifts), graze) if isinstance(step, Trial) else step


FIT = Fit(
    missile="missile",
    dodge=dodge,
    band=band,
    worn=lambda me: filter(None, [worn(me, "armour")]),
    strength=lambda me: score(me, "strength"),
)
