"""Firing a gun, which is an attack like any other until its roll (H-GUN12, H-GUN14 to H-GUN20)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.aggregates.creature import Attack, ConditionGained, Creature
from domain.engine.procedure import emit
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.event import REFEREES
from domain.house_rules.firearms.armour import GRAZE, UNDER_FIRE, deducted_by, proof_against
from domain.house_rules.firearms.fit import Fit
from domain.house_rules.firearms.guns import Gun, altered, guns
from domain.house_rules.firearms.rulings import Distant
from domain.play.attack import Blow, Hit
from domain.play.attacking import tagged
from domain.step import Steps
from domain.story import RuleApplied

FIREARM = "firearm"


def weapons(plain: Rules, fit: Fit, me: Creature) -> Sequence[Attack]:
    """Guns that can fire come first, and those that cannot come last."""
    ready, idle = dict[str, Attack](), dict[str, Attack]()
    for item, gun in guns(me):
        tags = tuple(dict.fromkeys((*item.tags, fit.missile, FIREARM)))
        shot = Attack(item.name, gun.damage, tags, item.traits)
        (idle if gun.hitch else ready).setdefault(item.name, shot)
    others = (arm for arm in plain.weapons(me) if arm.name not in ready | idle)
    return [*ready.values(), *others, *idle.values()]


def to_hit(plain: Rules, fit: Fit, tx: Tx, blow: Blow) -> Steps:
    if FIREARM not in blow.attack.tags:
        return plain.to_hit(tx, blow)
    name = blow.attack.name
    piece = next((p for p in guns(tx[blow.by]) if p.item.name == name and not p.gun.hitch), None)
    if piece is None:
        # It may have got wet, or changed hands, while the referee weighed a claim.
        return emit(RuleApplied("H-GUN6", f"has no {name} ready to fire", blow.by))
    fired = altered(blow.by, piece, replace(piece.gun, empty=True), "H-GUN6", f"fires the {name}")
    return (fired, *_flight(plain, fit, tx, blow, piece.gun))


def _flight(plain: Rules, fit: Fit, tx: Tx, blow: Blow, gun: Gun) -> Steps:
    target = tx[blow.target]
    feet = max((d.feet for end in (tx[blow.by], target) for d in end.bearing(Distant)), default=0)
    if gun.range is not None and feet > gun.range:
        return emit(RuleApplied("H-GUN12", "is out of range, and the shot is wasted", target.id))
    weight = proof_against(fit, target, gun)
    if weight is None:
        return fit.dodge(blow) if fit.dodge else plain.to_hit(tx, blow)
    if not target.condition(UNDER_FIRE.name):
        tx.emit(ConditionGained(target.id, UNDER_FIRE, audience=REFEREES))
    if tx.options["firearm_armour"] == "deduct":
        return plain.to_hit(tx, replace(blow, attack=tagged(blow.attack, (deducted_by(weight),))))
    graze = (
        *emit(RuleApplied("H-GUN16", "is only grazed, for half damage", target.id)),
        Hit(replace(blow, attack=tagged(blow.attack, (GRAZE,)))),
    )
    return tuple(fit.band(step, graze) for step in plain.to_hit(tx, blow))
