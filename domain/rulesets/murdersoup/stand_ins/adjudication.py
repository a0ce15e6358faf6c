"""The modifier is 1 for a fitting trait, less fatigue and hunger (H-ADJ3)."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.aggregates.creature import Creature
from domain.dice.throw import Modifier
from domain.engine.scene import Scene
from domain.house_rules import adjudication
from domain.house_rules.adjudication import TAG, Fit, Judge
from domain.play.trials import Roll
from domain.refusal import require
from domain.step import Steps


class Adjudicate(adjudication.Adjudicate, frozen=True, kw_only=True, tag=TAG):
    """Try something on a d20, with no target number."""

    claimable: ClassVar = ("trait",)

    trait: Annotated[bool, Meta(description="Your trait fits the task")] = False

    def rolled(self, scene: Scene, me: Creature, roll: Roll) -> Steps:
        if self.trait:
            require(me.listing("trait"), f"{me.name} has no trait to be helped by.")
            roll = roll.helped(Modifier(me.listing("trait")[0], 1))
        return (Judge(roll.borne_by(me, "save")),)

    def claims(self) -> dict[str, str]:
        return {"trait": "that their trait fits" * self.trait}


FIT = Fit(Adjudicate)
