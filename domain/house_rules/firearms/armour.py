"""Proofed armour, and what it does to a shot (H-GUN13, H-GUN16 to H-GUN20)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from domain.dice.throw import Modifier
from domain.engine.command import Offer, RefereeCommand, Setting, called, named, picks
from domain.engine.context import Context
from domain.engine.parts import GearRules
from domain.engine.tx import Tx
from domain.house_rules.firearms.guns import Alter, Gun
from domain.mechanics.checks.trials import Trial
from domain.mechanics.creatures.conditions import Afflict, Cure
from domain.mechanics.creatures.health import Harm
from domain.mechanics.gear.items import carried
from domain.model.creature import Condition, Creature, Item
from domain.model.step import Steps
from domain.model.trait import Trait
from domain.text.refusal import require
from domain.text.words import Name

Weight = Literal["light", "medium", "plate"]
DEDUCTIONS: dict[Weight, int] = {"light": 2, "medium": 4, "plate": 6}
GRAZE = "graze"
PROOFED, UNPROOFED, ENCHANTED = "proofed", "unproofed", "enchanted"


class Proofed(Trait, frozen=True, tag="proofed"):
    weight: Weight = "medium"
    enchanted: bool = False

    def explain(self) -> str:
        kind = f"enchanted {self.weight}" if self.enchanted else self.weight
        return f"{kind} armour, proofed against shot"


def _weight(gear: GearRules, item: Item) -> Weight | None:
    if gear.plate in item.tags:
        return "plate"
    return next((each for each in DEDUCTIONS if each in item.tags), None)


def _proofing(gear: GearRules, item: Item) -> Proofed | None:
    weight, tags = _weight(gear, item), item.tags
    if UNPROOFED in tags:
        return None
    if weight == "plate" or PROOFED in tags:
        return Proofed(weight or "medium", ENCHANTED in tags or "magic" in tags)
    return next((each for each in item.traits if isinstance(each, Proofed)), None)


def proof_against(gear: GearRules, me: Creature, gun: Gun) -> Weight | None:
    """The heaviest of their armour that counts as proofed against this gun."""
    own = replace(me, items=()).bearing(Proofed)
    worn = filter(None, (_proofing(gear, item) for item in me.items if gear.wears(me, item)))
    weights = (each.weight for each in (*own, *worn) if each.enchanted or gun.size != "artillery")
    return max(weights, key=lambda weight: DEDUCTIONS[weight], default=None)


def deducted_by(weight: Weight) -> str:
    """The tag of a shot that loses damage to this armour."""
    return f"against {weight} proofing"


class Proofing(Trait, frozen=True, tag="proofing"):
    order: ClassVar = 65  # H-GUN2: after immunity and halving, and before any resistance.

    def explain(self) -> str:
        return "proofed armour softens the shot"

    def soften(self, tx: Tx, harm: Harm) -> int:
        if GRAZE in harm.tags:
            return harm.amount // 2
        lost = sum(by for weight, by in DEDUCTIONS.items() if deducted_by(weight) in harm.tags)
        return max(0, harm.amount - lost) if lost else harm.amount


UNDER_FIRE = Condition("under fire", left=1, unit="fight", traits=(Proofing(),))


def in_bands(trial: Trial, least: int, full: int) -> Trial:
    """It hits on `least`, and only grazes short of `full`."""
    shifts = (Modifier(f"proofed, full damage on {full}", least),)
    return replace(trial, shifts=shifts, margin=full - least)


class ProofArmour(RefereeCommand, frozen=True, tag="armour.proof"):
    """Rule that armour is proofed against shot. With no `item`, it is the creature's own."""

    verb: ClassVar = "proof"
    argument: ClassVar = "who"

    who: Name
    item: Name | None = None
    weight: Weight | None = None
    enchanted: Annotated[bool, Meta(description="It stands up to artillery too")] = False
    off: Annotated[bool, Meta(description="It is not proofed")] = False

    def plan(self, context: Context) -> Steps:
        me = context.living(self.who)
        if self.item is not None:
            return (self._retagged(context.rules.gear, me, carried(me, self.item, 1)),)
        if self.off:
            require(
                me.condition(PROOFED),
                f"Say which item of {me.name}'s is not proofed.",
                about="item",
            )
            return (Cure(me.id, PROOFED, "the referee's ruling"),)
        proofed = Proofed(self.weight or "medium", self.enchanted)
        return (Afflict(me.id, Condition(PROOFED, traits=(proofed,))),)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        everyone = context.controlled()
        yield Offer(choices={"who": picks(everyone)}, without=("off",))
        for me in everyone:
            items = named(each.name for each in me.items if _proofing(context.rules.gear, each))
            if items or me.condition(PROOFED):
                yield Offer.by(
                    me,
                    "rule that armour is not proofed",
                    {"off": True},
                    choices={"item": items} if items else {},
                    needs=() if me.condition(PROOFED) else ("item",),
                    without=("weight", "enchanted"),
                )

    def _retagged(self, gear: GearRules, me: Creature, item: Item) -> Alter:
        own = _weight(gear, item)
        is_same = own is None or self.weight in (None, own)
        require(is_same, f"The {item.name} is {own} armour, and proofing does not change that.")
        state = UNPROOFED if self.off else PROOFED
        tags = [tag for tag in item.tags if tag not in (PROOFED, UNPROOFED)]
        tags += [] if own else [self.weight or "medium"]
        tags += [state, ENCHANTED] if self.enchanted else [state]
        new = replace(item, tags=tuple(dict.fromkeys(tags)))
        return Alter(me.id, item, new, "H-GUN13", f"has {state} armour: {item.name}")

    @classmethod
    def settings(cls, context: Context) -> Iterable[Setting]:
        for me in context.controlled():
            own = {None: next(iter(replace(me, items=()).bearing(Proofed)), None)}
            worn = {each.name: _proofing(context.rules.gear, each) for each in me.items}
            for item, proofed in (*own.items(), *worn.items()):
                if proofed:
                    yield Setting(asdict(proofed), {"who": called(me), "item": (item,)})
