"""Proofed armour, and what it does to a shot (H-GUN13, H-GUN16 to H-GUN20)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from domain.aggregates.creature import Condition, Creature, Item
from domain.dice.throw import Modifier
from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.house_rule import fit_of
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.items import carried
from domain.house_rules.firearms.fit import Fit
from domain.house_rules.firearms.guns import Alter, Gun
from domain.play.attack import Harm
from domain.play.conditions import Afflict, Cure
from domain.play.trials import Faces, Trial
from domain.refusal import require
from domain.step import Steps
from domain.trait import Trait
from domain.words import Name

Weight = Literal["light", "medium", "plate"]
DEDUCTIONS: dict[Weight, int] = {"light": 2, "medium": 4, "plate": 6}
GRAZE = "graze"
PROOFED, UNPROOFED, ENCHANTED = "proofed", "unproofed", "enchanted"


class Proofed(Trait, frozen=True, tag="proofed"):
    weight: Weight = "medium"
    enchanted: bool = False

    def explain(self) -> str:
        return f"{'enchanted ' * self.enchanted}{self.weight} armour, proofed against shot"


def _weight(fit: Fit, item: Item) -> Weight | None:
    if fit.plate in item.tags:
        return "plate"
    return next((each for each in DEDUCTIONS if each in item.tags), None)


def _proofing(fit: Fit, item: Item) -> Proofed | None:
    weight, tags = _weight(fit, item), item.tags
    if UNPROOFED in tags:
        return None
    if weight == "plate" or PROOFED in tags:
        return Proofed(weight or "medium", ENCHANTED in tags or "magic" in tags)
    return next((each for each in item.traits if isinstance(each, Proofed)), None)


def proof_against(fit: Fit, me: Creature, gun: Gun) -> Weight | None:
    """The heaviest of their armour that counts as proofed against this gun."""
    own = replace(me, items=()).bearing(Proofed)
    worn = filter(None, (_proofing(fit, item) for item in fit.worn(me)))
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


class BandedTrial(Trial, frozen=True, tag="firearms.banded_trial"):
    """A success that falls short of `full` only grazes."""

    full: int = 0
    graze: Steps = ()

    def run(self, tx: Tx) -> Steps:
        place = len(tx.events)
        super().run(tx)
        return self.follow(tx, tx.stakes[place][1])

    def follow(self, tx: Tx, faces: Faces) -> Steps:
        verdict = self.verdict(faces)
        if verdict.success and verdict.total < self.full and not self._special(faces):
            return self.graze
        return super().follow(tx, faces)


def in_bands(trial: Trial, least: int, full: int, graze: Steps) -> BandedTrial:
    shifts = (Modifier(f"proofed, full damage on {full}", least),)
    return BandedTrial(**asdict(replace(trial, shifts=shifts)), full=full, graze=graze)


class ProofArmour(RefereeCommand, frozen=True, tag="armour.proof"):
    """Rule that armour is proofed against shot. With no `item`, it is the creature's own."""

    verb: ClassVar = "proof"
    argument: ClassVar = "who"

    who: Name
    item: Name | None = None
    weight: Weight | None = None
    enchanted: Annotated[bool, Meta(description="It stands up to artillery too")] = False
    off: Annotated[bool, Meta(description="It is not proofed")] = False

    def plan(self, scene: Scene) -> Steps:
        me = scene.living(self.who)
        if self.item is not None:
            return (self._retagged(fit_of(scene.rules, Fit), me, carried(me, self.item, 1)),)
        if self.off:
            require(me.condition(PROOFED), f"Say which `item` of {me.name}'s is not proofed.")
            return (Cure(me.id, PROOFED, "the referee's ruling"),)
        proofed = Proofed(self.weight or "medium", self.enchanted)
        return (Afflict(me.id, Condition(PROOFED, traits=(proofed,))),)

    def _retagged(self, fit: Fit, me: Creature, item: Item) -> Alter:
        own = _weight(fit, item)
        is_same = own is None or self.weight in (None, own)
        require(is_same, f"The {item.name} is {own} armour, and proofing does not change that.")
        state = UNPROOFED if self.off else PROOFED
        tags = [tag for tag in item.tags if tag not in (PROOFED, UNPROOFED)]
        tags += [] if own else [self.weight or "medium"]
        tags += [state, *[ENCHANTED] * self.enchanted]
        new = replace(item, tags=tuple(dict.fromkeys(tags)))
        return Alter(me.id, item, new, "H-GUN13", f"has {state} armour: {item.name}")

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.controlled())}),)
