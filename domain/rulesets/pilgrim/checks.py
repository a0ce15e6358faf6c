"""Asking for a check, a save, a contest or a reaction (P13, P16, P18 to P23, P97 to P101)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.engine.command import Offer, OpenCommand, RefereeCommand, named, picks
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.play.choosing import claimed
from domain.play.deeds import act
from domain.play.rolls import Visibility, audience_for
from domain.play.trials import Contest, Roll, counting
from domain.refusal import Refused, require
from domain.rulesets.pilgrim.rolls import Difficulty, RollSave, attribute_check, skill_check
from domain.rulesets.pilgrim.scores import (
    ATTRIBUTES,
    SAVES,
    Attribute,
    Save,
    Settle,
    Shift,
    adj,
    for_each_own,
    score,
)
from domain.rulesets.pilgrim.skills import PLAIN, skill_named
from domain.step import Step, Steps
from domain.story import RuleApplied
from domain.words import Line, Name, find

SAVE_NAMES: dict[str, Save] = {
    **{str(save): save for save in SAVES},
    **dict.fromkeys(("poison", "paralysis", "death"), "fortitude"),
    **dict.fromkeys(("wands", "rays", "breath"), "reflex"),
    "spells": "warding",
}
REACTIONS = ((2, "an attack"), (5, "hostility"), (8, "doubt"), (11, "openness"))


class Circumstances(OpenCommand, frozen=True, kw_only=True):
    who: Name | None = None
    modifier: Annotated[Shift, Meta(description="For planning, gear, ground or timing")] = 0
    advantage: bool = False
    disadvantage: bool = False

    def claims(self, scene: Scene) -> list[str]:
        stated = {
            "modifier": self.modifier > 0 and f"a bonus of {self.modifier}",
            "advantage": self.advantage and "advantage",
        }
        return [text for field, text in stated.items() if text and field not in scene.vouched]


class Rolled(Circumstances, frozen=True, kw_only=True):
    can_be_called: ClassVar = True

    visibility: Annotated[Visibility, Meta(description="blind: only the referees see it")] = (
        "public"
    )

    def is_public(self) -> bool:
        return self.visibility == "public"

    def stands_in_for(self, scene: Scene) -> str | None:
        """To log whom the referee rolled for would tell the table of a secret check."""
        return super().stands_in_for(scene) if self.is_public() else None

    def d20(self, me: Creature, purpose: str, label: str = "") -> Roll:
        return Roll(
            me.id,
            purpose,
            20,
            modifiers=counting(("circumstances", self.modifier)),
            edge=self.advantage - self.disadvantage,
            label=label,
            audience=audience_for(self.visibility, me.player),
        )

    def made(self, scene: Scene, me: Creature, roll: Step, claims: list[str], free: bool) -> Steps:
        secret, claims = not self.is_public(), claims + self.claims(scene)
        steps: Steps = (roll,) if secret else (Settle(me.id), roll)
        if free or (secret and scene.me.is_referee):
            return claimed(scene, me.id, claims, steps, secret=secret)
        return act(scene, me, "check", steps, claims, secret=secret)


class MakeCheck(Rolled, frozen=True, kw_only=True, tag="check.roll"):
    """Try something: 2d6, an attribute's adjustment and a skill, against a difficulty."""

    verb: ClassVar = "check"
    argument: ClassVar = "task"
    example: ClassVar = {"task": "force the door", "attribute": "strength"}
    claimable: ClassVar = ("background",)
    takes_terms: ClassVar = True

    task: Line
    attribute: Attribute | None = None
    skill: Name | None = None
    difficulty: Difficulty = "average"
    background: Annotated[bool, Meta(description="Your background fits the task")] = False
    skilled_only: Annotated[bool, Meta(description="It cannot be tried unskilled")] = False
    free: Annotated[bool, Meta(description="In a fight, it takes no action")] = False

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        if self.attribute is None:
            raise Refused("malformed", "Say which `attribute` the check goes by.")
        skill = self.skill and skill_named(scene.game.library, me, self.skill)
        is_barred = self.skilled_only and me.numbers.get(skill or "", 0) < 1
        require(not is_barred, f"{me.name} cannot try that without {skill or 'a skill'}.")
        require("background" in me.facts or not self.background, f"{me.name} has no background.")
        roll = self.d20(me, "check", self.task)
        trial = skill_check(me, roll, skill, self.attribute, self.difficulty, self.background)
        stated = {
            "difficulty": f"that it is {self.difficulty}",
            "skill": skill and f"that {skill} fits",
            "background": self.background and "that their background fits",
            "free": self.free and scene.game.combat.fight_of(me.id) and "a free action",
        }
        claims = [text for field, text in stated.items() if text and field not in scene.vouched]
        return self.made(scene, me, trial, claims, self.free)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for me in scene.controlled():
            yield Offer(
                label=f"{me.name}: make a check",
                given={"who": me.id},
                choices={"skill": named((*PLAIN, *(n for n in me.numbers if n.endswith(")"))))},
                needs=("attribute",),
                without=("skilled_only", *["background"] * ("background" not in me.facts)),
            )


class MakeSave(Rolled, frozen=True, kw_only=True, tag="save.roll"):
    """Roll a save. Name an attribute to roll at or under its score. It takes no action."""

    verb: ClassVar = "save"
    argument: ClassVar = "save"

    save: Annotated[Name, Meta(description="Such as: reflex, poison, wisdom")]
    against: Line | None = None

    def plan(self, scene: Scene) -> Steps:
        me, label = scene.own(self.who), self.against or ""
        name = find(self.save, (*SAVE_NAMES, *ATTRIBUTES), str, "save")
        roll: Step
        if name in ATTRIBUTES:
            roll = attribute_check(me, self.d20(me, name.title(), label), name)
        else:
            roll = RollSave(self.d20(me, SAVE_NAMES[name].title(), label), SAVE_NAMES[name])
        return self.made(scene, me, roll, [], free=True)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return for_each_own(scene, "save", choices={"save": named((*SAVES, *ATTRIBUTES))})


class Oppose(RefereeCommand, frozen=True, tag="contest.roll"):
    """An opposed check: the highest d20 that is not over its own score wins."""

    verb: ClassVar = "contest"
    argument: ClassVar = "attribute"

    attribute: Attribute
    who: Name
    against: Name
    theirs: Annotated[Attribute | None, Meta(description="If it is another attribute")] = None

    def plan(self, scene: Scene) -> Steps:
        one, other = scene.living(self.who), scene.living(self.against)
        require(one.id != other.id, f"{one.name} needs someone else to contend with.")
        sides = ((one, self.attribute), (other, self.theirs or self.attribute))
        first, second = (
            Roll(me.id, attribute.title(), 20, under=True).borne_by(
                me, "attribute", tags=(attribute,)
            )
            for me, attribute in sides
        )
        return (Contest(first, second, limits=(score(*sides[0]), score(*sides[1]))),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        everyone = scene.controlled()
        for me in scene.party():
            others = {"against": picks(each for each in everyone if each is not me)}
            yield Offer(label=f"{me.name}: a contest", given={"who": me.id}, choices=others)


class React(Step, frozen=True, tag="pilgrim.react"):
    roll: Roll

    def run(self, tx: Tx) -> Steps:
        roll = self.roll
        roll.record(tx, faces := roll.throw(tx))
        mood = next((name for most, name in REACTIONS if roll.total(faces) <= most), "friendship")
        tx.emit(RuleApplied("", f"is met with {mood}", roll.who, audience=roll.audience))
        return ()


class RollReaction(RefereeCommand, frozen=True, tag="reaction.roll"):
    """Roll for how strangers take to whoever speaks to them."""

    verb: ClassVar = "reaction"
    argument: ClassVar = "who"

    who: Annotated[Name, Meta(description="The speaker")]
    modifier: Shift = 0
    visibility: Visibility = "public"

    def plan(self, scene: Scene) -> Steps:
        me = scene.living(self.who)
        modifiers = counting(("Charisma", adj(me, "charisma")), ("circumstances", self.modifier))
        roll = Roll(me.id, "a reaction", 6, 2, modifiers).borne_by(me, "reaction")
        return (React(replace(roll, audience=audience_for(self.visibility, me.player))),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.party())}),)
