"""Checking what a referee defines, so that it cannot fail when it is played."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.aggregates.creature import Attack, Fact
from domain.aggregates.library import Library
from domain.engine.rules import Rules
from domain.engine.tx import one_roll
from domain.refusal import Refused, require
from domain.stored import tag_of
from domain.trait import Hooks, Traits
from domain.traits.general import Bonus
from domain.words import listed

_DICE_FIELDS = ("damage", "turns")
_KEYWORD_FIELDS = ("tags", "types", "to", "harmed_by", "rank", "frequency", "nature")


def lowered(value: Any, is_keyword: bool = False) -> Any:
    """The rules match tags and such words exactly, so a `Fire` would never burn."""
    match value:
        case Bonus():
            # Other traits have a `when` that is a sentence.
            tags = {"when": lowered(value.when, True), "unless": lowered(value.unless, True)}
            return replace(value, roll=lowered(value.roll, True), **tags)
        case Struct():
            return replace(value, **lowered(asdict(value)))
        case dict():
            return {key: lowered(each, key in _KEYWORD_FIELDS) for key, each in value.items()}
        case tuple():
            return tuple(lowered(each, is_keyword) for each in value)
        case str() if is_keyword:
            return value.strip().casefold()
        case _:
            return value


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
    for name, allowed in rules.fixed_facts.items():
        fits = name not in facts or facts[name] in allowed
        require(fits, f"`facts.{name}` must be {listed(allowed)}.", "malformed")


def vet_attacks(attacks: tuple[Attack, ...], rules: Rules, library: Library) -> None:
    for place, attack in enumerate(attacks):
        with within(f"`attacks[{place}].damage`"):
            rules.vet_damage(attack.damage)
        vet_traits(f"attacks[{place}].effects", attack.effects, rules, library, on_hit=True)


def vet_traits(
    field: str,
    traits: Traits,
    rules: Rules,
    library: Library,
    on_hit: bool = False,
    on_item: bool = False,
) -> None:
    usable = [kind for kind in rules.traits if not on_hit or kind.on_hit is not Hooks.on_hit]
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
