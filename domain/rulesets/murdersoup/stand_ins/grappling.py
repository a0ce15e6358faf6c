"""2d6 against 2d6, and 1 for the right trait (H-GRAP3)."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.engine.house_rule import Attempt
from domain.engine.tx import Tx, one_roll
from domain.house_rules.grappling.fit import Fit
from domain.play.bestiary import Monster
from domain.play.trials import counting
from domain.rulesets.murdersoup.stand_ins import rolls
from domain.step import Steps

_HELPED_BY = {"strength": ("Strong",), "intelligence": ("Clever", "Wise")}


def _gifted(tx: Tx, one: Attempt) -> Attempt:
    traits = (each for each in tx[one.who].listing("trait") if each in _HELPED_BY[one.attribute])
    return replace(one, bonuses=counting(*((each, 1) for each in traits)) + one.bonuses)


def contest(tx: Tx, one: Attempt, other: Attempt, won: Steps, lost: Steps, tied: Steps) -> Steps:
    return rolls.contest(tx, _gifted(tx, one), _gifted(tx, other), won, lost, tied)


def is_slight(tx: Tx, me: Creature) -> bool:
    """Its kind has no more than 1d6 can give, and the referee has given it no more."""
    name = str(me.facts.get("kind", ""))
    kind = tx.game.library.get(Monster, name) or tx.rules.bestiary.get(name)
    dice = str(tx.rules.fill_in(kind).hp) if kind else "1d6"
    return max(one_roll(dice).roll(lambda sides: min(sides, 7)).total, me.numbers["max_hp"]) <= 6


FIT = Fit(contest=contest, is_slight=is_slight)
