"""A game's weapons, tactics and actions, once there are guns among them."""

from collections.abc import Sequence
from dataclasses import replace

from domain.engine.parts import CombatRules
from domain.engine.tx import Tx
from domain.house_rules.firearms.guns import GEAR, guns
from domain.house_rules.firearms.loading import LOADING, Loading, loaded_in
from domain.mechanics.creatures.conditions import Cure
from domain.model.creature import Attack, Creature
from domain.model.step import Steps
from domain.text.refusal import require
from domain.text.words import words

FIREARM = "firearm"


def armed(plain: CombatRules) -> CombatRules:
    def weapons(me: Creature) -> Sequence[Attack]:
        """Guns that can fire come first, and those that cannot come last."""
        ready, idle = dict[str, Attack](), dict[str, Attack]()
        for item, gun in guns(me):
            shot = Attack(item.name, gun.damage, item.tags, item.traits)
            (idle if gun.hitch else ready).setdefault(
                item.name, shot.tagged(plain.missile, FIREARM)
            )
        others = (arm for arm in plain.weapons(me) if arm.name not in ready | idle)
        return [*ready.values(), *others, *idle.values()]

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
        if me.bearing(Loading):
            tries.insert(0, {"type": "gun.load", "who": me.id})
        return tries + plain.tactics(me, target)

    def after_action(tx: Tx, me: Creature) -> Steps:
        if loaded_in(tx.game, me, ago=0):
            return ()  # The round is used up, so there is no further action to be asked about.
        steps = plain.after_action(tx, me)
        return (Cure(me.id, LOADING, "interrupted"), *steps) if me.bearing(Loading) else steps

    return replace(
        plain,
        weapons=weapons,
        assumed_weapon=plain.assumed_weapon and assumed_weapon,
        tactics=tactics,
        after_action=after_action,
    )
