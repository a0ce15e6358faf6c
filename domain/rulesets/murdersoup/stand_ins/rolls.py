"""A save at 7, and 2d6 against 2d6."""

from domain.dice.throw import Modifier
from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx
from domain.play.trials import Contest, Roll, Trial
from domain.step import Steps


def _roll(tx: Tx, one: Attempt, purpose: str) -> Roll:
    roll = Roll(one.who, purpose, 6, 2, one.bonuses, label=one.label, audience=one.audience)
    return roll.borne_by(tx[one.who], "save", tags=one.all_tags)


def check(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    return (Trial(_roll(tx, one, "save"), (Modifier("base", 7),), success, failure),)


def contest(tx: Tx, one: Attempt, other: Attempt, won: Steps, lost: Steps, tied: Steps) -> Steps:
    return (Contest(_roll(tx, one, "contest"), _roll(tx, other, "contest"), won, lost, tied),)
