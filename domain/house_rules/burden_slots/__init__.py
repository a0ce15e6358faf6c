"""Slots in place of hit points, for characters and their followers (H-BURD1 to H-BURD7).

Their hit points stay full and unused, which is what stops a ruleset's own natural healing.
"""

import re
from dataclasses import replace

from domain.aggregates.creature import Condition, ConditionGained, Creature, Item
from domain.burden.encumbrances import INJURIES, encumber, mend, room_for_loads
from domain.burden.rest import HERBS
from domain.burden.rules import burdened
from domain.burden.settling import OnceSettled, Settle, open_choice
from domain.engine.amending import amended
from domain.engine.house_rule import HouseRule
from domain.engine.procedure import Fork
from domain.engine.rules import Logistics, Rules
from domain.engine.tx import Tx
from domain.event import REFEREES
from domain.gear.items import LoadChanged
from domain.gear.outfitting import outfitting
from domain.house_rules.burden_slots.fit import Fit
from domain.house_rules.burden_slots.nights import RESTED, Sleep
from domain.house_rules.burden_slots.switching import switch_off, switch_on
from domain.journey.days import Night
from domain.journey.supplies import sized
from domain.play.attack import STRUCK, Blow, Harm, Heal, Reckoning
from domain.step import Step, Steps

_HERBS = Item(HERBS, tags=(HERBS,), per_slot=3)
_LOW_ON_HP, _BADLY_HURT = re.compile(r"\bhp <= \d+"), f"{INJURIES} >= 4"


class Aim(Step, frozen=True, tag="burden_slots.aim"):
    blow: Blow

    def run(self, tx: Tx) -> Steps:
        blow = self.blow
        return tx.rules.to_hit(tx, blow) if tx[blow.by].able and tx[blow.target].alive else ()


class SettleAll(Step, frozen=True, tag="burden_slots.settle_all"):
    def run(self, tx: Tx) -> Steps:
        return tuple(map(LoadChanged, tx.game.party.characters))


def _with_rest(own: Logistics) -> Logistics:
    def pass_night(tx: Tx, me: Creature, night: Night) -> Steps:
        rests = night.slept and not me.condition(RESTED.name)
        sleep = OnceSettled((me.id,), (Sleep(me.id, night.bed, night.tended),))
        return own.pass_night(tx, me, night) + (sleep,) * rests

    return replace(own, pass_night=pass_night)


def _lay_on(game: Rules, fit: Fit) -> Rules:
    rules = fit.prepare(game)

    def wound(tx: Tx, me: Creature, harm: Harm) -> Steps | None:
        if fit.burden.capacity(me) is None:
            return rules.wound(tx, me, harm)
        if not fit.afflicts(tx, me, harm):
            encumber(tx, me, INJURIES, harm.amount, harm.reason)
        fight = tx.game.combat.fight_of(me.id)
        if fight and len(fight.acting) > 1 and not room_for_loads(tx.rules, tx[me.id]):
            reeling = Condition(STRUCK, left=1, traits=(Reckoning(harm),))
            tx.emit(ConditionGained(me.id, reeling, audience=REFEREES))
            return ()
        return fall(tx, me, harm)

    def fall(tx: Tx, me: Creature, harm: Harm) -> Steps:
        if fit.burden.capacity(me) is None:
            return rules.fall(tx, me, harm)
        return (Fork((Settle(me.id, harm.reason, harm.by),)),)

    def heal(tx: Tx, me: Creature, healing: Heal) -> Steps | None:
        instead = rules.mend(tx, me, healing)
        return mend(tx, me, healing) if instead is None else instead

    def to_hit(tx: Tx, blow: Blow) -> Steps:
        both = (blow.target, blow.by)
        if any(open_choice(tx, who) for who in both):
            return (OnceSettled(both, (Aim(blow),)),)
        return rules.to_hit(tx, blow)

    # H-LOG6: where sizes and stacking are counted, every item is a load.
    shares_slots = rules.carrying and rules.carrying.mixes
    burden = replace(fit.burden, is_load=lambda _: True) if shares_slots else fit.burden
    slotted = burdened(rules, burden)
    laid = replace(
        slotted,
        wound=wound,
        fall=fall,
        mend=heal,
        to_hit=to_hit,
        after_load_change=lambda tx, me: (
            rules.after_load_change(tx, me) + slotted.after_load_change(tx, me)
        ),
        logistics=rules.logistics and _with_rest(rules.logistics),
        gear=(*rules.gear, sized(_HERBS) if shares_slots else _HERBS),
        usual_orders=tuple(_LOW_ON_HP.sub(_BADLY_HURT, each) for each in slotted.usual_orders),
        order_wordings={
            said: order
            for said, order in slotted.order_wordings.items()
            if not _LOW_ON_HP.search(order)
        },
    )
    settling = dict.fromkeys(
        (*fit.creators, *fit.unsettling), lambda _, scene, steps: (*steps, SettleAll())
    )
    laid = amended(amended(laid, outfitting(fit.creators, fit.outfit)), fit.amendments)
    return amended(laid, settling)


HOUSE_RULE = HouseRule(
    name="burden_slots",
    summary="Wounds and gear share one row of slots, in place of hit points.",
    clashes={
        "rough_encumbrance": "Both say how much can be carried.",
        "starving": "It wears away hit points, which burden slots do without.",
    },
    # Last, so that its capacity holds and a waiting attack goes through every other rule once.
    order=95,
    lay_on=_lay_on,
    switch_on=switch_on,
    switch_off=switch_off,
)
