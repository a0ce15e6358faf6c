"""Treasure, magic items and purchases (D139 to D148)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Item, ItemGained
from domain.aggregates.wealth import POT, PurchaseFailed, PurchasesAllowed
from domain.dice.throw import Modifier, Throw
from domain.engine.command import Offer, Pick, RefereeCommand, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear import items
from domain.play.choosing import claimed
from domain.play.fights import require_free
from domain.play.trials import added
from domain.refusal import Refused, require
from domain.rulesets.desperate.checks import (
    Circumstances,
    Favours,
    Roll,
    background,
    circumstances_offer,
)
from domain.rulesets.desperate.rolls import BASE, RollCheck, shifts_for
from domain.state import Game
from domain.step import Step, Steps
from domain.trait import Traits
from domain.words import Line, Name, words

MAX_WEALTH = 18
TIERS = ("cheap", "affordable", "expensive", "exorbitant")


def _found(tx: Tx, purpose: str) -> bool:
    face = tx.draw()(6)
    success = face >= BASE.value
    tx.rolled(
        purpose, (Throw(6, (face,)),), face, target=BASE.value, shifts=(BASE,), success=success
    )
    return success


class RollTreasure(Step, frozen=True, tag="desperate.treasure"):
    party: tuple[str, ...]

    def run(self, tx: Tx) -> Steps:
        if _found(tx, "treasure"):
            amount = tx.roll(None, "Wealth found", "1d6")
            for who in self.party:
                tx.set(
                    who, "wealth", min(MAX_WEALTH, tx.number(who, "wealth") + amount), "treasure"
                )
        if _found(tx, "magic item"):
            tx.add(POT, "finds", 1, "treasure")
        return ()


def chores(game: Game) -> tuple[str, ...]:
    finds = game.numbers(POT).get("finds", 0)
    what = "magic item that was" if finds == 1 else f"{finds} magic items that were"
    return (f"Define the {what} found.",) if finds else ()


class Identify(Step, frozen=True, tag="desperate.identify"):
    name: str

    def run(self, tx: Tx) -> Steps:
        if tx.number(POT, "finds"):
            tx.add(POT, "finds", -1, self.name)
        return ()


class GrantItem(items.GrantItem, frozen=True, tag="item.grant"):
    """Give someone an item, new or of the campaign's own. One that favours a roll is magic."""

    weapon: bool = False
    favours: Roll | None = None
    when: Annotated[Line | None, Meta(description="Such as: against the undead")] = None

    def made(self, scene: Scene) -> Item:
        require(self.favours or not self.when, "Say which roll it `favours`.", "malformed")
        item = super().made(scene)
        traits: Traits = (
            (*item.traits, Favours(self.favours, self.when)) if self.favours else item.traits
        )
        is_magic = any(isinstance(each, Favours) for each in traits)
        tags = item.tags + ("weapon",) * self.weapon + ("magic",) * is_magic
        return replace(item, tags=tuple(dict.fromkeys(tags)), traits=traits)

    def plan(self, scene: Scene) -> Steps:
        item = self.made(scene)
        return (Identify(item.name),) * ("magic" in item.tags) + super().plan(scene)


class Pay(Step, frozen=True, tag="desperate.pay"):
    who: str
    thing: str
    tier: int
    kept: bool

    def run(self, tx: Tx) -> Steps:
        left = max(0, tx.number(self.who, "wealth") - self.tier)
        tx.set(self.who, "wealth", left, f"bought {self.thing}")
        if self.kept:
            tx.emit(ItemGained(self.who, Item(self.thing), "bought"))
        return ()


class Purchase(Circumstances, frozen=True, tag="purchase.make"):
    """Try to buy something."""

    verb: ClassVar = "buy"
    argument: ClassVar = "thing"
    example: ClassVar = {"thing": "rope", "tier": 1}
    takes_terms: ClassVar = True

    thing: Name
    tier: Annotated[int, Meta(ge=0, le=3, description="From 0, cheap, to 3, exorbitant")] | None = (
        None
    )
    culture: Annotated[bool, Meta(description="Your culture helps with this seller")] = False
    service: Annotated[bool, Meta(description="There is nothing to carry away")] = False

    def __post_init__(self) -> None:
        if self.adverse or self.favour:
            raise ValueError("only culture and items affect a purchase")

    def plan(self, scene: Scene) -> Steps:
        buyer, tier = scene.ready(self.who), self.tier
        if tier is None:
            raise Refused(
                "malformed", f"No price is posted for {self.thing}. Give its `tier`, 0 to 3."
            )
        name, wealth = buyer.name, scene.game.numbers(buyer.id).get("wealth", 0)
        require_free(scene, [buyer])
        require(wealth > 0, f"{name} has no Wealth, and cannot buy anything.")
        refused = scene.game.wealth.out_of_reach.get(buyer.id, ())
        require(
            words(self.thing) not in map(words, refused),
            f"{name} cannot try for {self.thing} again until their Wealth rises.",
        )
        innate = [background(buyer, "culture")] if self.culture else []
        means = (
            Modifier(TIERS[tier], -tier),
            Modifier(f"Wealth {wealth}", min(3, (wealth + 5) // 6)),
        )
        shifts = shifts_for(means + self.bonuses(scene, buyer, ("purchase",), innate))
        require(added(shifts) < 7, f"Anything {TIERS[tier]} is beyond {name}'s means.")
        paid = (Pay(buyer.id, self.thing, tier, not self.service),)
        failed = emit(PurchaseFailed(buyer.id, self.thing))
        roll = RollCheck(buyer.id, "purchase", shifts, paid, failed, label=self.thing)
        claims = [f"that it is {TIERS[tier]}"] if "tier" not in scene.vouched else []
        claims += [f"the {each}'s favour" for each in innate]
        return claimed(scene, buyer.id, claims + self.claims(scene, buyer), (roll,))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        tiers = tuple(Pick(tier, name) for tier, name in enumerate(TIERS))
        for buyer in scene.controlled():
            offer = circumstances_offer(
                buyer, "buy", ("purchase",), "favour", "adverse", tier=tiers
            )
            tried = len(scene.game.wealth.out_of_reach.get(buyer.id, ()))
            yield replace(offer, needs=("tier",), example={"thing": f"lot {tried + 1}"})


class AllowPurchases(RefereeCommand, frozen=True, tag="purchases.allow"):
    """Let someone try again for what they failed to buy."""

    verb: ClassVar = "allow"
    argument: ClassVar = "who"

    who: Name

    def plan(self, scene: Scene) -> Steps:
        buyer = scene.living(self.who)
        require(buyer.id in scene.game.wealth.out_of_reach, f"Nothing is barred to {buyer.name}.")
        return emit(PurchasesAllowed(buyer.id))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.party())}),)
