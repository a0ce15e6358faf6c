"""Escaping a hold, repelling the undead, and afflictions that the referee applies unrolled."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec.structs import replace

from domain.aggregates.creature import Attack, Condition
from domain.engine.command import Offer, RefereeCommand, picks
from domain.engine.scene import Scene
from domain.engine.tx import Tx, one_roll
from domain.play.attack import AfterHit, Blow
from domain.play.conditions import Afflict, Cure
from domain.play.deeds import act, due, enemies, opponent
from domain.refusal import require
from domain.rulesets.desperate.checks import Circumstances, circumstances_offer
from domain.rulesets.desperate.folk import works_as
from domain.rulesets.desperate.rolls import RollCheck, shifts_for
from domain.step import Step, Steps
from domain.trait import Hooks
from domain.traits.afflictions import Paralyses, Petrifies, Poisons
from domain.traits.defences import Burn, Repellable, Repelled
from domain.traits.holds import Held, Holds
from domain.words import Name


class Escape(Circumstances, frozen=True, tag="hold.escape"):
    """Try to break free of a hold."""

    verb: ClassVar = "escape"
    argument: ClassVar = "who"

    def plan(self, scene: Scene) -> Steps:
        actor = scene.ready(self.who)
        holds = [each for each in actor.bearing(Held) if not each.inside]
        require(holds, f"{actor.name} is in no hold that can be escaped.")
        innate = ["Fighting Man"] if works_as(actor, "fighting_man") else []
        shifts = shifts_for(self.bonuses(scene, actor, ("check",), innate) + actor.bonuses("check"))
        free = (Cure(actor.id, holds[0].name, "escaped", holds[0].by),)
        roll = RollCheck(actor.id, "escape", shifts, free, against=holds[0].by)
        return act(scene, actor, "escape", (roll,), self.claims(scene, actor))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (circumstances_offer(actor, "escape", ("check",)) for actor in due(scene))


class Recoil(Step, frozen=True, tag="desperate.recoil"):
    who: str
    believer: str

    def run(self, tx: Tx) -> Steps:
        if not tx[self.who].bearing(Repellable):
            return ()
        return (
            Afflict(
                self.who, Condition("repelled", self.believer, traits=(Repelled(self.believer),))
            ),
        )


class Repel(Circumstances, frozen=True, tag="undead.repel"):
    """Hold up a holy symbol, as a true believer. It daunts only what fears one."""

    verb: ClassVar = "repel"
    argument: ClassVar = "target"

    target: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        actor = scene.ready(self.who)
        target = opponent(scene, actor, self.target)
        shifts = shifts_for(self.bonuses(scene, actor, ("check",), ()) + actor.bonuses("check"))
        recoil = (Recoil(target.id, actor.id),)
        roll = RollCheck(actor.id, "check", shifts, recoil, (), target.id, "a holy symbol")
        claims = ["true belief and a holy symbol", *self.claims(scene, actor)]
        return act(scene, actor, "repel", (roll,), claims, target.id)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for actor in (each for each in due(scene) if each.kind != "monster"):
            offer = circumstances_offer(actor, "repel", ("check",), target=enemies(scene, actor))
            yield replace(offer, needs=("target",))


class Inflict(RefereeCommand, frozen=True, tag="affliction.inflict"):
    """Paralyse, petrify, poison, hold or burn someone with no attack roll."""

    verb: ClassVar = "inflict"
    argument: ClassVar = "affliction"

    affliction: Literal["paralysis", "petrification", "poison", "hold", "burning"]
    on: Name
    turns: Name | None = None
    by: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        who = scene.living(self.on).id
        one_roll(self.turns or "0")
        if self.affliction == "burning":
            return (Burn(who),)
        require(self.by or self.affliction != "hold", "Say who holds them, with `by`.", "malformed")
        effects: dict[str, Hooks] = {
            "paralysis": Paralyses(self.turns or Paralyses().turns),
            "petrification": Petrifies(),
            "poison": Poisons(self.turns or Poisons().turns),
            "hold": Holds("held"),
        }
        contact = Attack(self.affliction, "0", ("hazard",), (effects[self.affliction],))
        return (AfterHit(Blow(scene.living(self.by).id if self.by else who, who, contact)),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        anyone = picks(scene.controlled())
        return (
            Offer(choices={"on": anyone, "by": anyone}, only_if={"by": {"affliction": "hold"}}),
        )
