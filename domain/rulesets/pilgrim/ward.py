"""A Pilgrim's patrons and Protection from Evil (P65 to P68, P70)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.aggregates.creature import Condition, Creature
from domain.engine.command import Offer, OpenCommand, RefereeCommand, picks
from domain.engine.procedure import emit
from domain.engine.rules import TURN
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.journey import exploring
from domain.play import gods
from domain.play.attack import Blow
from domain.play.chapters import PassTime
from domain.play.choosing import claimed
from domain.play.conditions import Afflict, Cure
from domain.play.deeds import act, due
from domain.play.fights import require_free
from domain.refusal import require
from domain.rulesets.pilgrim.rolls import saving
from domain.rulesets.pilgrim.scores import AddNumbers, Settle, is_a, level
from domain.step import Steps
from domain.story import RuleApplied
from domain.trait import Trait
from domain.words import Name, Names

WIDE_FROM = 4


def _braving(who: str, then: Steps) -> Steps:
    held = emit(RuleApplied("", "is held off by the ward", who))
    return (saving(who, "warding", "the ward", then, held),)


class Aura(Trait, frozen=True, tag="aura"):
    def explain(self) -> str:
        return "a foe needs a Warding save to come in or strike in melee"

    def bars(self, tx: Tx, blow: Blow, then: Steps) -> Steps:
        return then if "missile" in blow.attack.tags else _braving(blow.by, then)


class Sigil(Trait, frozen=True, tag="sigil"):
    def explain(self) -> str:
        return "nothing hostile can reach them while they stay"

    def shelters(self, me: Creature, attacker: str) -> str | None:
        return f"{me.name} is within a sigil, which bars all hostile things."


IN_SIGIL = Condition("within a sigil", left=60, unit="minute", traits=(Sigil(),))


class RaiseWard(OpenCommand, frozen=True, tag="ward.raise"):
    """Call on a patron for Protection from Evil."""

    verb: ClassVar = "ward"
    argument: ClassVar = "companions"

    companions: Annotated[Names, Meta(description="Who else is inside it")] = ()
    drawn_in: Literal["chalk", "salt", "silver dust"] = "chalk"
    who: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        require(is_a(me, "pilgrim"), "Only a Pilgrim has the ward.")
        owed = ", ".join(me.listing("penance"))
        require(not owed, f"{me.name}'s god withholds the ward until this is done: {owed}")
        others = scene.party(self.companions) if self.companions else []
        inside = list(dict.fromkeys(each.id for each in (me, *others)))
        counted = (Settle(me.id), AddNumbers(me.id, (("wards", 1),), "Protection from Evil"))
        if scene.options["pilgrim_ward"] == "sigil":
            require_free(scene, [me, *others])
            drawn = (
                PassTime(TURN, spent="drawing a sigil"),
                *(Afflict(w, IN_SIGIL) for w in inside),
            )
            return claimed(scene, me.id, [f"a sigil in {self.drawn_in}"], counted + drawn)
        fits = len(inside) <= 2 or level(me) >= WIDE_FROM
        require(fits, f"Below level {WIDE_FROM} the ward covers one clinging companion.")
        aura = Condition("warded", me.id, 6, traits=(Aura(),))
        raised = tuple(Afflict(who, aura) for who in inside)
        return act(scene, me, "ward", counted + raised, ["their god's protection"])

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        without = ("drawn_in",) * (scene.options["pilgrim_ward"] == "aura")
        for me in (each for each in scene.controlled() if is_a(each, "pilgrim")):
            yield Offer(
                label=f"{me.name}: raise the ward",
                given={"who": me.id},
                choices={"companions": picks(scene.party())},
                without=without,
            )


class EnterWard(RefereeCommand, frozen=True, tag="ward.enter"):
    """A foe spends its action on a Warding save, to get into or past a ward."""

    verb: ClassVar = "breach"
    argument: ClassVar = "who"

    who: Name

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        require(any(each.bearing(Aura) for each in scene.party()), "No ward is up.")
        through = emit(RuleApplied("", "pushes through the ward", me.id))
        return act(scene, me, "breach", _braving(me.id, through))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(due(scene))}),)


class Explore(exploring.Explore, frozen=True, tag="turns.spend"):
    """Spend exploration turns of ten minutes. Lights burn, and moving leaves a sigil behind."""

    def plan(self, scene: Scene) -> Steps:
        leaving = scene.party() if self.spent == "moving" else []
        return (*(Cure(c.id, IN_SIGIL.name, "left behind") for c in leaving), *super().plan(scene))


class TakePatron(gods.TakePatron, frozen=True, tag="patron.take"):
    """Take a god for a Pilgrim's patron, or `renounce` one."""

    def vet(self, me: Creature, patrons: tuple[str, ...]) -> None:
        require(is_a(me, "pilgrim"), "Only a Pilgrim has patrons.")
        require(patrons, "A Pilgrim keeps at least one patron.")
