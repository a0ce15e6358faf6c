"""Surprise, attacks, damage, and death and dismemberment (P82 to P91, P94)."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.combat import Fight, Phases, Side, other
from domain.aggregates.creature import Attack, Condition, Creature
from domain.dice.throw import Modifier
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.items import use_up
from domain.play import attacking, fights
from domain.play.attack import Blow, Die, Harm, Hit
from domain.play.conditions import Afflict, Cure
from domain.play.initiative import higher_d6_first
from domain.play.surprise import Surprise
from domain.play.trials import Amount, Natural, Roll, Trial, counting
from domain.refusal import Refused, require
from domain.rulesets.pilgrim.arms import armour_class, skill_for, why_not_wield
from domain.rulesets.pilgrim.checks import Circumstances
from domain.rulesets.pilgrim.scores import Attribute, adj, is_a, level, settle
from domain.rulesets.pilgrim.shares import on_side_trip
from domain.step import Step, Steps
from domain.story import RuleApplied
from domain.trait import Trait


class Downed(Trait, frozen=True, tag="downed"):
    def explain(self) -> str:
        return "until healed to 1 hit point"

    def on_healed(self, tx: Tx, me: Creature) -> Steps:
        return (Cure(me.id, DOWN.name, "healed"),) if me.numbers["hp"] > 0 else ()


DOWN = Condition("out of action", helpless=True, out=True, traits=(Downed(),))
MAIMED = Condition("maimed", note="the referee has yet to say how")


def initiative(tx: Tx, fight: Fight) -> Phases:
    if fight.round <= 2:
        for who in fight.sides:
            settle(tx, who)
    return higher_d6_first(tx, fight)


class RollSurprise(Step, frozen=True, tag="pilgrim.roll_surprise"):
    sides: tuple[Side, ...]

    def run(self, tx: Tx) -> Steps:
        caught = [side for side in self.sides if tx.roll(None, "surprise", "1d6", label=side) <= 2]
        return (Surprise(other(caught[0])),) if len(caught) == 1 else ()


class StartFight(fights.StartFight, frozen=True, kw_only=True, tag="fight.start"):
    """Start a fight. On a side trip it is the throwaways', unless you name the `party`."""

    unwary: Annotated[
        tuple[Side, ...], Meta(max_length=2, description="Sides that roll to be surprised")
    ] = ()

    def plan(self, scene: Scene) -> Steps:
        free = fights.free_party(scene)
        away = [each.id for each in on_side_trip(scene.game) if each.standing and each in free]
        return fights.StartFight.plan(replace(self, party=self.party or tuple(away)), scene)

    def opening(self, scene: Scene) -> Steps:
        return super().opening(scene) or (RollSurprise(tuple(dict.fromkeys(self.unwary))),)


def _own_bonuses(me: Creature, attack: Attack) -> tuple[Modifier, ...]:
    if "class" not in me.facts:
        return counting(("attack bonus", me.numbers.get("attack_bonus", max(0, level(me) - 1))))
    attribute: Attribute = "dexterity" if "missile" in attack.tags else "strength"
    skill = skill_for(attack)
    return counting((attribute.title(), adj(me, attribute)), (skill, me.numbers.get(skill, 0)))


def to_hit(tx: Tx, blow: Blow) -> Steps:
    me, attack, tags = tx[blow.by], blow.attack, blow.attack.tags
    if "oil" in tags and not use_up(tx, me.id, "oil", "thrown"):
        return ()
    fight = tx.game.combat.fight_of(me.id)
    roll = Roll(
        me.id,
        "attack",
        20,
        modifiers=_own_bonuses(me, attack) + blow.bonuses,
        edge=("advantage" in tags) - ("disadvantage" in tags),
        against=blow.target,
        label=attack.name,
    ).borne_by(me, "attack", tags=fight.tags if fight else ())
    critical = Hit(replace(blow, attack=attacking.tagged(attack, ("critical",))))
    naturals = (Natural(20, True, "critical", (critical,)), Natural(1, False, "natural 1", ()))
    return (Trial(roll, armour_class(tx[blow.target]), (Hit(blow),), (), naturals),)


def damage(tx: Tx, blow: Blow) -> Steps:
    attack, tags = blow.attack, blow.attack.tags
    dice = attack.damage + "+1d6" * ("backstab" in tags)
    harm, bonuses = Harm(blow.target, attack.name, 0, tags, blow.by), tx[blow.by].bonuses
    return (Amount(blow.by, dice, harm, bonuses("damage", tags), doubled="critical" in tags),)


def fall(tx: Tx, victim: Creature, harm: Harm) -> Steps:
    for trait in victim.hooks:
        if (instead := trait.spares(tx, victim)) is not None:
            return instead
    who, is_down = victim.id, victim.condition(DOWN.name)
    if victim.numbers["hp"] > 0:
        return (Cure(who, DOWN.name, harm.reason),) if is_down else ()
    if is_down and not harm.amount:
        return ()
    if victim.kind == "monster" or (face := tx.roll(who, "death and dismemberment", "1d6")) <= 3:
        return (Die(who, harm.reason, harm.by),)
    if face == 6:
        tx.emit(RuleApplied("", "takes no lasting harm", who))
    return (*[Afflict(who, MAIMED)] * (face < 6), Afflict(who, DOWN))


class MakeAttack(attacking.MakeAttack, frozen=True, kw_only=True, tag="combat.attack"):
    """Attack with a weapon, bare hands or burning oil."""

    verb: ClassVar = "attack"

    unaware: Annotated[bool, Meta(description="A Thief's target does not see it coming")] = False
    modifier: Annotated[int, Meta(ge=-100, le=100, description="For ground or timing")] = 0
    advantage: bool = False
    disadvantage: bool = False

    def plan(self, scene: Scene) -> Steps:
        if self.weapon is None:
            me = scene.ready(self.who)
            usable = (
                arm.name
                for arm in scene.rules.weapons(me)
                if not why_not_wield(scene, me, arm.name, arm.tags)
                and not any(trait.forbids(me, "attack", "", arm.name) for trait in me.hooks)
            )
            return attacking.MakeAttack.plan(replace(self, weapon=next(usable, None)), scene)
        return super().plan(scene)

    def circumstances(
        self, scene: Scene, actor: Creature, target: Creature, attack: Attack
    ) -> tuple[tuple[str, ...], tuple[Modifier, ...], list[str]]:
        if why := why_not_wield(scene, actor, attack.name, attack.tags):
            raise Refused("illegal", why)
        require(is_a(actor, "thief") or not self.unaware, "Only a Thief gains by `unaware`.")
        flags = {
            "backstab": self.unaware,
            "advantage": self.advantage,
            "disadvantage": self.disadvantage,
        }
        claims = Circumstances(modifier=self.modifier, advantage=self.advantage).claims(scene)
        return (
            tuple(tag for tag, is_so in flags.items() if is_so),
            counting(("circumstances", self.modifier)),
            claims + ["an unaware target"] * self.unaware,
        )

    @classmethod
    def unused_by(cls, scene: Scene, actor: Creature) -> tuple[str, ...]:
        return () if is_a(actor, "thief") else ("unaware",)
