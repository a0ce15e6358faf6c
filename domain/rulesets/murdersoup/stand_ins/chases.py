"""2d6 each, and 1 more for the Quick or the extremely fast (H-CHASE3)."""

from domain.aggregates.creature import Creature
from domain.dice.throw import Modifier
from domain.house_rules.chases.pursuit import Fit
from domain.play.trials import counting
from domain.rulesets.murdersoup.kit import HardToHit
from domain.rulesets.murdersoup.stand_ins.rolls import contest


def _speed(me: Creature) -> tuple[Modifier, ...]:
    is_fast = any("fast" in each.why for each in me.bearing(HardToHit))
    quick = counting(("Quick", int(me.facts.get("trait") == "Quick")))
    return quick or counting(("extremely fast", int(is_fast)))


FIT = Fit(contest=contest, bonuses=_speed)
