"""Checking what a referee defines, so that it cannot fail when it is played."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.aggregates.creature import Attack
from domain.aggregates.library import Library
from domain.engine.rules import Rules
from domain.engine.tx import one_roll
from domain.refusal import Refused, require
from domain.stored import tag_of
from domain.trait import Hooks, Traits
from domain.words import listed

_DICE_FIELDS = ("damage", "turns")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where a refusal comes from."""
    try:
        yield
    except Refused as refusal:
        raise Refused(refusal.code, f"{place}: {refusal.detail}") from None


def vet_dice(field: str, dice: str) -> None:
    with within(f"`{field}`"):
        one_roll(dice)


def vet_attacks(attacks: tuple[Attack, ...], rules: Rules, library: Library) -> None:
    for place, attack in enumerate(attacks):
        with within(f"`attacks[{place}].damage`"):
            rules.vet_damage(attack.damage)
        vet_traits(f"attacks[{place}].effects", attack.effects, rules, library, on_hit=True)


def vet_traits(
    field: str, traits: Traits, rules: Rules, library: Library, on_hit: bool = False
) -> None:
    usable = [kind for kind in rules.traits if not on_hit or kind.on_hit is not Hooks.on_hit]
    for place, trait in enumerate(traits):
        with within(f"`{field}[{place}]`"):
            allowed = listed(sorted(map(tag_of, usable)))
            require(
                type(trait) in usable,
                f"{tag_of(trait)} cannot go here. Use {allowed}.",
                "malformed",
            )
            for name in _DICE_FIELDS:
                vet_dice(name, getattr(trait, name, "0"))
            vet_traits("effects", getattr(trait, "effects", ()), rules, library, on_hit=True)
            trait.vet(rules, library)
