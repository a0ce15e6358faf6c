"""The saving throw (M68 to M70)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.dice.throw import Modifier
from domain.engine.command import Offer, OpenCommand
from domain.engine.scene import Scene
from domain.play.choosing import claimed
from domain.play.deeds import act
from domain.play.rolls import Visibility, audience_for
from domain.play.trials import Roll, Trial
from domain.step import Steps
from domain.words import Line, Name


class MakeSave(OpenCommand, frozen=True, tag="check.roll"):
    """Make a saving throw: 2d6, to meet the target."""

    verb: ClassVar = "save"
    argument: ClassVar = "task"
    example: ClassVar = {"task": "leap the pit"}
    can_be_called: ClassVar = True
    takes_terms: ClassVar = True

    task: Line
    target: Annotated[int, Meta(ge=1, le=30, description="Usually 7 or 9")] = 7
    free: Annotated[bool, Meta(description="In a fight, it takes no action")] = False
    visibility: Visibility = "public"
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        me, secret = scene.ready(self.who), not self.is_public()
        audience = audience_for(self.visibility, me.player)
        roll = Roll(me.id, "save", 6, 2, label=self.task, audience=audience).borne_by(me, "save")
        steps = (Trial(roll, (Modifier("base", self.target),)),)
        claims = [f"a target of {self.target}"] * ("target" not in scene.vouched)
        if self.free and scene.game.combat.fight_of(me.id):
            claims += ["a free action"] * ("free" not in scene.vouched)
            return claimed(scene, me.id, claims, steps, secret=secret)
        return act(scene, me, "check", steps, claims, secret=secret)

    def is_public(self) -> bool:
        return self.visibility == "public"

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for me in scene.controlled():
            yield Offer(label=f"{me.name}: make a save", given={"who": me.id})
