"""Opposed Strength, with the Unarmed skill on the score (H-GRAP1)."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.engine.house_rule import Attempt
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.grappling.fit import GRAPPLE, WIZLOCK, Fit
from domain.play.attack import Blow, Strike
from domain.play.trials import counting
from domain.refusal import require
from domain.rulesets.pilgrim.arms import worn
from domain.rulesets.pilgrim.scores import AddNumbers, is_a, level
from domain.rulesets.pilgrim.stand_ins import rolls
from domain.step import Steps


def _skilled(tx: Tx, one: Attempt) -> Attempt:
    rank = tx.number(one.who, "Unarmed") if GRAPPLE in one.tags else 0
    return replace(one, bonuses=counting(("Unarmed", rank)) + one.bonuses)


def contest(tx: Tx, one: Attempt, other: Attempt, won: Steps, lost: Steps, tied: Steps) -> Steps:
    return rolls.contest(tx, _skilled(tx, one), _skilled(tx, other), won, lost, tied)


def cast_wizlock(scene: Scene, me: Creature, touch: Blow) -> Steps:
    """It belongs to no school."""
    if me.kind == "monster":
        return (Strike(touch),)
    require(is_a(me, "occultist"), "Only an Occultist casts Wizlock.")
    require(not worn(me, "armour"), f"{me.name} cannot cast in armour.")
    require(me.numbers.get("castings", 0) > 0, f"{me.name} has no castings left today.")
    return (AddNumbers(me.id, (("castings", -1),), WIZLOCK), Strike(touch))


FIT = Fit(contest=contest, is_slight=lambda _, me: level(me) <= 1, cast_wizlock=cast_wizlock)
