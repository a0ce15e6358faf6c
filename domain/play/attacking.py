"""Declaring an attack: who, at whom and with what."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from domain.aggregates.creature import Attack, Creature
from domain.dice.throw import Modifier
from domain.engine.command import Offer, OpenCommand, named
from domain.engine.rules import Rules
from domain.engine.scene import Scene, by_name
from domain.play.attack import Blow, Strike
from domain.play.deeds import act, due, enemies, opponent, require_allowed
from domain.refusal import Refused
from domain.step import Steps
from domain.words import Name, find


def wielded(rules: Rules, actor: Creature, typed: str | None, target: str) -> Attack:
    """With no name, the best that nothing forbids."""
    arms = rules.weapons(actor)
    if typed is None:
        hooks = actor.hooks
        for arm in arms:
            if not any(trait.forbids(actor, "attack", target, arm.name) for trait in hooks):
                return arm
        return arms[0]
    try:
        return find(typed, arms, by_name, f"weapon of {actor.name}'s")
    except Refused as refusal:
        if actor.attacks or refusal.code == "ambiguous" or not rules.assumed_weapon:
            raise
        return rules.assumed_weapon(typed)


def aimed(
    scene: Scene, who: str | None, target: str | None, weapon: str | None
) -> tuple[Creature, Creature, Attack]:
    actor = scene.ready(who)
    enemy = opponent(scene, actor, target)
    attack = wielded(scene.rules, actor, weapon, enemy.id)
    require_allowed(actor, "attack", enemy, attack.name)
    return actor, enemy, attack


def tagged(attack: Attack, tags: tuple[str, ...]) -> Attack:
    return replace(attack, tags=tuple(dict.fromkeys(attack.tags + tags))) if tags else attack


class MakeAttack(OpenCommand, frozen=True, kw_only=True, tag="combat.attack"):
    """Attack."""

    verb: ClassVar = "attack"
    argument: ClassVar = "target"

    target: Name | None = None
    weapon: Name | None = None
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        actor, target, attack = aimed(scene, self.who, self.target, self.weapon)
        tags, bonuses, claims = self.circumstances(scene, actor, target, attack)
        strike = Strike(Blow(actor.id, target.id, tagged(attack, tags), bonuses))
        return act(scene, actor, "attack", (strike,), claims, target.id)

    def circumstances(
        self, scene: Scene, actor: Creature, target: Creature, attack: Attack
    ) -> tuple[tuple[str, ...], tuple[Modifier, ...], list[str]]:
        """What a ruleset's own fields add: tags on the blow, bonuses to hit, and claims."""
        return (), (), []

    @classmethod
    def unused_by(cls, scene: Scene, actor: Creature) -> tuple[str, ...]:
        """The ruleset's own fields that this attacker has no use for."""
        return ()

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for actor in due(scene):
            arms = named(map(by_name, scene.rules.weapons(actor)))
            yield Offer(
                label=f"{actor.name}: attack",
                given={"who": actor.id},
                choices={"target": enemies(scene, actor), "weapon": arms},
                needs=("target",),
                without=cls.unused_by(scene, actor),
            )
