"""The check, which is the only roll that this game has to offer."""

from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx
from domain.play.trials import borne
from domain.rulesets.desperate.rolls import RollCheck, shifts_for
from domain.step import Steps


def check(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    bonuses, edge = borne(tx[one.who], one.bonuses, ("check",), one.all_tags)
    shifts = shifts_for(bonuses)
    roll = RollCheck(
        one.who, "check", shifts, success, failure, None, one.label, one.audience, edge=edge
    )
    return (roll,)
