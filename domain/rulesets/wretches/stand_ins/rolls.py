"""Saves and contests (W24, W25)."""

from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx
from domain.play.trials import Contest, Roll, Trial
from domain.rulesets.wretches.attributes import modifier
from domain.rulesets.wretches.saves import TARGET
from domain.step import Steps


def _roll(tx: Tx, one: Attempt, purpose: str) -> Roll:
    adds = modifier(tx[one.who], one.attribute) + one.bonuses
    roll = Roll(one.who, purpose, 20, 1, adds, label=one.label, audience=one.audience)
    return roll.borne_by(tx[one.who], purpose, tags=one.all_tags)


def check(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    return (Trial(_roll(tx, one, "save"), TARGET, success, failure),)


def contest(tx: Tx, one: Attempt, other: Attempt, won: Steps, lost: Steps, tied: Steps) -> Steps:
    return (Contest(_roll(tx, one, "contest"), _roll(tx, other, "contest"), won, lost, tied),)
