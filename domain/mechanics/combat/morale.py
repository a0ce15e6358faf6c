"""Morale: 2d6 over a creature's rating, and it will not go on."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.dice.throw import Modifier
from domain.engine.command import RefereeCommand
from domain.engine.context import Context
from domain.engine.procedure import Fork
from domain.engine.tx import Tx
from domain.mechanics.checks.rolls import Roll
from domain.mechanics.checks.trials import Trial
from domain.mechanics.combat.fights import Leave
from domain.model.creature import Creature
from domain.model.event import REFEREES
from domain.model.step import Step, Steps
from domain.model.story import RuleApplied
from domain.text.refusal import require
from domain.text.words import Names

USUAL_MORALE = 7
Rout = Literal["flight", "surrender"]


def rating_of(me: Creature) -> int:
    """A sheet of free fields may spell it with a capital."""
    ratings = (value for name, value in me.numbers.items() if name.casefold() == "morale")
    return next(ratings, USUAL_MORALE)


def morale_roll(tx: Tx, who: str, holds: Steps, breaks: Steps, rating: int | None = None) -> Trial:
    """A monster's rating is the referee's secret, and so is the roll against it."""
    me = tx[who]
    roll = Roll(who, "morale", 6, 2, under=True, audience=None if me.is_of_party else REFEREES)
    target = Modifier("morale", rating or rating_of(me))
    return Trial(roll.borne_by(me, "morale"), (target,), holds, breaks)


class Break(Step, frozen=True, tag="break"):
    who: tuple[str, ...]
    how: Rout = "flight"

    def run(self, tx: Tx) -> Steps:
        steps: list[Step] = []
        for who in (each for each in self.who if (me := tx.game.get(each)) and me.able):
            if tx.game.combat.fight_of(who):
                steps.append(Leave(who, self.how))
            else:
                tx.emit(RuleApplied("", "will not go on", who))
        return tuple(steps)


class TestMorale(Step, frozen=True, tag="test_morale"):
    """One roll for them all, against the best rating among them."""

    who: tuple[str, ...]
    how: Rout = "flight"
    rating: int | None = None

    def run(self, tx: Tx) -> Steps:
        group = [me for who in self.who if (me := tx.game.get(who)) and me.able]
        if not group:
            return ()
        stoutest = max(group, key=rating_of)
        return (morale_roll(tx, stoutest.id, (), self.on_failure(group), self.rating),)

    def on_failure(self, group: list[Creature]) -> Steps:
        return (Break(tuple(each.id for each in group), self.how),)


class CallMorale(RefereeCommand, frozen=True, tag="morale.check"):
    """Test the morale of monsters or followers, with one roll for them all."""

    verb: ClassVar = "morale"
    argument: ClassVar = "who"
    pick_from: ClassVar = {"who": Context.controlled}
    needs: ClassVar = ("who",)

    who: Annotated[Names, Meta(description="By default, the foes in the fight")] = ()
    how: Rout = "flight"
    rating: Annotated[int, Meta(ge=2, le=12, description="In place of their own")] | None = None

    def plan(self, context: Context) -> Steps:
        return (Fork((TestMorale(self.group(context), self.how, self.rating),)),)

    def group(self, context: Context) -> tuple[str, ...]:
        if self.who:
            group = context.party(self.who)
        else:
            foes = (who for who, side in context.fight(None).sides.items() if side == "foes")
            group = [me for who in foes if (me := context.game.get(who)) and me.alive]
        for each in group:
            require(each.kind != "character", f"{each.name}'s courage is their player's business.")
        return tuple(each.id for each in group)
