"""The attack roll, the counter and damage (M75 to M84, M97)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Attack, Creature
from domain.dice.throw import Modifier
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.journey.supplies import in_heavy_armour
from domain.play import attacking
from domain.play.attack import Blow, Harm, Hit
from domain.play.trials import Amount, Natural, Roll, Trial, counting
from domain.rulesets.murdersoup.kit import RANGED, HardToHit, is_shielded
from domain.step import Step, Steps
from domain.story import RuleApplied

FAST_TARGET = "fast target"
OUT_OF_REACH = "out of reach"


def _ground(tx: Tx, who: str) -> tuple[str, ...]:
    fight = tx.game.combat.fight_of(who)
    return fight.tags if fight else ()


def to_hit(tx: Tx, blow: Blow) -> Steps:
    attacker, target, tags = tx[blow.by], tx[blow.target], blow.attack.tags
    modifiers = blow.bonuses + counting(("shield", -is_shielded(target)))
    roll = Roll(blow.by, "attack", 6, 2, modifiers, against=target.id, label=blow.attack.name)
    kind = "ranged attack" if RANGED in tags else "melee attack"
    is_hard = FAST_TARGET in tags or in_heavy_armour(target) or target.bearing(HardToHit)
    critical = replace(blow, attack=attacking.tagged(blow.attack, ("critical",)))
    counter = () if OUT_OF_REACH in tags else (Counter(target.id, attacker.id),)
    return (
        Trial(
            roll.borne_by(attacker, kind, "attack", tags=_ground(tx, blow.by)),
            counting(("base", 7), ("hard to hit", 2 if is_hard else 0)),
            success=(Hit(blow),),
            naturals=(
                Natural(12, True, "natural 12", (Hit(critical),)),
                Natural(2, False, "natural 2", counter),
            ),
        ),
    )


class Counter(Step, frozen=True, tag="murdersoup.counter"):
    by: str
    target: str

    def run(self, tx: Tx) -> Steps:
        me = tx[self.by]
        if not me.able:
            return ()
        weapon = attacking.wielded(tx.rules, me, None, self.target)
        tx.emit(RuleApplied("M84", "lands a counter-hit", me.id))
        return (Hit(Blow(me.id, self.target, weapon)),)


def damage(tx: Tx, blow: Blow) -> Steps:
    attack = blow.attack
    harm = Harm(blow.target, attack.name, tags=attack.tags, by=blow.by)
    modifiers = tx[blow.by].bonuses("damage", _ground(tx, blow.by))
    return (
        Amount(blow.by, attack.damage, harm, modifiers, least=1, doubled="critical" in attack.tags),
    )


class MakeAttack(attacking.MakeAttack, frozen=True, kw_only=True, tag="combat.attack"):
    """Attack."""

    thrown: Annotated[bool, Meta(description="Throw the weapon, as a ranged attack")] = False
    fast: Annotated[bool, Meta(description="The target is extremely fast just now")] = False
    out_of_reach: Annotated[bool, Meta(description="The target cannot strike back")] = False

    def circumstances(
        self, scene: Scene, actor: Creature, target: Creature, attack: Attack
    ) -> tuple[tuple[str, ...], tuple[Modifier, ...], list[str]]:
        flags = {RANGED: self.thrown, FAST_TARGET: self.fast, OUT_OF_REACH: self.out_of_reach}
        claims = [f"that {target.name} cannot strike back"] * self.out_of_reach
        return tuple(tag for tag, is_so in flags.items() if is_so), (), claims
