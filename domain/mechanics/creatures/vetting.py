"""Checking what a referee defines, so that it cannot fail when it is played."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from domain.dice.notation import one_roll
from domain.engine.rules import Rules
from domain.model.creature import Attack, Fact
from domain.model.library import Library
from domain.model.stored import tag_of
from domain.model.trait import AnyTrait, Traits
from domain.text.refusal import Refused, require
from domain.text.words import listed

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


def vet_facts(facts: Mapping[str, Fact], rules: Rules) -> None:
    for name, allowed in rules.sheet.fixed_facts.items():
        fits = name not in facts or facts[name] in allowed
        require(fits, f"`facts.{name}` must be {listed(allowed)}.", "malformed")


def vet_attacks(attacks: tuple[Attack, ...], rules: Rules, library: Library) -> None:
    for place, attack in enumerate(attacks):
        with within(f"`attacks[{place}].damage`"):
            rules.content.vet_damage(attack.damage)
        vet_traits(f"attacks[{place}].effects", attack.effects, rules, library, on_hit=True)


def vet_traits(
    field: str,
    traits: Traits,
    rules: Rules,
    library: Library,
    on_hit: bool = False,
    on_item: bool = False,
) -> None:
    usable = [
        kind for kind in rules.content.traits if not on_hit or kind.on_hit is not AnyTrait.on_hit
    ]
    for place, trait in enumerate(traits):
        with within(f"`{field}[{place}]`"):
            require(
                on_item or not trait.needs_item,
                f"{tag_of(trait)} goes only on an item. Define the item, and grant it.",
                "malformed",
            )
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
