"""Fitting loads to slots after any change, by their owner's choice (W9 to W12, W15)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.engine.procedure import Ask, Fork
from domain.engine.tx import Tx
from domain.mechanics.burden.encumbrances import SideEffect, burden_of, count_of, encumbrances
from domain.mechanics.burden.loads import displaced, loads, without
from domain.mechanics.creatures.conditions import Cure, end
from domain.mechanics.creatures.health import STRUCK, Harm
from domain.mechanics.gear.slots import slots_used
from domain.model.choices import Option, ProcedurePaused, Question
from domain.model.creature import Creature
from domain.model.event import REFEREES
from domain.model.step import Step, Steps
from domain.text.words import counted

DISPLACE, REGAIN, FULL = _KINDS = ("displace", "regain", "full burden")
LEAST, BEST = "least", "best"


def open_choice(tx: Tx, who: str) -> str | None:
    asked = tx.game.choices.open.values()
    return next((c.id for c in asked if c.question.who == who and c.question.kind in _KINDS), None)


def _free_slots(tx: Tx, me: Creature) -> int:
    return (burden_of(tx.rules).capacity(me) or 0) - slots_used(tx.rules, tx.game, me)


class OnceSettled(Step, frozen=True, tag="burden.once_settled"):
    """W10: steps that queue behind any choice that these creatures have yet to make."""

    who: tuple[str, ...]
    steps: Steps

    def run(self, tx: Tx) -> Steps:
        for who in self.who:
            if id := open_choice(tx, who):
                paused = tx.game.choices.paused[id]
                longer = replace(paused, rest=(*paused.rest, Fork((self,))))
                tx.emit(ProcedurePaused(id, longer, audience=REFEREES))
                return ()
        return self.steps


class Settle(Step, frozen=True, tag="burden.settle"):
    who: str
    reason: str = "a full burden"
    by: str | None = None

    def run(self, tx: Tx) -> Steps:
        me, burden = tx[self.who], burden_of(tx.rules)
        capacity = burden.capacity(me)
        if capacity is None or not me.alive or me.condition(STRUCK):
            return ()  # A wound that waits for the round's end settles them then.
        if me.conditions:
            me = _tidied(tx, me)
        pending = open_choice(tx, me.id)
        if encumbrances(me) >= capacity:
            if pending and tx.game.choices.open[pending].question.kind == FULL:
                return ()
            for load in (each for each in loads(tx, me) if each.item):
                load.shed(tx, me.id)
            return burden.when_full(tx, tx[me.id], Harm(me.id, self.reason, by=self.by))
        if pending:
            return ()  # Its answer settles afresh.
        free = _free_slots(tx, me)
        return _displace(tx, me, -free) if free < 0 else _regain(me, free)


def _tidied(tx: Tx, me: Creature) -> Creature:
    """Without the side effects of what is cured, or the gaps left by powers now forgotten."""
    forgotten = {*displaced(me)} - {*burden_of(tx.rules).powers(me)}
    for condition in me.conditions:
        is_cured = any(
            isinstance(trait, SideEffect) and not count_of(me, trait.of)
            for trait in condition.traits
        )
        if is_cured or condition in map(without, forgotten):
            end(tx, me.id, condition, "its cause is gone")
    return tx[me.id]


class Shed(Step, frozen=True, tag="burden.shed"):
    """It looks again, since healing may have made room while the owner thought."""

    who: str
    load: str

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        load = next((each for each in loads(tx, me) if each.name == self.load), None)
        if load and me.alive and _free_slots(tx, me) < 0:
            load.shed(tx, me.id)
        return (Settle(me.id),)


def _asked(
    kind: str, me: Creature, prompt: str, usual: Option, picks: Sequence[tuple[str, str, Steps]]
) -> Steps:
    """The usual answer does what the first pick does. The others go by the name of the load."""
    branches = {usual.name: (usual, picks[0][2])}
    for name, label, steps in picks:
        branches.setdefault(name.casefold(), (Option(name.casefold(), label), steps))
    options, steps_of = zip(*branches.values(), strict=True)
    return (Ask(Question(kind, me.id, prompt, options), steps_of),)


def _displace(tx: Tx, me: Creature, over: int) -> Steps:
    held = loads(tx, me)
    if len(held) == 1:
        return (Shed(me.id, held[0].name),)
    prompt = f"{me.name} must clear {counted(over, 'slot')}. What goes?"
    usual = Option(LEAST, f"{held[0].label()}, as the least needed")
    picks = [(each.name, each.label(), (Shed(me.id, each.name),)) for each in held]
    return _asked(DISPLACE, me, prompt, usual, picks)


def _regain(me: Creature, free: int) -> Steps:
    # What was given up last was wanted most.
    lost = displaced(me)[::-1] if free else []
    cures = [Cure(me.id, without(power).name, "a slot is free") for power in lost]
    if len(lost) <= free:
        return tuple(cures)
    prompt = f"{me.name} has {counted(free, 'slot')} free. What comes back?"
    picks = [
        (power, f"Regain {power}", (cure, Settle(me.id)))
        for power, cure in zip(lost, cures, strict=True)
    ]
    return _asked(REGAIN, me, prompt, Option(BEST, f"Regain {lost[0]}, the last to go"), picks)
