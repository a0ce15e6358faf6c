"""Saves and contests (W24, W25)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.dice.throw import Modifier
from domain.engine.attempt import Attempt
from domain.engine.command import Offer, OpenCommand, picks
from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.mechanics.burden.settling import OnceSettled
from domain.mechanics.checks.attempts import swayed_roll
from domain.mechanics.checks.check import Check, Claims
from domain.mechanics.checks.rolls import Roll
from domain.mechanics.checks.trials import Contest, Trial
from domain.mechanics.creatures.deeds import require_free
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.rulesets.wretches.attributes import Attribute, modifier
from domain.text.refusal import require
from domain.text.words import Name

TARGET = (Modifier("base", 16),)


def _d20(me: Creature, attempt: Attempt, purpose: str) -> Roll:
    roll = Roll.of(attempt.helped(*modifier(me, attempt.attribute)), purpose, 20)
    return roll.borne_by(me, purpose, tags=attempt.all_tags)


def save(me: Creature, attempt: Attempt) -> Trial:
    return Trial(_d20(me, attempt, "save"), TARGET)


def contest(tx: Tx, one: Attempt, other: Attempt) -> Contest:
    return Contest(_d20(tx[one.who], one, "contest"), _d20(tx[other.who], other, "contest"))


class Save(Step, frozen=True, tag="wretches.save"):
    who: str
    attribute: str
    task: str
    edge: int = 0
    audience: tuple[str, ...] | None = None
    bonuses: tuple[Modifier, ...] = ()

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        adds = modifier(me, self.attribute) + self.bonuses
        roll = Roll(me.id, "save", 20, 1, adds, self.edge, label=self.task, audience=self.audience)
        return (Trial(roll.borne_by(me, "save"), TARGET),) if me.alive else ()


class MakeSave(Check, frozen=True, tag="check.roll"):
    """Make a save: d20 and an attribute, for 16 or more."""

    verb: ClassVar = "save"
    example: ClassVar = {"task": "leap the ditch", "attribute": "dexterity"}

    attribute: Attribute | None = None
    advantage: bool = False
    disadvantage: bool = False

    def attempt(self, context: Context, me: Creature) -> Attempt:
        require(
            self.attribute or "strength" not in me.numbers,
            "Say which attribute it tests.",
            about="attribute",
        )
        edges = {"advantage": self.advantage, "disadvantage": self.disadvantage}
        return replace(super().attempt(context, me), attribute=self.attribute or "", **edges)

    def rolled(self, context: Context, me: Creature, attempt: Attempt) -> Steps:
        terms = attempt.attribute, self.task, attempt.edge, attempt.audience, attempt.bonuses
        return (OnceSettled((me.id,), (Save(me.id, *terms),)),)

    def claims(self, context: Context, me: Creature) -> Claims:
        return {"advantage": "advantage" if self.advantage else None}

    @classmethod
    def offer(cls, context: Context, me: Creature) -> Offer:
        return Offer.by(me, "save", needs=("attribute",))


class MakeContest(OpenCommand, frozen=True, tag="contest.roll"):
    """Vie with someone, outside a fight. The higher d20 and attribute wins."""

    verb: ClassVar = "contest"
    heading: ClassVar = "Rolls and magic"
    argument: ClassVar = "against"
    example: ClassVar = {"attribute": "strength"}

    against: Name
    attribute: Attribute
    theirs: Annotated[Attribute | None, Meta(description="If they use another")] = None
    who: Name | None = None

    def plan(self, context: Context) -> Steps:
        me, rival = context.ready(self.who), context.living(self.against)
        require(me.id != rival.id, f"{me.name} needs someone else to vie with.")
        require_free(context, [me, rival])
        vie = Vie(me.id, self.attribute, rival.id, self.theirs or self.attribute)
        return (OnceSettled((rival.id,), (vie,)),)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        rivals = {"against": picks(each for each in context.game.creatures() if each.alive)}
        for me in context.characters():
            yield Offer.by(me, "contest", choices=rivals)


class Vie(Step, frozen=True, tag="wretches.vie"):
    who: str
    attribute: str
    rival: str
    theirs: str

    def run(self, tx: Tx) -> Steps:
        def roll(me: Creature, attribute: str, against: str) -> Roll:
            plain = Roll(me.id, "contest", 20, modifiers=modifier(me, attribute), against=against)
            return swayed_roll(tx, plain, attribute).borne_by(me, "contest")

        mine = roll(tx[self.who], self.attribute, self.rival)
        return (Contest(mine, roll(tx[self.rival], self.theirs, self.who)),)
