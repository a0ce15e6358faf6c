"""Getting hit points and Action Points back (D32, D58, D59)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.engine.command import Offer, RefereeCommand
from domain.engine.context import Context
from domain.engine.parts import Night
from domain.engine.procedure import Fork
from domain.engine.tx import Tx
from domain.mechanics.creatures.deeds import free_party, require_free
from domain.mechanics.creatures.health import Heal
from domain.mechanics.journey.time import SpendTime
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.rulesets.desperate.rolls import d6s
from domain.text.refusal import require
from domain.text.words import Names


def refill_action_points(tx: Tx) -> Steps:
    for character in tx.game.party.characters.values():
        most = character.numbers.get("max_ap", 0)
        if character.numbers.get("ap", 0) < most:
            tx.set(character.id, "ap", most, "end of the game session")
    return ()


class Recover(Step, frozen=True, tag="desperate.recover"):
    who: str
    blocks: int

    def run(self, tx: Tx) -> Steps:
        who = self.who
        if not (self.blocks and tx[who].alive and tx.number(who, "hp") < tx.number(who, "max_hp")):
            return ()
        return (d6s(who, 1, Heal(who, "rest")), Recover(who, self.blocks - 1))


def sleep(tx: Tx, me: Creature, night: Night) -> Steps:
    """Where a house rule brings in the day's end, a night heals as 8 hours of rest."""
    return (Recover(me.id, int(night.slept)),)


class Rest(RefereeCommand, frozen=True, tag="party.rest"):
    """Rest. Each unbroken 8 hours heals 1d6."""

    verb: ClassVar = "rest"
    heading: ClassVar = "Time and travel"
    argument: ClassVar = "hours"
    pick_from: ClassVar = {"who": free_party}

    hours: Annotated[int, Meta(ge=1, le=24 * 30)] = 8
    who: Annotated[Names, Meta(description="By default, everyone not in a fight")] = ()
    water: Annotated[bool, Meta(description="There is water to refill from")] = False
    provided: Annotated[bool, Meta(description="Board is provided, as at an inn")] = False

    def plan(self, context: Context) -> Steps:
        sleepers = context.party(self.who) if self.who else free_party(context)
        require(sleepers, "Nobody is free to rest.")
        require_free(context, sleepers)
        recoveries = (Fork((Recover(each.id, self.hours // 8),)) for each in sleepers)
        resting = tuple(each.id for each in sleepers)
        return (SpendTime(60 * self.hours, spent="resting", resting=resting), *recoveries)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        unused = () if "logistics" in context.table.modules else ("water", "provided")
        return (replace(each, without=unused) for each in super().offers(context))
