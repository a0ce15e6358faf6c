"""One check by whoever acts (H-GRAP2)."""

from msgspec.structs import asdict, replace

from domain.aggregates.creature import Creature
from domain.dice.throw import Modifier
from domain.engine.house_rule import Attempt
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.grappling.defenceless import Damage, by_option, with_harsher_damage
from domain.house_rules.grappling.fit import GRAPPLE, Fit, was_granted_wizlock
from domain.play.attack import AfterHit, Blow
from domain.play.trials import Amount, counting
from domain.rulesets.desperate.folk import works_as
from domain.rulesets.desperate.magic import Spell, known_magic
from domain.rulesets.desperate.rolls import RollAmount, RollCheck, shifts_for
from domain.rulesets.desperate.stand_ins.rolls import check
from domain.step import Steps


def contest(tx: Tx, one: Attempt, other: Attempt, won: Steps, lost: Steps, tied: Steps) -> Steps:
    if GRAPPLE in one.tags:
        own = counting(("Fighting Man", int(works_as(tx[one.who], "fighting_man"))))
    else:
        own = counting(("adverse: Wizlock", -1))
    theirs = counting(*((f"the foe's {each.name}", -each.value) for each in other.bonuses))
    return check(tx, replace(one, bonuses=own + one.bonuses + theirs), won, lost)


class Critical(RollAmount, frozen=True, tag="desperate.critical_amount"):
    """The weapon's dice count twice. A bought die counts once, as in an ambush (D45)."""

    def _modifiers(self, faces: tuple[int, ...]) -> tuple[Modifier, ...]:
        own = sum(face for at, face in enumerate(faces) if at != self.extra)
        return (Modifier("critical", own), *super()._modifiers(faces))


def _in_d8s(roll: RollAmount) -> Amount:
    """Action Points bend only d6s."""
    dice = ["1d8*2" if roll.doubled else "1d8", *["1d8"] * (len(roll.faces) - 1)]
    return Amount(roll.who, "+".join(dice), roll.effect, roll.bonuses)


def harsher(tx: Tx, blow: Blow, damage: Damage) -> Steps:
    option = tx.options["defenceless"]
    if option == "extra_die":
        return by_option(tx, blow, damage)
    worse = _in_d8s if option == "step_up" else lambda roll: Critical(**asdict(roll))
    return tuple(worse(each) if isinstance(each, RollAmount) else each for each in damage(tx, blow))


def is_slight(tx: Tx, me: Creature) -> bool:
    return me.numbers.get("hit_dice") in (0, 1) and me.facts.get("rank") not in ("elite", "solo")


def cast_wizlock(scene: Scene, me: Creature, touch: Blow) -> Steps:
    spell = Spell(who=me.id)
    shifts = shifts_for(spell.skill(scene, spell.caster(scene, ["control"])))
    return (RollCheck(me.id, "casting", shifts, (AfterHit(touch),), against=touch.target),)


FIT = Fit(
    contest=contest,
    is_slight=is_slight,
    exploit=lambda rules: with_harsher_damage(rules, harsher),
    knows_wizlock=lambda me: "control" in known_magic(me) or was_granted_wizlock(me),
    cast_wizlock=cast_wizlock,
)
