"""A contest of Dexterity (H-CHASE4)."""

from domain.house_rules.chases.pursuit import Fit
from domain.play.trials import added
from domain.rulesets.wretches.attributes import modifier
from domain.rulesets.wretches.stand_ins.rolls import contest

FIT = Fit(contest=contest, dexterity=lambda me: added(modifier(me, "dexterity")))
