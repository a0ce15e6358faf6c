"""Opposed Dexterity, which is 10 for a pursuer who has none (H-CHASE1)."""

from domain.house_rules.chases.pursuit import Fit
from domain.rulesets.pilgrim.scores import score
from domain.rulesets.pilgrim.stand_ins.rolls import contest

FIT = Fit(contest=contest, dexterity=lambda me: score(me, "dexterity"))
