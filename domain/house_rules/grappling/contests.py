"""The struggle for a hold, and what the referee makes of losing one (H-GRAP5 to H-GRAP9)."""

from msgspec.structs import replace

from domain.dice.throw import Modifier
from domain.engine.attempt import Attempt
from domain.engine.procedure import Ask, emit
from domain.engine.tx import Tx
from domain.house_rules.grappling.holds import Floor, Seize, can_be_held, grip, wrestle
from domain.house_rules.grappling.rulings import GRAPPLE, WIZLOCK, GrapplingRulings
from domain.mechanics.combat.attacking import free_blow
from domain.mechanics.combat.blows import Hit, Reach, Strike
from domain.model.choices import Option, Question
from domain.model.step import Step, Steps
from domain.model.story import RuleApplied


def wrestler(who: str, label: str, bonuses: tuple[Modifier, ...]) -> Attempt:
    return Attempt(who=who, label=label, attribute="strength", bonuses=bonuses, tags=(GRAPPLE,))


def against_wizlock(
    who: str, caster: str, bonuses: tuple[Modifier, ...], theirs: tuple[Modifier, ...]
) -> tuple[Attempt, Attempt]:
    return (
        Attempt(who=who, label="break Wizlock", attribute="strength", bonuses=bonuses),
        Attempt(who=caster, label=WIZLOCK, attribute="intelligence", bonuses=theirs),
    )


class Struggle(Step, frozen=True, tag="grappling.struggle"):
    one: Attempt
    other: Attempt
    won: Steps
    lost: Steps = ()

    def run(self, tx: Tx) -> Steps:
        one, other = self.one, self.other
        if not tx[one.who].able:
            return ()  # The mere touch has done for them.
        if GRAPPLE in one.tags:
            if not tx[other.who].able:
                return self.won
            one, other = (
                replace(each, bonuses=each.bonuses + tx[each.who].bonuses(GRAPPLE))
                for each in (one, other)
            )
        return tx.rules.house_rule(GrapplingRulings).struggle(tx, one, other, self.won, self.lost)


class TakeHold(Step, frozen=True, tag="grappling.take_hold"):
    one: Attempt
    other: Attempt
    strangle: bool = False

    def run(self, tx: Tx) -> Steps:
        who, victim = self.one.who, self.other.who
        # A monster's traits are hidden, so a player learns this only by trying.
        if not can_be_held(tx[victim]):
            return emit(RuleApplied("H-GRAP5", "proves impossible to grapple", victim))
        # A blessing cancels any attack, but a shield is no help against a hold.
        won = (Hit(grip(who, victim, self.strangle), past=("shield",)),)
        return (wrestle(who, victim, Struggle(self.one, self.other, won, (Setback(who, victim),))),)


class Setback(Step, frozen=True, tag="grappling.setback"):
    who: str
    foe: str

    def run(self, tx: Tx) -> Steps:
        me, foe = tx[self.who], tx[self.foe]
        thrown = emit(RuleApplied("H-GRAP7", "is thrown off", me.id))
        setbacks: dict[Option, Steps] = {
            Option("thrown", "Thrown off"): thrown,
            Option("prone", "Knocked prone for a round"): (Floor(me.id, "1"),),
            Option("blow", "The foe gets a free blow"): (FreeBlow(foe.id, me.id),),
        }
        if not any(trait.forbids(foe, GRAPPLE, me.id, "") for trait in foe.all_traits):
            setbacks[Option("reversed", "The hold is reversed")] = (
                Reach(grip(foe.id, me.id), (Seize(foe.id, me.id),)),
            )
        prompt = f"{(tx.shown.get(me.id) or me).name} lost the grapple. What is the setback?"
        question = Question("setback", me.id, prompt, tuple(setbacks), {}, foe.id, for_referee=True)
        return (Ask(question, tuple(setbacks.values())),)


class FreeBlow(Step, frozen=True, tag="grappling.free_blow"):
    by: str
    target: str

    def run(self, tx: Tx) -> Steps:
        blow = free_blow(tx.rules, tx[self.by], self.target)
        return (Strike(blow),) if blow else ()
