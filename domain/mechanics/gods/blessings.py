"""A blessing cancels one hit on its holder, before damage is rolled (P106, P107)."""

from typing import ClassVar

from msgspec.structs import replace

from domain.engine.command import RefereeCommand
from domain.engine.context import Context
from domain.engine.several import Recipient
from domain.engine.tx import Tx
from domain.mechanics.creatures.conditions import Afflict, Cure
from domain.mechanics.gods.patrons import out_of_favour
from domain.model.choices import Option
from domain.model.creature import Condition, Creature
from domain.model.step import Step, Steps
from domain.model.story import RuleApplied
from domain.model.trait import Trait
from domain.text.refusal import require
from domain.text.words import Name

MAX_BLESSINGS = 10
USE_BLESSING = Option("blessing", "Use up a blessing to cancel it")


def _blessed_by(me: Creature, giver: str) -> Condition:
    name = f"blessed by {giver}"
    return me.condition(name) or Condition(name)


class SpendBlessing(Step, frozen=True, tag="spend_blessing"):
    who: str
    giver: str

    def run(self, tx: Tx) -> Steps:
        held = _blessed_by(tx[self.who], self.giver)
        tx.emit(RuleApplied("", "is saved from the blow by a blessing", self.who))
        if len(held.traits) > 1:
            return (Afflict(self.who, replace(held, traits=held.traits[1:])),)
        return (Cure(self.who, held.name, "used"),)


class Blessing(Trait, frozen=True, tag="blessing"):
    giver: Name

    def explain(self) -> str:
        return "cancels one hit"

    def parry(self, me: Creature) -> tuple[Option, Steps] | None:
        if me.condition(out_of_favour(self.giver)):
            return None
        return USE_BLESSING, (SpendBlessing(me.id, self.giver),)


class Bless(RefereeCommand, frozen=True, tag="blessing.grant"):
    """Give someone a blessing, which cancels one hit."""

    verb: ClassVar = "bless"
    argument: ClassVar = "who"
    pick_from: ClassVar = {"who": Context.party}

    who: Recipient
    giver: Name = "a god"

    def plan(self, context: Context) -> Steps:
        me = context.living(self.who)
        has_room = len(me.bearing(Blessing)) < MAX_BLESSINGS
        require(has_room, f"A sheet holds {MAX_BLESSINGS} blessings.", "over_limit")
        held = _blessed_by(me, self.giver)
        return (Afflict(me.id, replace(held, traits=(*held.traits, Blessing(self.giver)))),)
