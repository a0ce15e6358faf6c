"""Checking what a referee defines, so that it cannot fail when it is played."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from domain.dice.notation import one_roll
from domain.engine.rules import Rules
from domain.model.creature import Attack, Fact
from domain.model.library import Library
from domain.model.stored import tag_of
from domain.model.trait import AnyTrait, Traits
from domain.text.fields import inside, quoted
from domain.text.refusal import Refused, require
from domain.text.words import listed, spoken

_DICE_FIELDS = ("damage", "turns")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where a refusal comes from."""
    try:
        yield
    except Refused as refusal:
        raise Refused(refusal.code, f"{place}: {refusal.detail}", refusal.fields) from None


def vet_dice(field: str, dice: str) -> None:
    with inside(field):
        one_roll(dice)


def vet_facts(facts: Mapping[str, Fact], rules: Rules) -> None:
    for name, allowed in rules.sheet.fixed_facts.items():
        fits = name not in facts or facts[name] in allowed
        why = f"{quoted(name)} must be {listed(map(spoken, allowed))}."
        require(fits, why, "malformed", f"facts.{name}")


def vet_attacks(attacks: tuple[Attack, ...], rules: Rules, library: Library) -> None:
    for place, attack in enumerate(attacks):
        with inside("attacks", place, "damage"):
            rules.content.vet_damage(attack.damage)
        with inside("attacks", place):
            vet_traits("effects", attack.effects, rules, library, on_hit=True)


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
        with inside(field, place):
            require(
                on_item or not trait.needs_item,
                f"{spoken(tag_of(trait))} goes only on an item. Define the item, and grant it.",
                "malformed",
            )
            allowed = listed(sorted(spoken(tag_of(each)) for each in usable))
            require(
                type(trait) in usable,
                f"{spoken(tag_of(trait))} cannot go here. Use {allowed}.",
                "malformed",
            )
            for name in _DICE_FIELDS:
                vet_dice(name, getattr(trait, name, "0"))
            vet_traits("effects", getattr(trait, "effects", ()), rules, library, on_hit=True)
            trait.vet(rules, library)
