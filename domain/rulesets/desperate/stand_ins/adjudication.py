"""The modifier is favour less adversity, and an Action Point rerolls the d20 (H-ADJ2)."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.choices import Question
from domain.aggregates.creature import Creature
from domain.engine.procedure import Ask
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.event import REFEREES
from domain.house_rules import adjudication
from domain.house_rules.adjudication import SUCCESS, TAG, Fit, Judge
from domain.play.trials import Faces, Roll, added, borne, counting
from domain.rulesets.desperate.checks import Circumstances, background
from domain.rulesets.desperate.rolls import BASE, FLOOR, KEEP, REROLL, shifts_for
from domain.step import Steps


class JudgeOrReroll(Judge, frozen=True, tag="desperate.judge"):
    def follow(self, tx: Tx, faces: Faces) -> Steps:
        roll, me, keep = self.roll, tx[self.roll.who], super().follow(tx, faces)
        face, total = roll.natural(faces), roll.total(faces)
        has_succeeded = face == 20 or (face > 1 and total >= SUCCESS)
        # To offer a reroll of a blind check would tell its roller that it failed.
        is_blind = roll.audience == REFEREES and me.kind == "character"
        if has_succeeded or is_blind or me.numbers.get("ap", 0) < 1:
            return keep
        prompt = f"{me.name}'s check stands at {total}, and success begins at {SUCCESS}."
        facts = {"face": face, "target": SUCCESS - added(roll.modifiers)}
        question = Question("check", me.id, prompt, (KEEP, REROLL), facts)
        again = Judge(replace(roll, edge=0), "reroll")
        return (Ask(question, (keep, (again,)), roll.audience),)


class Adjudicate(adjudication.Adjudicate, frozen=True, kw_only=True, tag=TAG):
    """Try something on a d20, with no target number."""

    claimable: ClassVar = ("culture", "occupation")

    favour: Annotated[bool, Meta(description="The situation helps")] = False
    adverse: Annotated[bool, Meta(description="Conditions are against it")] = False
    culture: Annotated[bool, Meta(description="Your culture or craft fits the task")] = False
    occupation: Annotated[bool, Meta(description="Your occupation fits the task")] = False

    def rolled(self, scene: Scene, me: Creature, roll: Roll) -> Steps:
        innate = [background(me, "culture")] if self.culture else []
        innate += [background(me, "occupation")] if self.occupation else []
        circumstances = Circumstances(favour=self.favour, adverse=self.adverse)
        stated = circumstances.bonuses(scene, me, ("check",), innate)
        bonuses, edge = borne(me, stated + roll.modifiers, ("check",))
        # Read back from a d6's shifts, so that adversity counts once here too.
        moves = (each for each in shifts_for(bonuses) if each != BASE and each.name != FLOOR)
        modifiers = counting(*((each.name, -each.value) for each in moves))
        return (JudgeOrReroll(replace(roll, modifiers=modifiers, edge=edge)),)

    def claims(self) -> dict[str, str]:
        return {
            "favour": "a favourable situation" * self.favour,
            "culture": "that their culture fits" * self.culture,
            "occupation": "that their occupation fits" * self.occupation,
        }


FIT = Fit(Adjudicate)
