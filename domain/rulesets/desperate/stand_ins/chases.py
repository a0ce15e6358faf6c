"""Both make a check, which favours a Rogue, and a lone success wins (H-CHASE2)."""

from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx
from domain.house_rules.chases.pursuit import Fit
from domain.play.trials import counting
from domain.rulesets.desperate.folk import works_as
from domain.rulesets.desperate.stand_ins.rolls import check
from domain.step import Steps


def _contest(tx: Tx, one: Attempt, other: Attempt, won: Steps, lost: Steps, tied: Steps) -> Steps:
    return check(tx, one, check(tx, other, tied, won), check(tx, other, lost, tied))


FIT = Fit(contest=_contest, bonuses=lambda me: counting(("Rogue", int(works_as(me, "rogue")))))
