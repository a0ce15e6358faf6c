"""Attacks, damage and death (D41 to D48, D55)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Attack, Creature
from domain.dice.throw import Modifier
from domain.engine.command import Offer, named
from domain.engine.scene import Scene, by_name
from domain.engine.tx import Tx, one_roll
from domain.play.attack import Blow, Die, Harm, Hit, Strike
from domain.play.attacking import aimed, tagged
from domain.play.deeds import act, due, enemies, opponent
from domain.play.trials import borne
from domain.refusal import Refused, require
from domain.rulesets.desperate.checks import Circumstances, circumstances_offer
from domain.rulesets.desperate.folk import Marksman, damage_from_growth, works_as
from domain.rulesets.desperate.rolls import RollAmount, RollCheck, shifts_for
from domain.step import Steps
from domain.trait import Traits
from domain.traits.afflictions import BARE_HANDS
from domain.words import Name, Names, words

Quality = Literal["missile", "silver", "fire", "air", "earth", "water"]
Qualities = Annotated[
    tuple[Quality, ...], Meta(max_length=6, description="What the blow is made of")
]

_TOLD_BY_NAME = {
    **dict.fromkeys(("bow", "longbow", "shortbow", "crossbow", "sling", "blowgun"), "missile"),
    **dict.fromkeys(("silver", "silvered"), "silver"),
    "torch": "fire",
}


def to_hit(tx: Tx, blow: Blow) -> Steps:
    tags = blow.attack.tags
    if "unopposed" in tags:
        return (Hit(blow),)
    fight = tx.game.combat.fight_of(blow.by)
    bonuses, edge, by = blow.bonuses, 0, tx[blow.by]
    if by.hooks:
        bonuses, edge = borne(by, bonuses, ("attack",), (*tags, *(fight.tags if fight else ())))
    shifts, weapon = shifts_for(bonuses), blow.attack.name
    return (RollCheck(by.id, "attack", shifts, (Hit(blow),), (), blow.target, weapon, edge=edge),)


@lru_cache(maxsize=256)
def in_d6s(dice: str) -> tuple[int, int]:
    """How many d6s, and what flat bonus, some damage is. This game has no other kind (D137)."""
    expression = one_roll(dice)
    least, most = expression.roll(lambda _: 1), expression.roll(lambda sides: min(sides, 5))
    count = sum(len(throw.faces) for throw in least.dice)
    plain = all(throw.sides == 6 and not throw.dropped for throw in least.dice)
    require(
        plain and most.total - least.total == 4 * count,
        f"Damage comes in whole d6s, such as 2d6 or 1d6+2, and “{dice}” does not.",
        "bad_dice",
    )
    return count, least.total - count


def damage(tx: Tx, blow: Blow) -> Steps:
    """D45, steps 1 to 4. The victim's traits do the rest."""
    attacker, attack = tx[blow.by], blow.attack
    count, flat = in_d6s(attack.damage)
    aim = sum(each.bonus for each in attacker.bearing(Marksman)) if "missile" in attack.tags else 0
    named_bonuses = ((attack.name, flat), ("growth", damage_from_growth(attacker)), ("aim", aim))
    bonuses = tuple(Modifier(name, value) for name, value in named_bonuses if value)
    bonuses += attacker.bonuses("damage", attack.tags)
    harm = Harm(blow.target, attack.name, 0, attack.tags, blow.by)
    if not count:
        return (replace(harm, amount=sum(bonus.value for bonus in bonuses)),)
    may_add = attacker.kind == "monster" or works_as(attacker, "fighting_man")
    return (RollAmount(blow.by, harm, (0,) * count, bonuses, "ambush" in attack.tags, may_add),)


def fall(tx: Tx, victim: Creature, harm: Harm) -> Steps:
    if "drain" in harm.tags:
        tx.add(victim.id, "max_hp", -harm.amount, "drain")
        tx.add(victim.id, "drained", harm.amount, "drain")
    for trait in victim.hooks:
        if (instead := trait.spares(tx, tx[victim.id])) is not None:
            return instead
    return (Die(victim.id, harm.reason, harm.by),) if victim.numbers["hp"] < 0 else ()


@lru_cache(maxsize=1024)
def weapon_named(
    name: str, tags: tuple[str, ...] = (), effects: Traits = (), dice: str = "1d6"
) -> Attack:
    told = (_TOLD_BY_NAME[word] for word in words(name) if word in _TOLD_BY_NAME)
    return Attack(name, dice, tags=tuple(dict.fromkeys((*tags, *told))), effects=effects)


def weapons(actor: Creature) -> list[Attack]:
    """Best first: a monster's attacks, then magic weapons, then the favoured ones."""
    found = [
        weapon_named(item.name, item.tags, item.traits, item.damage or "1d6")
        for item in actor.items
        if "weapon" in item.tags
    ]
    if actor.attacks:
        return [*actor.attacks, *found]
    arms = (*found, *map(weapon_named, (*actor.listing("weapons"), BARE_HANDS)))
    return list({each.name: next(a for a in arms if a.name == each.name) for each in arms}.values())


class MakeAttack(Circumstances, frozen=True, tag="combat.attack"):
    """Attack with a weapon or bare hands."""

    verb: ClassVar = "attack"
    argument: ClassVar = "target"

    target: Name | None = None
    weapon: Name | None = None
    ambush: Annotated[bool, Meta(description="A Rogue strikes from behind or hiding")] = False
    qualities: Qualities = ()
    others: Annotated[Names, Meta(description="Others within an area attack")] = ()
    unopposed: Annotated[bool, Meta(description="The target is helpless: no roll")] = False

    def plan(self, scene: Scene) -> Steps:
        actor, target, attack = aimed(scene, self.who, self.target, self.weapon)
        others = tuple(opponent(scene, actor, each).id for each in self.others)
        require(not others or "area" in attack.tags, f"A {attack.name} strikes one target.")
        if self.ambush and not works_as(actor, "rogue"):
            raise Refused("illegal", f"Only a Rogue gains by an ambush, and {actor.name} is none.")
        if self.unopposed and not scene.me.is_referee:
            raise Refused("forbidden", "Only a referee can waive the attack roll.")
        stated = ("ambush",) * self.ambush + ("unopposed",) * self.unopposed + self.qualities
        attack = tagged(attack, stated)
        innate = ["Fighting Man"] if works_as(actor, "fighting_man") else []
        bonuses = self.bonuses(scene, actor, ("attack",), innate, attack.name)
        strike = Strike(
            Blow(
                actor.id,
                target.id,
                attack,
                bonuses,
                tuple(dict.fromkeys(o for o in others if o != target.id)),
            )
        )
        claims = ["an ambush"] * self.ambush + [f"{each} damage" for each in self.qualities]
        return act(scene, actor, "attack", (strike,), claims + self.claims(scene, actor), target.id)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for actor in due(scene):
            without = [] if works_as(actor, "rogue") else ["ambush"]
            without += [] if scene.me.is_referee else ["unopposed"]
            without += [] if any("area" in a.tags for a in actor.attacks) else ["others"]
            arms = named(map(by_name, scene.rules.weapons(actor)))
            offer = circumstances_offer(
                actor, "attack", ("attack",), *without, target=enemies(scene, actor), weapon=arms
            )
            yield replace(offer, needs=("target",))
