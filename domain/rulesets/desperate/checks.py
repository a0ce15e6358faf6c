"""What moves a target, and the plain check (D21 to D27, D142)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.dice.throw import Modifier
from domain.engine.attempt import Attempt
from domain.engine.command import Offer, OpenCommand, Pick, named
from domain.engine.context import Context
from domain.mechanics.checks.check import Check, Claims, unvouched
from domain.mechanics.gear.items import carried
from domain.model.creature import Creature, Item
from domain.model.trait import Trait
from domain.rulesets.desperate.folk import TITLES
from domain.text.refusal import require
from domain.text.words import Line, Name, Names

Kind = Literal["attack", "check", "casting", "purchase"]


class Favours(Trait, frozen=True, tag="favours"):
    """D142: what makes an item magic."""

    roll: Kind
    when: Line | None = None

    def explain(self) -> str:
        return f"favourable on the {self.roll} roll" + (f" {self.when}" if self.when else "")


def _charms(item: Item) -> list[Favours]:
    return [trait for trait in item.traits if isinstance(trait, Favours)]


def claimable(actor: Creature, *rolls: Kind) -> list[str]:
    return [i.name for i in actor.items if any(c.roll in rolls for c in _charms(i))]


Favour = Annotated[bool, Meta(description="The situation helps")]
Adverse = Annotated[bool, Meta(description="Conditions are against it")]
Charms = Annotated[Names, Meta(description="Magic items whose condition is met")]
Cultured = Annotated[bool, Meta(description="Your culture or craft fits the task")]
Occupied = Annotated[bool, Meta(description="Your occupation fits the task")]


class Favoured:
    """For any command that has these three fields."""

    __slots__ = ()
    favour: bool
    adverse: bool
    items: tuple[str, ...]

    def bonuses(
        self,
        context: Context,
        actor: Creature,
        rolls: tuple[Kind, ...],
        innate: Iterable[str],
        weapon: str = "",
    ) -> tuple[Modifier, ...]:
        """D23, D24: favours stack, unless the campaign says not; adversity counts once."""
        favours = list(innate)
        if actor.items or self.items:
            favours += self._charmed(actor, rolls, weapon)
        if self.favour:
            favours.append("the situation")
        if len(favours) > 1 and context.options["favour_stacking"] == "single":
            favours = favours[:1]
        bonuses = [Modifier(name, 1) for name in favours]
        if self.adverse:
            bonuses.append(Modifier("adverse conditions", -1))
        return tuple(bonuses)

    def _charmed(self, actor: Creature, rolls: tuple[Kind, ...], weapon: str) -> list[str]:
        helping = [
            (item.name, charm)
            for item in actor.items
            for charm in _charms(item)
            if charm.roll in rolls
            if charm.roll != "attack" or "weapon" not in item.tags or item.name == weapon
        ]
        stated = [carried(actor, typed).name for typed in self.items]
        for name in stated:
            require(name in dict(helping), f"{name} does not help this roll.")
        always = [name for name, charm in helping if not charm.when]
        return list(dict.fromkeys(always + stated))

    def favours_claimed(self, actor: Creature) -> Claims:
        items = {f"item {n}": f"the help of {carried(actor, n).name}" for n in self.items}
        return {"favour": "a favourable situation" if self.favour else None, **items}


class Circumstances(OpenCommand, Favoured, frozen=True, kw_only=True):
    who: Name | None = None
    favour: Favour = False
    adverse: Adverse = False
    items: Charms = ()

    def claims(self, context: Context, actor: Creature) -> list[str]:
        return unvouched(context, self.favours_claimed(actor))


def circumstances_offer(
    actor: Creature, label: str, rolls: tuple[Kind, ...], *without: str, **choices: tuple[Pick, ...]
) -> Offer:
    return Offer.by(
        actor, label, choices={**choices, "items": named(claimable(actor, *rolls))}, without=without
    )


def background(actor: Creature, fact: str) -> str:
    values = actor.listing(fact)
    require(values, f"{actor.name} has no {fact} to be favoured by.")
    return TITLES.get(values[0], values[0].title())


def backgrounds(actor: Creature, culture: bool, occupation: bool) -> list[str]:
    facts = (fact for fact, fits in (("culture", culture), ("occupation", occupation)) if fits)
    return [background(actor, fact) for fact in facts]


class MakeCheck(Check, Favoured, frozen=True, tag="check.roll"):
    """Try something under duress."""

    claimable: ClassVar = ("culture", "occupation")

    culture: Cultured = False
    occupation: Occupied = False
    favour: Favour = False
    adverse: Adverse = False
    items: Charms = ()

    def attempt(self, context: Context, me: Creature) -> Attempt:
        innate = backgrounds(me, self.culture, self.occupation)
        return super().attempt(context, me).helped(*self.bonuses(context, me, ("check",), innate))

    def claims(self, context: Context, me: Creature) -> Claims:
        is_fixed = {"culture", "occupation"} & {*context.vouched}
        innate = [] if is_fixed else backgrounds(me, self.culture, self.occupation)
        return {name: f"the {name}'s favour" for name in innate} | self.favours_claimed(me)

    @classmethod
    def offer(cls, context: Context, me: Creature) -> Offer:
        return replace(super().offer(context, me), choices={"items": named(claimable(me, "check"))})
