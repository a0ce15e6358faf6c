"""Nights, hunger, nursing, jobs and research (P8, P92, P104, P105)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import Condition, Creature
from domain.engine.command import Offer, OpenCommand, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.coin import MoveCoin, Price, require_funds
from domain.journey.days import Night, eats
from domain.play.attack import Die, Heal
from domain.play.choosing import claimed
from domain.play.conditions import Afflict
from domain.play.fights import require_free
from domain.play.trials import Roll
from domain.refusal import require
from domain.rulesets.pilgrim.rolls import attribute_check, skill_check
from domain.rulesets.pilgrim.scores import (
    ATTRIBUTES,
    Attribute,
    Settle,
    for_each_own,
    score,
    settle,
)
from domain.step import Step, Steps
from domain.story import RuleApplied
from domain.words import Name

WAGE, FEE = 25, 100
TREATED = Condition("treated today", left=1, unit="day")
WORN_OUT = Condition("worn out by work", note="the referee has yet to take 2 from a score")


def pass_night(tx: Tx, me: Creature, night: Night) -> Steps:
    who, hunger = me.id, me.numbers.get("days_unfed", 0)
    settle(tx, who)
    if not eats(tx, who, night):
        tx.set(who, "days_unfed", hunger + 1, "no food")
        if hunger >= score(me, "constitution"):
            return (Die(who, "starvation"),)
    elif hunger:
        tx.set(who, "days_unfed", 0, "a meal")
    if not night.slept:
        return ()
    if tx.number(who, "castings") < (most := tx.number(who, "max_castings")):
        tx.set(who, "castings", most, "sleep")
    if "prayed" in me.facts:
        tx.record(who, "prayed", None)
    return (Heal(who, "sleep", 1),) if tx.number(who, "hp") < tx.number(who, "max_hp") else ()


class AtLeisure(OpenCommand, frozen=True, kw_only=True):
    who: Name | None = None

    def actor(self, scene: Scene) -> Creature:
        me = scene.ready(self.who)
        require(me.kind != "monster", f"{me.name} is a monster.")
        require_free(scene, [me])
        return me

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return for_each_own(scene, cls.verb)


class Treat(AtLeisure, frozen=True, tag="wounds.treat"):
    """An Average Alchemy check heals 1 hit point, once a day for each patient."""

    verb: ClassVar = "treat"
    argument: ClassVar = "patient"

    patient: Name
    attribute: Attribute = "intelligence"
    background: Annotated[bool, Meta(description="Your background fits")] = False

    def plan(self, scene: Scene) -> Steps:
        me, patient = self.actor(scene), scene.living(self.patient)
        numbers = patient.numbers
        require(patient.kind != "monster", "Only one of the party can be treated.")
        require(numbers["hp"] < numbers["max_hp"], f"{patient.name} is unhurt.")
        require(not patient.condition(TREATED.name), f"{patient.name} has been treated today.")
        roll = Roll(me.id, "check", 6, label=f"treat {patient.name}")
        check = skill_check(me, roll, "Alchemy", self.attribute, "average", self.background)
        healed = (Heal(patient.id, "treatment", 1), Afflict(patient.id, TREATED))
        claims = ["that their background fits"] * self.background
        claims += [f"that {self.attribute.title()} fits"] * (self.attribute != "intelligence")
        return claimed(scene, me.id, claims, (Settle(me.id), replace(check, success=healed)))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return for_each_own(scene, "treat wounds", choices={"patient": picks(scene.party())})


class Job(Step, frozen=True, tag="pilgrim.job"):
    who: str
    jobs: int = 0
    done: int = 0
    failed: int = 0

    def run(self, tx: Tx) -> Steps:
        who = self.who
        if not self.jobs:
            return (replace(self, jobs=tx.roll(who, "the week's jobs", "1d6")),)
        if self.done < self.jobs:
            attribute, then = ATTRIBUTES[self.done], replace(self, done=self.done + 1)
            roll = Roll(who, attribute.title(), 20, label=f"job {then.done}")
            check = attribute_check(tx[who], roll, attribute)
            return (check.leading_to((then,), (replace(then, failed=self.failed + 1),)),)
        wages = WAGE * (self.jobs - self.failed)
        paid: Steps = (MoveCoin(wages, "wages", None, who),) if wages else ()
        return (*paid, Afflict(who, WORN_OUT)) if 2 * self.failed >= self.jobs else paid


class WorkJobs(AtLeisure, frozen=True, tag="jobs.work"):
    """Spend a week of downtime on odd jobs."""

    verb: ClassVar = "jobs"

    def plan(self, scene: Scene) -> Steps:
        me = self.actor(scene)
        return claimed(scene, me.id, ["a week of work"], (Settle(me.id), Job(me.id)))


class Study(Step, frozen=True, tag="pilgrim.study"):
    who: str
    fee: int
    checks: Steps

    def run(self, tx: Tx) -> Steps:
        can_pay = tx.number(self.who, "groats") >= self.fee
        return (MoveCoin(self.fee, "research", self.who), *(self.checks if can_pay else ()))


class Research(AtLeisure, frozen=True, tag="research.make"):
    """Pay to search the archives for a map, or for one-word answers."""

    verb: ClassVar = "research"
    argument: ClassVar = "seeking"
    takes_terms: ClassVar = True
    example: ClassVar = {"seeking": "map"}

    seeking: Literal["map", "answers"]
    fee: Price = FEE
    checks: Annotated[int, Meta(ge=1, le=20)] | None = None
    attribute: Attribute = "wisdom"

    def plan(self, scene: Scene) -> Steps:
        me, for_map = self.actor(scene), self.seeking == "map"
        require_funds(scene, me.id, me.name, self.fee)
        prize = emit(RuleApplied("", f"earns {'a map' if for_map else 'a one-word answer'}", me.id))
        roll = Roll(me.id, self.attribute.title(), 20, label="research")
        check = attribute_check(me, roll, self.attribute).leading_to(prize, ())
        count = self.checks or (1 if for_map else 2)
        claims = [] if scene.vouched else [f"research for {self.fee:,} groats"]
        steps = (Settle(me.id), Study(me.id, self.fee, (check,) * count))
        return claimed(scene, me.id, claims, steps)
