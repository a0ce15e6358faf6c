"""A rite is a check, and so is the working of a miracle (H-GOD2)."""

from domain.house_rules.small_gods.fit import Fit
from domain.rulesets.desperate.stand_ins.rolls import check

FIT = Fit(rite=check, casting=check)
