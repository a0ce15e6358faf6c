"""Experience and levels (W39)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.engine.command import Offer, OpenCommand, RefereeCommand, picks
from domain.engine.context import Context
from domain.engine.several import Recipients, Split
from domain.engine.tx import Tx
from domain.mechanics.gear.items import LoadChanged
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.rulesets.wretches.attributes import ATTRIBUTES, SCORES, Attribute
from domain.rulesets.wretches.creation import own_character
from domain.text.refusal import require
from domain.text.words import Line, Name, counted, listed

XP_PER_LEVEL, TOP_LEVEL, TOP_MODIFIER = 1000, 10, 10
UNSPENT = "advances"


class Earn(Step, frozen=True, tag="wretches.earn"):
    who: str
    xp: int
    reason: str

    def run(self, tx: Tx) -> Steps:
        tx.add(self.who, "xp", self.xp, self.reason)
        earned = min(TOP_LEVEL, 1 + tx.number(self.who, "xp") // XP_PER_LEVEL)
        if (levels := earned - tx.number(self.who, "level")) > 0:
            tx.add(self.who, "level", levels, "experience")
            tx.add(self.who, UNSPENT, levels, "each raises three attributes")
        return ()


class AwardXp(RefereeCommand, frozen=True, tag="xp.award"):
    """Award experience, the same amount to each unless it is `split`."""

    verb: ClassVar = "xp"
    splits: ClassVar = "amount"
    heading: ClassVar = "Characters"
    argument: ClassVar = "amount"
    example: ClassVar = {"amount": 500}

    amount: Annotated[int, Meta(ge=1, le=1_000_000)]
    to: Annotated[Recipients, Meta(description="By default, every character")] = ()
    reason: Line = "from the referee"
    split: Split = False

    def whole_party(self, context: Context) -> list[Creature]:
        return [each for each in context.party() if "xp" in each.numbers]

    def plan(self, context: Context) -> Steps:
        earners = context.party(self.to) if self.to else self.whole_party(context)
        require(earners, "There is nobody to earn it.")
        for each in earners:
            require("xp" in each.numbers, f"{each.name} earns no experience.")
        return tuple(Earn(each.id, self.amount, self.reason) for each in earners)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return (Offer(choices={"to": picks(c for c in context.party() if "xp" in c.numbers)}),)


class Improve(Step, frozen=True, tag="wretches.improve"):
    who: str
    attributes: tuple[Attribute, ...]

    def run(self, tx: Tx) -> Steps:
        tx.add(self.who, UNSPENT, -1, "taken")
        for attribute in self.attributes:
            for name in (attribute, SCORES[attribute]):
                if name in tx[self.who].numbers:
                    tx.add(self.who, name, 1, "a level")
        return (LoadChanged(self.who),)


class Advance(OpenCommand, frozen=True, tag="level.advance"):
    """For a new level, add 1 to three different attributes."""

    verb: ClassVar = "advance"
    heading: ClassVar = "Characters"
    argument: ClassVar = "attributes"
    example: ClassVar = {"attributes": ["strength", "dexterity", "wisdom"]}

    attributes: Annotated[
        tuple[Attribute, ...],
        Meta(min_length=3, max_length=3, extra_json_schema={"uniqueItems": True}),
    ]
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = own_character(context, self.who)
        require(me.numbers.get(UNSPENT, 0) > 0, f"{me.name} has no new level to spend.")
        require(
            len(set(self.attributes)) == 3, "Name three different attributes.", about="attributes"
        )
        low = [each for each in ATTRIBUTES if me.numbers.get(each, 0) < TOP_MODIFIER]
        raised = tuple(each for each in self.attributes if each in low)
        why = f"A modifier stops at {TOP_MODIFIER}. Pick from {listed(low, 'and')}."
        require(len(raised) == min(3, len(low)), why)
        return (Improve(me.id, raised),)

    @staticmethod
    def lacks(me: Creature) -> str | None:
        left = me.numbers.get(UNSPENT, 0)
        return f"{me.name} has {counted(left, 'new level')} to spend." if left > 0 else None

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in (each for each in context.controlled() if each.numbers.get(UNSPENT)):
            lowest = sorted(ATTRIBUTES, key=lambda name: me.numbers.get(name, 0))[:3]
            example = {"attributes": lowest}
            yield Offer.by(me, "advance", example=example)
