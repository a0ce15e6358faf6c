"""`firearms`: guns that hit hard and load slowly, and the armour that is proof against them."""

from functools import partial

from domain.aggregates.creature import Attack, Creature
from domain.engine.house_rule import HouseRule, extended
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.firearms import loading, readying, rulings, shots
from domain.house_rules.firearms.armour import ProofArmour, Proofed
from domain.house_rules.firearms.fit import Fit
from domain.house_rules.firearms.guns import GEAR, Gun, guns
from domain.refusal import require
from domain.step import Steps
from domain.words import words


def lay_on(plain: Rules, fit: Fit) -> Rules:
    def assumed_weapon(name: str) -> Attack:
        is_gun = any({*words(gun.name)} <= {*words(name)} for gun in GEAR)
        require(not is_gun, f"A {name} is not ordinary kit: the referee has to grant it.")
        assert plain.assumed_weapon
        return plain.assumed_weapon(name)

    def tactics(me: Creature, target: str) -> list[dict[str, object]]:
        """Finish loading, or else fire what is loaded."""
        tries: list[dict[str, object]] = [
            {"type": "combat.attack", "who": me.id, "target": target, "weapon": item.name}
            for item, gun in guns(me)
            if not gun.hitch
        ]
        if me.bearing(loading.Loading):
            tries.insert(0, {"type": "gun.load", "who": me.id})
        return tries + plain.tactics(me, target)

    def after_load_change(tx: Tx, me: Creature) -> Steps:
        stow = (readying.StowExcess(me.id),) if guns(me) else ()
        return (*stow, *plain.after_load_change(tx, me))

    def features(me: Creature) -> tuple[str, ...]:
        if not guns(me):
            return ()
        return (f"Guns readied: {readying.readied(me)} of {readying.most_readied(armed, me)}",)

    armed = extended(
        plain,
        loading.Reload,
        readying.Holster,
        rulings.SetGun,
        rulings.Drench,
        rulings.SetDistance,
        rulings.PatchUp,
        ProofArmour,
        *fit.commands,
        features=features,
        gear=(*plain.gear, *GEAR),
        traits=(*plain.traits, Gun, Proofed),
        weapons=partial(shots.weapons, plain, fit),
        assumed_weapon=plain.assumed_weapon and assumed_weapon,
        to_hit=partial(shots.to_hit, plain, fit),
        tactics=tactics,
        after_action=partial(loading.after_action, plain),
        after_load_change=after_load_change,
    )
    return armed


HOUSE_RULE = HouseRule(
    name="firearms",
    summary="Guns that hit hard and load slowly, and the armour that is proof against them.",
    options={"firearm_armour": ("bands", "deduct")},
    order=90,  # Late, so that a shot is spent even if another house rule waives its roll.
    lay_on=lay_on,
)
