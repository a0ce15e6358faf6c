"""A d20 with no target number: the total falls in a band, and the referee says what it means."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.dice.throw import Modifier
from domain.engine.command import Offer, OpenCommand, named
from domain.engine.house_rule import HouseRule, extended
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.engine.stakes import Stakes, Verdict
from domain.engine.tx import Tx
from domain.play.choosing import claimed
from domain.play.deeds import act
from domain.play.rolls import Visibility, audience_for
from domain.play.trials import Faces, Roll, counting
from domain.refusal import require
from domain.step import Steps
from domain.story import RuleApplied
from domain.words import Line, Name

TAG = "adjudication.roll"
SUCCESS = 12


def band(natural: int, total: int) -> tuple[str, str]:
    """The rule that applies, and what it says."""
    if natural == 1:
        return "H-ADJ7", "critical failure"
    if natural == 20:
        return "H-ADJ7", "critical success, with a free move or the like"
    if total <= 9:
        return "H-ADJ9", "failure and a new obstacle"
    if total < SUCCESS:
        return "H-ADJ10", "stalemate, or progress at a cost"
    return ("H-ADJ11", "success, with no harm") if total <= 16 else ("H-ADJ12", "great success")


class Judge(Stakes, frozen=True, tag="adjudication.judge"):
    roll: Roll
    note: str = ""

    def run(self, tx: Tx) -> Steps:
        faces = self.roll.throw(tx)
        tx.stakes[len(tx.events)] = self, faces
        self.roll.record(tx, faces, note=self.note)
        return self.follow(tx, faces)

    def verdict(self, faces: Faces) -> Verdict:
        return Verdict(self.roll.total(faces))

    def follow(self, tx: Tx, faces: Faces) -> Steps:
        roll = self.roll
        rule, outcome = band(roll.natural(faces), roll.total(faces))
        return emit(RuleApplied(rule, outcome, roll.who, audience=roll.audience))

    def amended(self, bonus: Modifier) -> Stakes:
        return replace(self, roll=self.roll.helped(bonus))


class Adjudicate(OpenCommand, frozen=True, kw_only=True):
    """A ruleset adds the fields that its modifier goes by, and the tag."""

    verb: ClassVar = "adjudicate"
    argument: ClassVar = "task"
    example: ClassVar = {"task": "swing across the hall", "cost": "a fall among the guards"}
    can_be_called: ClassVar = True
    takes_terms: ClassVar = True

    task: Line
    cost: Annotated[Line | None, Meta(description="What failure will cost")] = None
    scale: Annotated[Line | None, Meta(description="What success can achieve for them")] = None
    modifier: Annotated[int, Meta(ge=-20, le=20, description="For the circumstances")] = 0
    free: Annotated[bool, Meta(description="In a fight, it takes no action")] = False
    visibility: Visibility = "public"
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        me, secret = scene.ready(self.who), not self.is_public()
        self._require_stakes(scene)
        audience = audience_for(self.visibility, me.player)
        stakes = (("H-ADJ5", "risks", self.cost), ("H-ADJ13", "may achieve", self.scale))
        told = (
            RuleApplied(rule, f"{verb} “{what}”", me.id, audience=audience)
            for rule, verb, what in stakes
            if what
        )
        modifiers = counting(("circumstances", self.modifier))
        roll = Roll(me.id, "check", 20, 1, modifiers, label=self.task, audience=audience)
        steps = emit(*told) + self.rolled(scene, me, roll)
        is_free = self.free and scene.game.combat.fight_of(me.id) is not None
        stated = {
            **self.claims(),
            "modifier": f"a bonus of {self.modifier}" * (self.modifier > 0),
            "free": "a free action" * is_free,
        }
        claims = [text for field, text in stated.items() if text and field not in scene.vouched]
        if is_free or (secret and scene.me.is_referee):
            return claimed(scene, me.id, claims, steps, secret=secret)
        return act(scene, me, "check", steps, claims, secret=secret)

    def _require_stakes(self, scene: Scene) -> None:
        if scene.me.is_referee:
            require(self.cost, "State the `cost` of failure first.", "malformed")
            return
        why = "The referee must first state what failure costs, by `terms` or a `call`."
        require("cost" in scene.vouched, why, "forbidden")
        is_own = self.scale and "scale" not in scene.vouched
        require(not is_own, "Only a referee says what it can achieve.", "forbidden")

    def rolled(self, scene: Scene, me: Creature, roll: Roll) -> Steps:
        """Steps that end in `Judge`, with the ruleset's modifier on the roll. It may refuse."""
        raise NotImplementedError

    def claims(self) -> dict[str, str]:
        """What a player states by the ruleset's own fields, by field."""
        return {}

    def is_public(self) -> bool:
        return self.visibility == "public"

    def stands_in_for(self, scene: Scene) -> str | None:
        """To log whom the referee rolled for would tell the table of a secret check."""
        return super().stands_in_for(scene) if self.is_public() else None

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        posted = (each for each in scene.game.plans.terms.values() if each["type"] == TAG)
        tasks = named(each["task"] for each in posted if "cost" in each)
        needs = tuple(name for name in cls.example if name != "task")
        for me in scene.controlled():
            label, given = f"{me.name}: try it on a d20", {"who": me.id}
            if scene.me.is_referee:
                yield Offer(label=label, given=given, needs=needs)
            elif tasks:
                needs = tuple(name for name in needs if name != "cost")
                choices, without = {"task": tasks}, ("cost", "scale")
                yield Offer(label=label, given=given, choices=choices, needs=needs, without=without)


@dataclass(frozen=True)
class Fit:
    command: type[Adjudicate]


HOUSE_RULE = HouseRule[Fit](
    name="adjudication",
    summary="Settle a risky deed on a d20 with no target number, by bands of success.",
    lay_on=lambda rules, fit: extended(rules, fit.command),
)
