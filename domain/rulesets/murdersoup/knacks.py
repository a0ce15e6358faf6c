"""Entries with no number: the referee rules on each use, and the sheet counts them (M4, M67)."""

from collections.abc import Iterable
from typing import ClassVar

from domain.engine.command import Offer, OpenCommand, named
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.engine.tx import Tx
from domain.mechanics.checks.amounts import Amount
from domain.mechanics.creatures.deeds import act
from domain.mechanics.creatures.health import Heal
from domain.mechanics.gear import items
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.model.story import ItemUsed
from domain.rulesets.murdersoup.tables import TRINKETS, VAMPIRE_SKIN
from domain.text.words import Line, Name, find

MAX_NUMBERS = 200
_OBJECTS = {row.name for row in TRINKETS if row.gear}


def knacks_of(me: Creature) -> list[str]:
    """A trinket that is an object goes with whoever holds it, by `item.use`."""
    entries = (
        name
        for fact in ("origin", "trait", "trade", "skill", "trinket")
        for name in me.listing(fact)
    )
    return [name for name in entries if name not in _OBJECTS]


class Tally(Step, frozen=True, tag="murdersoup.tally"):
    who: str
    name: str

    def run(self, tx: Tx) -> Steps:
        number, numbers = f"uses of {self.name}", tx[self.who].numbers
        if number in numbers or len(numbers) < MAX_NUMBERS:
            tx.add(self.who, number, 1, "used")
        return ()


class UseKnack(OpenCommand, frozen=True, tag="knack.use"):
    """Call on your origin, trait, trade, skill or gimmick. The referee rules on what it does."""

    verb: ClassVar = "knack"
    argument: ClassVar = "knack"

    knack: Name
    how: Line | None = None
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        name = find(self.knack, knacks_of(me), str, f"knack of {me.name}'s")
        steps = (*emit(ItemUsed(me.id, name, self.how or "")), Tally(me.id, name))
        if name != VAMPIRE_SKIN.name:
            return act(context, me, "use", steps)
        dice = min(max(1, me.numbers.get("blood_dice", 1)), 100)
        healing = Amount(me.id, f"{dice}d6", Heal(me.id, "fresh blood"))
        return act(context, me, "use", (*steps, healing), ["a coat of fresh blood"])

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        for me in context.controlled():
            if knacks := named(knacks_of(me)):
                yield Offer.by(me, "use a knack", choices={"knack": knacks})


class UseItem(items.UseItem, frozen=True, tag="item.use"):
    """Use something. The referee rules on what it does; its uses are counted."""

    def plan(self, context: Context) -> Steps:
        owner, item = self.held(context)
        return super().plan(context) + ((Tally(owner.id, item.name),) if item.uses is None else ())
