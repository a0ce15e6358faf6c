"""The one attack procedure: strike, hit, harm, death. Rulesets supply the rolls."""

from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from domain.aggregates.choices import Option, Question
from domain.aggregates.creature import Attack, Condition, ConditionGained, Creature, StatusChanged
from domain.dice.throw import Modifier
from domain.engine.procedure import Ask, run
from domain.engine.tx import Tx
from domain.event import REFEREES
from domain.play.conditions import end, release
from domain.step import Step, Steps
from domain.stored import tag_of
from domain.trait import Hooks, Trait

TAKE = Option("take", "Take the hit")
STRUCK = "struck this round"


class Blow(Struct, frozen=True, omit_defaults=True):
    by: str
    target: str
    attack: Attack
    bonuses: tuple[Modifier, ...] = ()
    """To hit, as settled when the blow was declared. Positive favours the attacker."""
    others: tuple[str, ...] = ()
    """Whoever else it catches if it lands."""


class Strike(Step, frozen=True, tag="strike"):
    blow: Blow

    def run(self, tx: Tx) -> Steps:
        blow, target = self.blow, tx[self.blow.target]
        if not target.alive:
            return ()
        steps = tx.rules.to_hit(tx, blow)
        for trait in target.hooks:
            steps = trait.bars(tx, blow, steps)
        return steps


class Hit(Step, frozen=True, tag="hit"):
    blow: Blow
    unparried: bool = False

    def run(self, tx: Tx) -> Steps:
        blow = self.blow
        if blow.others:
            exposed = (
                who
                for who in blow.others
                if not any(trait.shelters(tx[who], blow.by) for trait in tx[who].hooks)
            )
            targets = (blow.target, *exposed)
            return tuple(Hit(replace(blow, target=each, others=())) for each in targets)
        target = tx[blow.target]
        if not target.alive:
            return ()
        if not self.unparried and (parries := _parries(target)):
            prompt = f"{target.name} is hit, and no damage is rolled yet."
            facts = {"critical": int("critical" in blow.attack.tags)}
            question = Question("hit", target.id, prompt, (TAKE, *parries), facts)
            parried = ((Parry(blow, option.name),) for option in parries)
            return (Ask(question, ((Hit(blow, unparried=True),), *parried)),)
        damage = tx.rules.damage(tx, blow) if blow.attack.damage != "0" else ()
        return (*damage, AfterHit(blow))


def _parries(target: Creature) -> dict[Option, Steps]:
    return dict(filter(None, (trait.parry(target) for trait in target.hooks)))


class Parry(Step, frozen=True, tag="parry_hit"):
    """Several hits can wait on one shield, and it stops only the first."""

    blow: Blow
    option: str

    def run(self, tx: Tx) -> Steps:
        for option, cost in _parries(tx[self.blow.target]).items():
            if option.name == self.option:
                return cost
        return (Hit(self.blow, unparried=True),)


class AfterHit(Step, frozen=True, tag="after_hit"):
    blow: Blow

    def run(self, tx: Tx) -> Steps:
        blow, target = self.blow, tx[self.blow.target]
        if "hazard" in blow.attack.tags:
            effects, defences = blow.attack.effects, tuple[Hooks, ...]()
        else:
            effects, defences = blow.attack.effects + tx[blow.by].traits, target.hooks
        return (
            *(step for effect in effects if target.alive for step in effect.on_hit(tx, blow)),
            *(step for trait in defences for step in trait.on_struck(tx, blow)),
        )


class Harm(Step, frozen=True, tag="harm"):
    who: str
    reason: str
    amount: int = 0
    tags: tuple[str, ...] = ()
    by: str | None = None

    def run(self, tx: Tx) -> Steps:
        victim, harm = tx[self.who], self
        if not victim.alive:
            return ()
        # What softened the blow rides in the one change, so it is as hidden as the hit points.
        softened: tuple[Modifier, ...] = ()
        for trait in sorted(victim.hooks, key=attrgetter("order")):
            if (amount := trait.soften(tx, harm)) != harm.amount:
                softened += (Modifier(tag_of(trait), amount - harm.amount),)
                harm = replace(harm, amount=amount)
        if harm.amount < 0:
            harm = replace(harm, amount=0)
        instead = tx.rules.wound(tx, victim, harm)
        if instead is None:
            hp = victim.numbers.get("hp", 0) - harm.amount
            tx.set(
                harm.who, "hp", hp if tx.rules.hp_below_zero else max(0, hp), harm.reason, softened
            )
        victim = tx[harm.who]
        for trait in victim.hooks:
            run(tx, trait.on_harm(tx, victim, harm))
        if instead is not None or not tx[harm.who].alive:
            return instead or ()
        fight = tx.game.combat.fight_of(harm.who)
        if fight and len(fight.acting) > 1:
            reeling = Condition(STRUCK, left=1, traits=(Reckoning(harm),))
            tx.emit(ConditionGained(harm.who, reeling, audience=REFEREES))
            return ()
        return tx.rules.fall(tx, tx[harm.who], harm)


class Reckoning(Trait, frozen=True, tag="reckoning"):
    """When both sides act at once, nobody falls until both have."""

    harm: Harm

    def explain(self) -> str:
        return "settled at the round's end"

    def on_expiry(self, tx: Tx, me: Creature) -> Steps:
        return tx.rules.fall(tx, me, self.harm) if me.alive else ()


def reckon(tx: Tx, who: str) -> None:
    """For someone whose simultaneous round is cut short, by flight or by the fight's end."""
    if struck := tx[who].condition(STRUCK):
        end(tx, who, struck, "the round was cut short")
        for trait in struck.traits:
            run(tx, trait.on_expiry(tx, tx[who]))


class RollHarm(Step, frozen=True, tag="roll_harm"):
    """Damage that no one rolls to hit for."""

    dice: str
    harm: Harm

    def run(self, tx: Tx) -> Steps:
        harm = self.harm
        if not tx[harm.who].alive:
            return ()
        amount = tx.roll(harm.who, "damage taken", self.dice, label=harm.reason)
        return (replace(harm, amount=amount),)


class Heal(Step, frozen=True, tag="heal"):
    who: str
    reason: str
    amount: int = 0

    def run(self, tx: Tx) -> Steps:
        patient = tx[self.who]
        if not patient.alive:
            return ()
        if (instead := tx.rules.mend(tx, patient, self)) is not None:
            return instead
        hp, most = patient.numbers.get("hp", 0), patient.numbers.get("max_hp", 0)
        tx.set(self.who, "hp", max(hp, min(most, hp + self.amount)), self.reason)
        return tuple(step for trait in patient.hooks for step in trait.on_healed(tx, tx[self.who]))


class Die(Step, frozen=True, tag="die"):
    who: str
    reason: str
    by: str | None = None

    def run(self, tx: Tx) -> Steps:
        if not tx[self.who].alive:
            return ()
        tx.emit(StatusChanged(self.who, "dead", self.reason))
        release(tx, self.who, "death")
        killer = tx.game.get(self.by) if self.by else None
        if killer is None:
            return ()
        return tuple(s for trait in killer.hooks for s in trait.on_kill(tx, killer, tx[self.who]))
