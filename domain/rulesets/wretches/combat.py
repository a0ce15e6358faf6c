"""One opposed roll, which either side can lose (W26 to W33)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.combat import Fight, Phases
from domain.aggregates.creature import Attack, Creature
from domain.burden.settling import OnceSettled
from domain.dice.throw import Modifier
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play import attacking
from domain.play.attack import AfterHit, Blow, Die, Harm
from domain.play.initiative import first
from domain.play.trials import Faces, Opposed, Roll
from domain.referee import damage
from domain.refusal import require
from domain.rulesets.wretches.attributes import modifier
from domain.rulesets.wretches.kit import MISSILE, TWO_HANDED, UNARMED, armour, guard, is_barred
from domain.step import Step, Steps
from domain.story import RuleApplied

UNANSWERED = "unanswered"
NO_RIPOSTE = "unable to strike back"
"""The condition by which a referee marks a defender."""
_HEFT = (Modifier(UNARMED, -1), Modifier(TWO_HANDED, 1))


def initiative(tx: Tx, fight: Fight) -> Phases:
    return first("foes" if tx.roll(None, "initiative", "1d6") <= 3 else "party")


def _melee(me: Creature, weapon: Attack) -> tuple[Modifier, ...]:
    if me.kind == "monster":
        return modifier(me, "strength")
    heft = tuple(each for each in _HEFT if each.name in weapon.tags)
    return modifier(me, "strength") + heft


class Clash(Opposed, frozen=True, tag="wretches.clash"):
    blow: Blow
    riposte: Blow | None = None

    def follow(self, tx: Tx, faces: Faces) -> Steps:
        mine, theirs = self.totals(faces)
        blow, margin = self.blow if mine > theirs else self.riposte, abs(mine - theirs)
        if not margin:
            tx.emit(RuleApplied("W29", "Neither gains the upper hand"))
            return ()
        if blow is None:
            tx.emit(RuleApplied("W31", "avoids the attack", self.blow.target))
            return ()
        winner, loser = tx[blow.by], tx[blow.target]
        dealt = max(0, margin - armour(loser))
        through = f"{dealt} after armour" if dealt else "all stopped by armour"
        outcome = f"wins by {margin}" + f", {through}" * (dealt < margin)
        tx.emit(RuleApplied("W27", outcome, winner.id))
        harm = Harm(loser.id, blow.attack.name, dealt, blow.attack.tags, winner.id)
        return (harm, AfterHit(blow)) if dealt else ()


class Engage(Step, frozen=True, tag="wretches.engage"):
    """The rolls are made up only now, since either may have just dropped a weapon."""

    blow: Blow

    def run(self, tx: Tx) -> Steps:
        blow = self.blow
        me, foe, tags = tx[blow.by], tx[blow.target], blow.attack.tags
        fight = tx.game.combat.fight_of(me.id)
        if not (me.able and foe.alive and fight and foe.id in fight.sides):
            return ()
        if MISSILE in tags:
            mine, theirs, riposte = modifier(me, "wisdom"), modifier(foe, "dexterity"), None
        else:
            parry = guard(foe, me.id)
            mine, theirs = _melee(me, blow.attack), _melee(foe, parry)
            can_answer = foe.able and UNANSWERED not in tags and not foe.condition(NO_RIPOSTE)
            riposte = Blow(foe.id, me.id, parry) if can_answer else None
        sides = 20 if tx.options["opposed_die"] == "d20" else 10
        attack = Roll(me.id, "attack", sides, modifiers=mine, against=foe.id)
        defence = Roll(foe.id, "defence", sides, modifiers=theirs, against=me.id)
        ground = (*tags, *fight.tags)
        return (
            Clash(
                attack.borne_by(me, "attack", tags=ground),
                defence.borne_by(foe, "defence"),
                blow,
                riposte,
            ),
        )


def to_hit(tx: Tx, blow: Blow) -> Steps:
    return (OnceSettled((blow.target, blow.by), (Engage(blow),)),)


def fall(tx: Tx, me: Creature, harm: Harm) -> Steps:
    """W35: a monster's hit points are its empty slots."""
    if me.kind != "monster" or me.numbers.get("hp", 1) > 0:
        return ()
    for trait in me.hooks:
        if (instead := trait.spares(tx, me)) is not None:
            return instead
    return (Die(me.id, harm.reason, harm.by),)


class MakeAttack(attacking.MakeAttack, frozen=True, kw_only=True, tag="combat.attack"):
    """Attack. In melee, whoever rolls lower is hurt."""

    unanswered: Annotated[bool, Meta(description="The target cannot strike back")] = False

    def circumstances(
        self, scene: Scene, actor: Creature, target: Creature, attack: Attack
    ) -> tuple[tuple[str, ...], tuple[Modifier, ...], list[str]]:
        why = f"{actor.name} carries a shield, and the {attack.name} takes both hands."
        require(not is_barred(actor, attack), why)
        if self.unanswered:
            return (UNANSWERED,), (), [f"that {target.name} cannot strike back"]
        return (), (), []


class HarmThroughArmour(Step, frozen=True, tag="wretches.harm_through_armour"):
    dice: str
    harm: Harm

    def run(self, tx: Tx) -> Steps:
        harm = self.harm
        amount = tx.roll(harm.who, "damage taken", self.dice, label=harm.reason)
        return (replace(harm, amount=amount - armour(tx[harm.who])),)


class DealDamage(damage.DealDamage, frozen=True, tag="damage.deal"):
    """Deal damage with no attack roll. It ignores armour, unless you say otherwise."""

    armour: Annotated[bool, Meta(description="Armour counts against it")] = False

    def dealt(self, harm: Harm) -> Step:
        return HarmThroughArmour(self.dice, harm) if self.armour else super().dealt(harm)
