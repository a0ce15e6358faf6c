"""Attribute checks, and contests of them (P98, P99)."""

from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx
from domain.play.trials import Contest, Roll
from domain.rulesets.pilgrim.rolls import attribute_check
from domain.rulesets.pilgrim.scores import ATTRIBUTES, Attribute, score
from domain.step import Steps

_NAMED: dict[str, Attribute] = {each: each for each in ATTRIBUTES}


def _roll(one: Attempt) -> Roll:
    purpose = one.attribute.title()
    return Roll(
        one.who, purpose, 20, 1, one.bonuses, under=True, label=one.label, audience=one.audience
    )


def check(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    trial = attribute_check(tx[one.who], _roll(one), _NAMED[one.attribute])
    return (trial.leading_to(success, failure),)


def contest(tx: Tx, one: Attempt, other: Attempt, won: Steps, lost: Steps, tied: Steps) -> Steps:
    first, second = (
        _roll(each).borne_by(tx[each.who], "attribute", tags=each.all_tags) for each in (one, other)
    )
    mine, theirs = (score(tx[each.who], _NAMED[each.attribute]) for each in (one, other))
    return (Contest(first, second, won, lost, tied, (mine, theirs)),)
