"""Saves and contests (W24, W25)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.aggregates.creature import Creature
from domain.burden.settling import OnceSettled
from domain.dice.throw import Modifier
from domain.engine.command import Command, Offer, OpenCommand, picks
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play.choosing import claimed
from domain.play.deeds import act
from domain.play.fights import require_free
from domain.play.rolls import Visibility, audience_for
from domain.play.trials import Contest, Roll, Trial
from domain.refusal import require
from domain.rulesets.wretches.attributes import Attribute, modifier
from domain.step import Step, Steps
from domain.words import Line, Name

TARGET = (Modifier("base", 16),)


class Save(Step, frozen=True, tag="wretches.save"):
    who: str
    attribute: str
    task: str
    edge: int = 0
    audience: tuple[str, ...] | None = None

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        adds = modifier(me, self.attribute)
        roll = Roll(me.id, "save", 20, modifiers=adds, label=self.task, audience=self.audience)
        return (Trial(roll.borne_by(me, "save", edge=self.edge), TARGET),) if me.alive else ()


class MakeSave(Command, frozen=True, tag="check.roll"):
    """Make a save: d20 and an attribute, for 16 or more."""

    verb: ClassVar = "save"
    argument: ClassVar = "task"
    example: ClassVar = {"task": "leap the ditch", "attribute": "dexterity"}
    can_be_called: ClassVar = True
    takes_terms: ClassVar = True

    task: Line
    attribute: Attribute | None = None
    advantage: bool = False
    disadvantage: bool = False
    free: Annotated[bool, Meta(description="In a fight, it takes no action")] = False
    visibility: Visibility = "public"
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        me, secret = scene.ready(self.who), not self.is_public()
        require(self.attribute or "strength" not in me.numbers, "Say which `attribute` it tests.")
        edge, audience = (
            self.advantage - self.disadvantage,
            audience_for(self.visibility, me.player),
        )
        save = Save(me.id, self.attribute or "", self.task, edge, audience)
        steps = (OnceSettled((me.id,), (save,)),)
        is_free = self.free and scene.game.combat.fight_of(me.id) is not None
        stated = {"advantage": self.advantage and "advantage", "free": is_free and "a free action"}
        claims = [claim for field, claim in stated.items() if claim and field not in scene.vouched]
        if is_free:
            return claimed(scene, me.id, claims, steps, secret=secret)
        return act(scene, me, "check", steps, claims, secret=secret)

    def is_public(self) -> bool:
        return self.visibility == "public"

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for me in scene.controlled():
            yield Offer(label=f"{me.name}: save", given={"who": me.id}, needs=("attribute",))


class MakeContest(OpenCommand, frozen=True, tag="contest.roll"):
    """Vie with someone, outside a fight. The higher d20 and attribute wins."""

    verb: ClassVar = "contest"
    argument: ClassVar = "against"
    example: ClassVar = {"attribute": "strength"}

    against: Name
    attribute: Attribute
    theirs: Annotated[Attribute | None, Meta(description="If they use another")] = None
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        me, rival = scene.ready(self.who), scene.living(self.against)
        require(me.id != rival.id, f"{me.name} needs someone else to vie with.")
        require_free(scene, [me, rival])
        vie = Vie(me.id, self.attribute, rival.id, self.theirs or self.attribute)
        return (OnceSettled((rival.id,), (vie,)),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        rivals = {"against": picks(each for each in scene.game.creatures() if each.alive)}
        for me in (each for each in scene.party() if scene.controls(each)):
            yield Offer(label=f"{me.name}: contest", given={"who": me.id}, choices=rivals)


class Vie(Step, frozen=True, tag="wretches.vie"):
    who: str
    attribute: str
    rival: str
    theirs: str

    def run(self, tx: Tx) -> Steps:
        def roll(me: Creature, attribute: str, against: str) -> Roll:
            plain = Roll(me.id, "contest", 20, modifiers=modifier(me, attribute), against=against)
            return plain.borne_by(me, "contest")

        mine = roll(tx[self.who], self.attribute, self.rival)
        return (Contest(mine, roll(tx[self.rival], self.theirs, self.who)),)
