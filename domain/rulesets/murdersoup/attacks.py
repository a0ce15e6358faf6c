"""The attack roll, the counter and damage (M75 to M84, M97)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.dice.throw import Modifier
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.mechanics.checks.check import Claims
from domain.mechanics.checks.rolls import counting
from domain.mechanics.checks.trials import Natural, Trial
from domain.mechanics.combat import attacking
from domain.mechanics.combat.blows import (
    CRITICAL,
    UNOPPOSED,
    Hit,
    Strike,
    attack_dice,
    damage_dice,
    ground_of,
)
from domain.mechanics.creatures.deeds import can_reach
from domain.mechanics.journey.supplies import in_heavy_armour
from domain.model.creature import Blow, Creature
from domain.model.step import Step, Steps
from domain.model.story import RuleApplied
from domain.rulesets.murdersoup.kit import RANGED, HardToHit, is_shielded

FAST_TARGET = "fast target"
OUT_OF_REACH = "out of reach"


def attack_roll(tx: Tx, blow: Blow) -> Trial:
    attacker, target, tags = tx[blow.by], tx[blow.target], blow.attack.tags
    roll = attack_dice(blow, 6, 2)
    if is_shielded(target):
        roll = roll.helped(Modifier("shield", -1))
    kind = "ranged attack" if RANGED in tags else "melee attack"
    is_hard = FAST_TARGET in tags or in_heavy_armour(target) or target.bearing(HardToHit)
    counter = () if OUT_OF_REACH in tags else (Counter(target.id, attacker.id),)
    return Trial(
        roll.borne_by(attacker, kind, "attack", tags=ground_of(tx, blow.by)),
        counting(("base", 7), ("hard to hit", 2 if is_hard else 0)),
        success=(Hit(blow),),
        naturals=(
            Natural(12, True, "natural 12", (Hit(blow.tagged(CRITICAL)),)),
            Natural(2, False, "natural 2", counter),
        ),
    )


class Counter(Step, frozen=True, tag="murdersoup.counter"):
    by: str
    target: str

    def run(self, tx: Tx) -> Steps:
        blow = attacking.free_blow(tx.rules, tx[self.by], self.target)
        if blow is None or not can_reach(tx[self.by], "attack", tx[self.target]):
            return ()
        tx.emit(RuleApplied("M84", "lands a counter-hit", self.by))
        return (Strike(blow.tagged(UNOPPOSED)),)


def damage(tx: Tx, blow: Blow) -> Steps:
    modifiers = tx[blow.by].bonuses("damage", ground_of(tx, blow.by))
    return (replace(damage_dice(tx, blow), modifiers=modifiers, least=1),)


class MakeAttack(attacking.MakeAttack, frozen=True, kw_only=True, tag="combat.attack"):
    """Attack."""

    thrown: Annotated[bool, Meta(description="Throw the weapon, as a ranged attack")] = False
    fast: Annotated[bool, Meta(description="The target is extremely fast just now")] = False
    out_of_reach: Annotated[bool, Meta(description="The target cannot strike back")] = False

    def blow(self, context: Context, actor: Creature, blow: Blow) -> Blow:
        flags = {RANGED: self.thrown, FAST_TARGET: self.fast, OUT_OF_REACH: self.out_of_reach}
        return blow.tagged(*(tag for tag, is_so in flags.items() if is_so))

    def claims(self, context: Context, actor: Creature, target: Creature) -> Claims:
        return {
            "out_of_reach": f"that {target.name} cannot strike back" if self.out_of_reach else None
        }
