"""The modifier is an attribute's adjustment (H-ADJ1)."""

from typing import ClassVar

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.engine.scene import Scene
from domain.house_rules import adjudication
from domain.house_rules.adjudication import TAG, Fit, Judge
from domain.play.trials import Roll, counting
from domain.refusal import Refused
from domain.rulesets.pilgrim.scores import Attribute, Settle, adj
from domain.step import Steps


class Adjudicate(adjudication.Adjudicate, frozen=True, kw_only=True, tag=TAG):
    """Try something on a d20 and an attribute's adjustment, with no target number."""

    example: ClassVar = {**adjudication.Adjudicate.example, "attribute": "dexterity"}

    attribute: Attribute | None = None

    def rolled(self, scene: Scene, me: Creature, roll: Roll) -> Steps:
        if self.attribute is None:
            raise Refused("malformed", "Say which `attribute` it goes by.")
        own = counting((self.attribute.title(), adj(me, self.attribute)))
        roll = replace(roll, modifiers=own + roll.modifiers)
        judge = Judge(roll.borne_by(me, "check", tags=(self.attribute,)))
        return (Settle(me.id), judge) if self.is_public() else (judge,)


FIT = Fit(Adjudicate)
