"""H-FOOD1."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged
from domain.house_rules.starving.fit import Fit, Toll
from domain.journey.days import Night
from domain.play.attack import Die, Heal
from domain.play.trials import Roll
from domain.rulesets.pilgrim.downtime import pass_night
from domain.rulesets.pilgrim.rolls import RollSave, skill_check
from domain.rulesets.pilgrim.scores import ATTRIBUTES, AddNumbers, Altered, Attribute, Settle, score
from domain.rulesets.pilgrim.stand_ins.rolls import check
from domain.step import Steps

_USUAL: Attribute = "constitution"
_NAMED: dict[str, Attribute] = {each: each for each in (_USUAL, *ATTRIBUTES)}


def _forage(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    roll = Roll(one.who, "check", 6, modifiers=one.bonuses, label=one.label)
    trial = skill_check(tx[one.who], roll, "Survival", "wisdom", "average")
    return (Settle(one.who), trial.leading_to(success, failure))


def _stomach(tx: Tx, one: Attempt, success: Steps, failure: Steps) -> Steps:
    roll = Roll(one.who, "Fortitude", 20, modifiers=one.bonuses, label=one.label)
    return (Settle(one.who), RollSave(roll, "fortitude", success, failure))


def _taken(me: Creature, attribute: str, _: int) -> Steps:
    return (LoadChanged(me.id) if score(me, _NAMED[attribute]) > 0 else Die(me.id, "sickness"),)


def _night(tx: Tx, me: Creature, night: Night) -> Steps:
    """The night of someone who needs no food, without its hit point."""
    usual = pass_night(tx, me, replace(night, provided=True))
    return tuple(step for step in usual if not isinstance(step, Heal))


FIT = Fit(
    forage=_forage,
    stomach=_stomach,
    physic=check,
    toll=Toll(
        attributes=tuple(_NAMED),
        left=lambda me, attribute: score(me, _NAMED[attribute]),
        borne=lambda attribute, lost: (Altered(_NAMED[attribute], -min(lost, 100)),),
        taken=_taken,
    ),
    night=_night,
    forget_hunger=lambda me: (
        AddNumbers(me.id, (("days_unfed", -me.numbers.get("days_unfed", 0)),), "a change of rules"),
    ),
)
