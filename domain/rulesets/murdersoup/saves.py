"""The saving throw (M68 to M70)."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.dice.throw import Modifier
from domain.engine.attempt import Attempt
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.mechanics.checks.check import Check, Claims
from domain.mechanics.checks.rolls import Roll
from domain.mechanics.checks.trials import Contest, Trial
from domain.model.creature import Creature
from domain.model.step import Steps


def _dice(me: Creature, attempt: Attempt, purpose: str) -> Roll:
    return Roll.of(attempt, purpose, 6, 2).borne_by(me, "save", tags=attempt.all_tags)


def save(me: Creature, attempt: Attempt, target: int = 7) -> Trial:
    return Trial(_dice(me, attempt, "save"), (Modifier("base", target),))


def contest(tx: Tx, one: Attempt, other: Attempt) -> Contest:
    return Contest(_dice(tx[one.who], one, "contest"), _dice(tx[other.who], other, "contest"))


class MakeSave(Check, frozen=True, tag="check.roll"):
    """Make a saving throw: 2d6, to meet the target."""

    verb: ClassVar = "save"
    example: ClassVar = {"task": "leap the pit"}

    target: Annotated[int, Meta(ge=1, le=30, description="Usually 7 or 9")] = 7

    def rolled(self, context: Context, me: Creature, attempt: Attempt) -> Steps:
        return (save(me, attempt, self.target),)

    def claims(self, context: Context, me: Creature) -> Claims:
        return {"target": f"a target of {self.target}"}
