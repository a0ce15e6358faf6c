"""A Pilgrim's patrons and Protection from Evil (P65 to P68, P70)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.engine.claims import claimed
from domain.engine.command import Offer, OpenCommand, RefereeCommand, picks
from domain.engine.context import Context
from domain.engine.parts import TURN
from domain.engine.procedure import emit
from domain.engine.tx import Tx
from domain.mechanics.creatures.conditions import Afflict
from domain.mechanics.creatures.deeds import act, due, require_free
from domain.mechanics.gods import patrons
from domain.mechanics.journey.time import SpendTime
from domain.model.creature import Blow, Condition, Creature
from domain.model.step import Steps
from domain.model.story import RuleApplied
from domain.model.trait import Trait
from domain.rulesets.pilgrim.rolls import saving
from domain.rulesets.pilgrim.scores import AddNumbers, Settle, is_a, level
from domain.text.refusal import require
from domain.text.words import Name, Names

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

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        require(is_a(me, "pilgrim"), "Only a Pilgrim has the ward.")
        owed = ", ".join(me.listing("penance"))
        require(not owed, f"{me.name}'s god withholds the ward until this is done: {owed}")
        others = context.party(self.companions) if self.companions else []
        inside = list(dict.fromkeys(each.id for each in (me, *others)))
        counted = (Settle(me.id), AddNumbers(me.id, (("wards", 1),), "Protection from Evil"))
        if context.options["pilgrim_ward"] == "sigil":
            require_free(context, [me, *others])
            drawn = (
                SpendTime(TURN, spent="drawing a sigil"),
                *(Afflict(w, IN_SIGIL) for w in inside),
            )
            return claimed(context, me.id, [f"a sigil in {self.drawn_in}"], counted + drawn)
        fits = len(inside) <= 2 or level(me) >= WIDE_FROM
        require(fits, f"Below level {WIDE_FROM} the ward covers one clinging companion.")
        aura = Condition("warded", me.id, 6, traits=(Aura(),))
        raised = tuple(Afflict(who, aura) for who in inside)
        return act(context, me, "ward", counted + raised, ["their god's protection"])

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        without = ("drawn_in",) if context.options["pilgrim_ward"] == "aura" else ()
        for me in (each for each in context.controlled() if is_a(each, "pilgrim")):
            yield Offer.by(
                me,
                "raise the ward",
                choices={"companions": picks(context.party())},
                without=without,
            )


class EnterWard(RefereeCommand, frozen=True, tag="ward.enter"):
    """A foe spends its action on a Warding save, to get into or past a ward."""

    verb: ClassVar = "breach"
    argument: ClassVar = "who"
    pick_from: ClassVar = {"who": due}

    who: Name

    def plan(self, context: Context) -> Steps:
        me = context.ready(self.who)
        require(any(each.bearing(Aura) for each in context.party()), "No ward is up.")
        through = emit(RuleApplied("", "pushes through the ward", me.id))
        return act(context, me, "breach", _braving(me.id, through))


class TakePatron(patrons.TakePatron, frozen=True, tag="patron.take"):
    """Take a god for a Pilgrim's patron, or `renounce` one."""

    def vet(self, me: Creature, patrons: tuple[str, ...]) -> None:
        require(is_a(me, "pilgrim"), "Only a Pilgrim has patrons.")
        require(patrons, "A Pilgrim keeps at least one patron.")
