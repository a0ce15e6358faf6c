"""Exploration turns of ten minutes."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.aggregates.creature import Condition, ConditionGained
from domain.aggregates.journey import PlaceChanged, TurnSpent, TurnTaken
from domain.dice.throw import Modifier, Throw
from domain.engine.command import Offer, RefereeCommand
from domain.engine.procedure import emit, run
from domain.engine.rules import TURN
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.event import REFEREES
from domain.play.chapters import PassTime
from domain.play.conditions import Cure
from domain.play.fights import free_party
from domain.play.trials import UNDER
from domain.refusal import require
from domain.step import Step, Steps

FATIGUED = "fatigued"


def recover(tx: Tx) -> None:
    for who in tx.game.party.characters:
        run(tx, (Cure(who, FATIGUED, "rest"),))


def encounter_check(tx: Tx, chance: int = 1) -> bool:
    """A secret d6."""
    face = tx.draw(None, REFEREES)(6)
    shifts = (Modifier("an encounter", chance),)
    met = face <= chance
    more = {"target": chance, "shifts": shifts, "notes": (UNDER,), "audience": REFEREES}
    tx.rolled("an encounter", (Throw(6, (face,)),), face, success=met, **more)
    return met


class SpendTurn(Step, frozen=True, tag="spend_turn"):
    spent: TurnSpent
    slowed: bool = False

    def run(self, tx: Tx) -> Steps:
        logistics, journey = tx.rules.logistics, tx.game.journey
        assert logistics
        party = [c for c in tx.game.party.characters.values() if not tx.game.combat.fight_of(c.id)]
        is_rest = self.spent == "resting"
        if is_rest:
            recover(tx)
        elif logistics.tires_after is not None and journey.unrested >= logistics.tires_after:
            for each in (each for each in party if not each.condition(FATIGUED)):
                tx.emit(ConditionGained(each.id, Condition(FATIGUED, traits=logistics.fatigue)))
        feet = logistics.feet_per_turn(party, self.slowed) if self.spent == "moving" else 0
        tx.emit(TurnTaken(self.spent, feet, 0 if is_rest else journey.unrested + 1))
        run(tx, (PassTime(TURN, spent=self.spent),))
        now, every = tx.game.journey, logistics.encounters_every
        if every and now.dangerous and now.in_danger_for % every == 0:
            encounter_check(tx)
        return ()


class Explore(RefereeCommand, frozen=True, tag="turns.spend"):
    """Spend exploration turns of ten minutes. Lights burn, and the party may tire."""

    verb: ClassVar = "explore"
    argument: ClassVar = "turns"

    turns: Annotated[int, Meta(ge=1, le=144)] = 1
    spent: TurnSpent = "moving"
    slowed: Annotated[bool, Meta(description="By a heavy load")] = False
    dangerous: Annotated[bool | None, Meta(description="The place is, from now on")] = None

    def plan(self, scene: Scene) -> Steps:
        require(free_party(scene), "Nobody is free to explore.")
        is_news = self.dangerous not in (None, scene.game.journey.dangerous)
        place = emit(PlaceChanged(bool(self.dangerous))) if is_news else ()
        return place + (SpendTurn(self.spent, self.slowed),) * self.turns

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        assert scene.rules.logistics
        return (Offer(without=() if scene.rules.logistics.encounters_every else ("dangerous",)),)


class Wander(Step, frozen=True, tag="wander"):
    def run(self, tx: Tx) -> Steps:
        encounter_check(tx)
        return ()


class CheckForEncounter(RefereeCommand, frozen=True, tag="encounter.check"):
    """Roll in secret for an encounter, as when the party makes a noise."""

    verb: ClassVar = "encounter"

    def plan(self, scene: Scene) -> Steps:
        return (Wander(),)
