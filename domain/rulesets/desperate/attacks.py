"""Attacks, damage and death (D41 to D48, D55)."""

from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.dice.notation import one_roll
from domain.engine.command import Offer, named
from domain.engine.context import Context
from domain.engine.parts import feebleness
from domain.engine.reading import read_command
from domain.engine.tx import Tx
from domain.mechanics.checks.check import Claims
from domain.mechanics.checks.rolls import Roll, counting
from domain.mechanics.checks.trials import Trial
from domain.mechanics.combat import attacking
from domain.mechanics.combat.blows import UNOPPOSED, Hit, ground_of, harm_of
from domain.mechanics.creatures.deeds import opponent
from domain.mechanics.creatures.health import Harm, has_hit_points
from domain.model.creature import BARE_HANDS, Attack, Blow, Creature, Item
from domain.model.step import Steps
from domain.rulesets.desperate.checks import Adverse, Charms, Favour, Favoured, claimable
from domain.rulesets.desperate.folk import Marksman, damage_from_growth, works_as
from domain.rulesets.desperate.kit import own_weapon
from domain.rulesets.desperate.rolls import D6, Dice, d6s, shifts_for
from domain.text.refusal import Refused, require
from domain.text.words import Names, words

Quality = Literal["missile", "silver", "fire", "air", "earth", "water"]
Qualities = Annotated[
    tuple[Quality, ...], Meta(max_length=6, description="What the blow is made of")
]

_ALSO_OF_A_SPELL = ("qualities", "others", "favour", "adverse", "items")
_TOLD_BY_NAME = {
    **dict.fromkeys(("bow", "longbow", "shortbow", "crossbow", "sling", "blowgun"), "missile"),
    **dict.fromkeys(("silver", "silvered"), "silver"),
    "torch": "fire",
}
"""For an item whose name was not read when it was gained, as in an old campaign."""


def attack_roll(tx: Tx, blow: Blow) -> Trial:
    me, attack, bonuses = tx[blow.by], blow.attack, blow.bonuses
    if me.all_traits:
        bonuses += me.bonuses("attack", attack.tags + ground_of(tx, me.id))
    roll = Roll(me.id, "attack", 6, edge=blow.edge, against=blow.target, label=attack.name)
    return D6(roll, shifts_for(bonuses), (Hit(blow),))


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


def damage(tx: Tx, blow: Blow) -> Dice:
    """D45, steps 1 to 4. The victim's traits do the rest."""
    attacker, attack = tx[blow.by], blow.attack
    count, flat = in_d6s(attack.damage)
    aim = sum(each.bonus for each in attacker.bearing(Marksman)) if "missile" in attack.tags else 0
    bonuses = counting((attack.name, flat), ("growth", damage_from_growth(attacker)), ("aim", aim))
    bonuses += attacker.bonuses("damage", attack.tags)
    may_add = attacker.kind == "monster" or works_as(attacker, "fighting_man")
    return d6s(blow.by, count, harm_of(blow), bonuses, may_add, "ambush" in attack.tags)


def drain(tx: Tx, victim: Creature, harm: Harm) -> None:
    if "drain" in harm.tags and victim.alive and has_hit_points(tx.rules, victim):
        tx.add(victim.id, "max_hp", -harm.amount, "drain")
        tx.add(victim.id, "drained", harm.amount, "drain")


@lru_cache(maxsize=1024)
def weapon_named(name: str) -> Attack:
    return Attack(name, tags=tuple(each for each in own_weapon(name).tags if each != "weapon"))


def _swung(item: Item) -> Attack:
    said = words(item.name) if item.counts_as is None else ()
    told = (_TOLD_BY_NAME[word] for word in said if word in _TOLD_BY_NAME)
    return Attack(item.name, item.damage or "1d6", item.tags, item.traits).tagged(*told)


ASSUMED = "weapon"
"""D16: one who has recorded no weapon has a suitable one, and need not punch a basilisk."""


def weapons(actor: Creature) -> list[Attack]:
    """Best first: a monster's attacks, then uncommon weapons, the favoured ones and the rest."""
    found = [_swung(item) for item in actor.items if "weapon" in item.tags]
    if actor.attacks:
        return [*actor.attacks, *found]
    names = dict.fromkeys(actor.listing("weapons"))
    if not found:
        return list(map(weapon_named, (*(names or [ASSUMED]), BARE_HANDS)))
    held = {arm.name: arm for arm in reversed(found)}
    names |= dict.fromkeys(arm.name for arm in found)
    arms = [held.get(name) or weapon_named(name) for name in (*names, BARE_HANDS)]
    aim = sum(each.bonus for each in actor.bearing(Marksman))
    return sorted(arms, key=lambda arm: feebleness(arm, aim if "missile" in arm.tags else 0))


class MakeAttack(attacking.MakeAttack, Favoured, frozen=True, kw_only=True, tag="combat.attack"):
    """Attack with a weapon or bare hands. A Magic-User who names no weapon casts a spell."""

    ambush: Annotated[bool, Meta(description="A Rogue strikes from behind or hiding")] = False
    qualities: Qualities = ()
    others: Annotated[Names, Meta(description="Others within an area attack")] = ()
    unopposed: Annotated[bool, Meta(description="The target is helpless: no roll")] = False
    favour: Favour = False
    adverse: Adverse = False
    items: Charms = ()

    def plan_for(self, context: Context, actor: Creature) -> Steps:
        spell = self._as_spell(context, actor) if works_as(actor, "magic_user") else ()
        return spell or super().plan_for(context, actor)

    def _as_spell(self, context: Context, actor: Creature) -> Steps:
        """With no weapon named, it is the attack that their default action would make."""
        if self.weapon or self.ambush or self.unopposed:
            return ()
        given = {name: getattr(self, name) for name in _ALSO_OF_A_SPELL}
        for usual in context.rules.combat.tactics(actor, opponent(context, actor, self.target).id):
            if usual["type"] == "combat.attack":
                break
            if usual["type"] == "spell.attack":
                with suppress(Refused):
                    return read_command(context.rules, usual | given).plan(context)
        return ()

    def wielded(self, context: Context, actor: Creature, target: Creature) -> Attack:
        """Something carried that is no weapon, such as a torch, strikes as what it counts as."""
        for item in actor.items if self.weapon else ():
            if words(item.name) == words(self.weapon) and not (
                "weapon" in item.tags or item.traits
            ):
                return _swung(item)
        return super().wielded(context, actor, target)

    def blow(self, context: Context, actor: Creature, blow: Blow) -> Blow:
        attack = blow.attack
        others: dict[str, None] = {}
        if self.others:
            others = dict.fromkeys(opponent(context, actor, each).id for each in self.others)
            others.pop(blow.target, None)
            require("area" in attack.tags, f"A {attack.name} strikes one target.")
        if self.ambush:
            why = f"Only a Rogue gains by an ambush, and {actor.name} is none."
            require(works_as(actor, "rogue"), why)
            attack = attack.tagged("ambush")
        if self.unopposed:
            require(context.me.is_referee, "Only a referee can waive the attack roll.", "forbidden")
            attack = attack.tagged(UNOPPOSED)
        innate = ["Fighting Man"] if works_as(actor, "fighting_man") else []
        bonuses = self.bonuses(context, actor, ("attack",), innate, attack.name)
        return Blow(actor.id, blow.target, attack.tagged(*self.qualities), bonuses, tuple(others))

    def claims(self, context: Context, actor: Creature, target: Creature) -> Claims:
        claims: Claims = {"ambush": "an ambush" if self.ambush else None}
        for each in self.qualities:
            claims[each] = f"{each} damage"
        return claims | self.favours_claimed(actor) if self.favour or self.items else claims

    @classmethod
    def offer(cls, context: Context, actor: Creature) -> Offer:
        offer = super().offer(context, actor)
        has = {
            "ambush": works_as(actor, "rogue"),
            "unopposed": context.me.is_referee,
            "others": any("area" in each.tags for each in actor.attacks),
        }
        choices = offer.choices | {"items": named(claimable(actor, "attack"))}
        return replace(offer, choices=choices, without=tuple(f for f in has if not has[f]))
