"""Where this game takes a house rule in a way of its own."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.dice.throw import Modifier
from domain.engine.attempt import Attempt
from domain.engine.command import Command
from domain.engine.context import Context
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules import (
    adjudication,
    burden_slots,
    chases,
    firearms,
    grappling,
    rough_encumbrance,
    small_gods,
    starving,
)
from domain.house_rules.adjudication import TAG, Judge
from domain.house_rules.firearms.armour import in_bands
from domain.house_rules.rough_encumbrance.tiers import Agility, Effort, exerted
from domain.mechanics.burden.encumbrances import INJURIES, Burden, Relieve
from domain.mechanics.burden.full import Survive
from domain.mechanics.checks.attempts import tried
from domain.mechanics.checks.check import Claims
from domain.mechanics.checks.rolls import Roll, counting
from domain.mechanics.checks.trials import Trial
from domain.mechanics.creatures.characters import NewCharacter
from domain.mechanics.creatures.conditions import Afflict, Cure
from domain.mechanics.creatures.health import Harm, dies
from domain.mechanics.gods.patrons import gods
from domain.mechanics.journey.days import EndDay
from domain.mechanics.journey.hunger import STAGES
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.rulesets.murdersoup.death import KNOCKED_OUT, Senseless, death_save
from domain.rulesets.murdersoup.kit import HardToHit, capacity
from domain.rulesets.murdersoup.saves import MakeSave
from domain.text.refusal import require


def _helped_by(me: Creature, *traits: str) -> tuple[Modifier, ...]:
    return counting(*((each, 1) for each in me.listing("trait") if each in traits))


class Adjudicate(adjudication.Adjudicate, frozen=True, tag=TAG):
    """Try something on a d20, with no target number."""

    claimable: ClassVar = ("trait",)

    trait: Annotated[bool, Meta(description="Your trait fits the task")] = False

    def judged(self, context: Context, me: Creature, attempt: Attempt) -> Steps:
        roll = Roll.of(attempt, "check", 20)
        if self.trait:
            require(me.listing("trait"), f"{me.name} has no trait to be helped by.")
            roll = roll.helped(Modifier(me.listing("trait")[0], 1))
        return (Judge(roll.borne_by(me, "save")),)

    def claims(self, context: Context, me: Creature) -> Claims:
        return {"trait": "that their trait fits" if self.trait else None} | super().claims(
            context, me
        )


class Adjudication(adjudication.Adjudication):
    """H-ADJ3: the modifier is 1 for a fitting trait, less fatigue and hunger."""

    commands = (Adjudicate,)


class CheatDeath(Step, frozen=True, tag="murdersoup.cheat_death"):
    who: str

    def run(self, tx: Tx) -> Steps:
        who, is_down = self.who, tx[self.who].bearing(Senseless)
        steps = (Relieve(who, INJURIES, "survival", 1), Survive(who))
        if is_down:
            return steps
        tx.add(who, "slots", 1, "cheated death")
        return (Afflict(who, KNOCKED_OUT), *steps)


def _when_full(tx: Tx, me: Creature, harm: Harm) -> Steps:
    death = dies(tx, me, harm)
    return death_save(tx, me, (CheatDeath(me.id),), death) if me.kind == "character" else death


class BurdenSlots(burden_slots.BurdenSlots):
    """H-BURD3: the game's own slots, and the death save when they are full."""

    commands = (EndDay,)  # It offers the beds and herbs that this game's own leaves out.

    def burden(self, rules: Rules) -> Burden:
        return Burden(capacity=capacity, when_full=_when_full)


class Chases(chases.Chases):
    def speed(self, me: Creature) -> tuple[Modifier, ...]:
        """H-CHASE3."""
        is_fast = any("fast" in each.why for each in me.bearing(HardToHit))
        return _helped_by(me, "Quick") or counting(("extremely fast", is_fast))


class Firearms(firearms.Firearms):
    def banded(self, trial: Trial) -> Trial:
        """H-GUN3."""
        return in_bands(trial, 7, 9)


class Grappling(grappling.Grappling):
    def skill(self, me: Creature, attempt: Attempt) -> tuple[Modifier, ...]:
        """H-GRAP3."""
        return _helped_by(
            me, *(["Strong"] if attempt.attribute == "strength" else ["Clever", "Wise"])
        )


class LadenSave(MakeSave, frozen=True, tag="check.roll"):
    """Make a saving throw: 2d6, to meet the target."""

    agility: Agility = False
    effort: Effort = None

    def attempt(self, context: Context, me: Creature) -> Attempt:
        return exerted(me, super().attempt(context, me), self.effort, self.agility)


class RoughEncumbrance(rough_encumbrance.RoughEncumbrance):
    """H-ENC3."""

    commands = (LadenSave, *rough_encumbrance.RoughEncumbrance.commands)


class Devote(Step, frozen=True, tag="murdersoup.devote"):
    """Every Cultist with no patron rolls for one of the living gods."""

    except_for: tuple[str, ...] = ()

    def run(self, tx: Tx) -> Steps:
        living = [god.name for god in gods(tx.game.library) if god.presence != "dead"]
        for me in tx.game.party.characters.values():
            is_godless = me.facts.get("trade") == "Cultist" and not me.listing("patrons")
            if is_godless and living and me.id not in self.except_for:
                patron = tx.pick(me.id, "patron", living) if len(living) > 1 else living[0]
                tx.record(me.id, "patrons", (patron,))
        return ()


class SmallGods(small_gods.SmallGods):
    """H-GOD3: a Cultist starts with a patron."""

    def after_plan(self, context: Context, command: Command) -> Steps:
        is_new = isinstance(command, NewCharacter)
        return (Devote(tuple(context.game.party.characters)),) if is_new else ()

    def switch_on(self, context: Context) -> Steps:
        return (*super().switch_on(context), Devote())


class Starving(starving.Starving):
    """H-FOOD3."""

    def stomach(self, tx: Tx, attempt: Attempt, success: Steps, failure: Steps) -> Steps:
        return tried(tx, attempt.helped(*_helped_by(tx[attempt.who], "Tough")), success, failure)

    def physic(self, tx: Tx, attempt: Attempt, success: Steps, failure: Steps) -> Steps:
        return tried(tx, attempt.helped(*_helped_by(tx[attempt.who], "Wise")), success, failure)

    def forget_hunger(self, me: Creature) -> Steps:
        return tuple(Cure(me.id, stage, "a change of rules") for stage in STAGES)


RULINGS = (
    *(Adjudication, BurdenSlots, Chases, Firearms, Grappling),
    *(RoughEncumbrance, SmallGods, Starving),
)
