"""Paralysis, petrification, poison, holds and rising from the dead (D49 to D57, D94).

Each is a trait that an attack can carry, and that the referee can apply with no attack.
"""

from collections.abc import Iterable
from typing import ClassVar, Literal

from domain.aggregates.creature import Condition, Creature
from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.scene import Scene
from domain.engine.tx import Tx, one_roll
from domain.play.attack import Blow, Die, Harm
from domain.play.conditions import Afflict, Cure
from domain.play.damage import RollHarm
from domain.play.deeds import act, due
from domain.refusal import require
from domain.rulesets.desperate.checks import Circumstances, circumstances_offer
from domain.rulesets.desperate.folk import works_as
from domain.rulesets.desperate.rolls import RollCheck, shifts_for
from domain.step import Step, Steps
from domain.trait import Trait, Traits
from domain.words import Name

PETRIFIED = Condition("petrified", helpless=True, out=True)


class Paralyse(Step, frozen=True, tag="desperate.paralyse"):
    """D49."""

    who: str
    turns: str

    def run(self, tx: Tx) -> Steps:
        turns = tx.roll(self.who, "paralysis", self.turns)
        old = tx[self.who].condition("paralysed")
        if turns < 1 or (old and (old.left is None or old.left >= turns)):
            return ()
        return (Afflict(self.who, Condition("paralysed", None, turns, "phase", helpless=True)),)


class Countdown(Step, frozen=True, tag="desperate.countdown"):
    """D54."""

    who: str
    name: str
    turns: str
    traits: Traits

    def run(self, tx: Tx) -> Steps:
        turns = tx.roll(self.who, "countdown", self.turns, label=self.name)
        # The turn that it begins in ticks too, but is not one of those rolled.
        left = max(1, turns) + (tx.game.combat.fight_of(self.who) is not None)
        old = tx[self.who].condition(self.name)
        if old and old.left is not None and old.left <= left:
            return ()
        return (Afflict(self.who, Condition(self.name, left=left, traits=self.traits)),)


class Paralyses(Trait, frozen=True, tag="paralyses"):
    turns: Name = "1d6"

    def explain(self) -> str:
        return f"paralyses for {self.turns} turns"

    def on_hit(self, tx: Tx, blow: Blow) -> Steps:
        return (Paralyse(blow.target, self.turns),)


class Petrifies(Trait, frozen=True, tag="petrifies"):
    def explain(self) -> str:
        return "petrifies"

    def on_hit(self, tx: Tx, blow: Blow) -> Steps:
        return (Afflict(blow.target, PETRIFIED),)


class Fatal(Trait, frozen=True, tag="fatal"):
    cause: Name

    def explain(self) -> str:
        return "kills when its time runs out"

    def on_expiry(self, tx: Tx, me: Creature) -> Steps:
        return (Die(me.id, self.cause),)


def poison(who: str, turns: str) -> Steps:
    return (Countdown(who, "poisoned", turns, (Fatal("poison"),)),)


class Poisons(Trait, frozen=True, tag="poisons"):
    turns: Name = "2d6"

    def explain(self) -> str:
        return f"kills by poison in {self.turns} turns, unless treated"

    def on_hit(self, tx: Tx, blow: Blow) -> Steps:
        return poison(blow.target, self.turns)


class Held(Trait, frozen=True, tag="held"):
    """D53: what being in a hold does to its victim."""

    order: ClassVar = 30  # D40: after the slain rise and regeneration.

    name: Name
    by: Name
    escapable: bool = True
    pinned: bool = False

    def explain(self) -> str:
        return "1d6 damage a turn" + ("; can only try to escape" if self.pinned else "")

    def on_round(self, tx: Tx, me: Creature) -> Steps:
        return (RollHarm("1d6", Harm(me.id, self.name, by=self.by)),)

    def forbids(self, me: Creature, deed: str, target: str, weapon: str) -> str | None:
        if self.pinned and deed not in ("escape", "pass"):
            return f"{me.name} is {self.name}, and can only try to escape."
        return f"{me.name} is {self.name}, and cannot flee." if deed == "flee" else None


def hold(who: str, held: Held) -> Steps:
    return (Afflict(who, Condition(held.name, held.by, traits=(held,))),)


class Escape(Circumstances, frozen=True, tag="hold.escape"):
    """Try to break free of a hold."""

    verb: ClassVar = "escape"
    argument: ClassVar = "who"

    def plan(self, scene: Scene) -> Steps:
        actor = scene.ready(self.who)
        holds = [each for each in actor.bearing(Held) if each.escapable]
        require(holds, f"{actor.name} is in no hold that can be escaped.")
        innate = ["Fighting Man"] if works_as(actor, "fighting_man") else []
        shifts = shifts_for(self.bonuses(scene, actor, ("check",), innate) + actor.bonuses("check"))
        free = (Cure(actor.id, holds[0].name, "escaped", holds[0].by),)
        roll = RollCheck(actor.id, "escape", shifts, free, against=holds[0].by)
        return act(scene, actor, "escape", (roll,), self.claims(actor))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (circumstances_offer(actor, "escape", ("check",)) for actor in due(scene))


class Inflict(RefereeCommand, frozen=True, tag="affliction.inflict"):
    """Paralyse, petrify, poison or hold someone with no attack roll."""

    verb: ClassVar = "inflict"
    argument: ClassVar = "affliction"

    affliction: Literal["paralysis", "petrification", "poison", "hold"]
    on: Name
    turns: Name | None = None
    by: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        who = scene.living(self.on).id
        if self.turns:
            one_roll(self.turns)
        match self.affliction:
            case "paralysis":
                return (Paralyse(who, self.turns or Paralyses().turns),)
            case "petrification":
                return (Afflict(who, PETRIFIED),)
            case "poison":
                return poison(who, self.turns or Poisons().turns)
            case "hold":
                require(self.by, "Say who holds them, with `by`.", "malformed")
                return hold(who, Held("held", scene.living(str(self.by)).id))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        anyone = picks(scene.controlled())
        return (
            Offer(choices={"on": anyone, "by": anyone}, only_if={"by": {"affliction": "hold"}}),
        )
