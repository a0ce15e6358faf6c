"""Exploration turns of ten minutes."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.dice.throw import Modifier, Throw
from domain.engine.command import Offer, RefereeCommand
from domain.engine.context import Context
from domain.engine.parts import TURN
from domain.engine.procedure import emit, run
from domain.engine.tx import Tx
from domain.mechanics.checks.rolls import UNDER, added
from domain.mechanics.creatures.conditions import Cure
from domain.mechanics.creatures.deeds import free_party
from domain.mechanics.creatures.moving import Move, require_unrestrained
from domain.mechanics.journey.time import FATIGUED, PassTime
from domain.model.creature import Condition, ConditionGained
from domain.model.event import REFEREES
from domain.model.journey import PlaceChanged, TurnSpent, TurnTaken
from domain.model.step import Step, Steps
from domain.text.refusal import require


def recover(tx: Tx) -> None:
    for who in tx.game.party.characters:
        run(tx, (Cure(who, FATIGUED, "rest"),))


def encounter_check(tx: Tx, chance: int = 1) -> bool:
    """A secret d6."""
    face = tx.draw(None, REFEREES)(6)
    shifts = (Modifier("an encounter", chance), *tx.favours())
    met = face <= added(shifts)
    more = {"target": added(shifts), "shifts": shifts, "notes": (UNDER,), "audience": REFEREES}
    tx.rolled("an encounter", (Throw(6, (face,)),), face, success=met, **more)
    return met


class SpendTurn(Step, frozen=True, tag="spend_turn"):
    spent: TurnSpent
    slowed: bool = False

    def run(self, tx: Tx) -> Steps:
        usual, journey = tx.rules.journey, tx.game.journey
        assert usual
        party = [c for c in tx.game.party.characters.values() if not tx.game.combat.fight_of(c.id)]
        is_rest = self.spent == "resting"
        if is_rest:
            recover(tx)
        elif usual.tires_after is not None and journey.unrested >= usual.tires_after:
            for each in (each for each in party if not each.condition(FATIGUED)):
                tx.emit(ConditionGained(each.id, Condition(FATIGUED, traits=usual.fatigue)))
        feet = usual.feet_per_turn(party, self.slowed) if self.spent == "moving" else 0
        tx.emit(TurnTaken(self.spent, feet, 0 if is_rest else journey.unrested + 1))
        run(tx, (PassTime(TURN, spent=self.spent),))
        now, every = tx.game.journey, usual.encounters_every
        if every and now.dangerous and now.in_danger_for % every == 0:
            encounter_check(tx)
        return tuple(step for hook in tx.rules.hooks for step in hook.after_turn(tx))


class Explore(RefereeCommand, frozen=True, tag="turns.spend"):
    """Spend exploration turns of ten minutes. Lights burn, and the party may tire."""

    verb: ClassVar = "explore"
    argument: ClassVar = "turns"

    turns: Annotated[int, Meta(ge=1, le=144)] = 1
    spent: TurnSpent = "moving"
    slowed: Annotated[bool, Meta(description="By a heavy load")] = False
    dangerous: Annotated[bool | None, Meta(description="The place is, from now on")] = None

    def plan(self, context: Context) -> Steps:
        require(free_party(context), "Nobody is free to explore.")
        is_news = self.dangerous not in (None, context.game.journey.dangerous)
        place = emit(PlaceChanged(bool(self.dangerous))) if is_news else ()
        walkers = free_party(context) if self.spent == "moving" else []
        require_unrestrained(walkers, "exploring")
        turns = (SpendTurn(self.spent, self.slowed),) * self.turns
        return (Move(tuple(each.id for each in walkers), "exploring"), *place, *turns)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        assert context.rules.journey
        return (Offer(without=() if context.rules.journey.encounters_every else ("dangerous",)),)


class Wander(Step, frozen=True, tag="wander"):
    def run(self, tx: Tx) -> Steps:
        encounter_check(tx)
        return ()


class CheckForEncounter(RefereeCommand, frozen=True, tag="encounter.check"):
    """Roll in secret for an encounter, as when the party makes a noise."""

    verb: ClassVar = "encounter"

    def plan(self, context: Context) -> Steps:
        return (Wander(),)
