"""The modifier is the attribute (H-ADJ4)."""

from typing import ClassVar

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.burden.settling import OnceSettled
from domain.engine.scene import Scene
from domain.house_rules import adjudication
from domain.house_rules.adjudication import TAG, Fit, Judge
from domain.play.trials import Roll
from domain.refusal import require
from domain.rulesets.wretches.attributes import Attribute, modifier
from domain.step import Steps


class Adjudicate(adjudication.Adjudicate, frozen=True, kw_only=True, tag=TAG):
    """Try something on a d20 and an attribute, with no target number."""

    example: ClassVar = {**adjudication.Adjudicate.example, "attribute": "dexterity"}

    attribute: Attribute | None = None

    def rolled(self, scene: Scene, me: Creature, roll: Roll) -> Steps:
        is_said = self.attribute or "strength" not in me.numbers
        require(is_said, "Say which `attribute` it goes by.", "malformed")
        attribute = self.attribute or ""
        roll = replace(roll, modifiers=modifier(me, attribute) + roll.modifiers)
        return (OnceSettled((me.id,), (Judge(roll.borne_by(me, "save", tags=(attribute,))),)),)


FIT = Fit(Adjudicate)
