"""Putting burden slots into a game."""

from dataclasses import replace

from domain.engine.hooks import Hooks
from domain.engine.parts import Asked, Bounds, Carrying, Gauge, OrderRules
from domain.engine.procedure import Fork
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.mechanics.burden.commands import AssignBurden, MakeRoomToLive
from domain.mechanics.burden.encumbrances import (
    COUNTED,
    INJURIES,
    Burden,
    count_of,
    encumbrances,
    mend,
)
from domain.mechanics.burden.loads import usable_powers
from domain.mechanics.burden.settling import BEST, DISPLACE, LEAST, REGAIN, Settle
from domain.mechanics.creatures.health import Harm, Heal, dies_if_felled, reels
from domain.mechanics.gear.items import LoadChanged
from domain.model.creature import Creature
from domain.model.step import Steps

_ORDERS = OrderRules(
    questions={
        DISPLACE: Asked(
            (LEAST,),
            names_things=True,
            topic="what to drop",
            deeds={LEAST: "Drop what I need least"},
            thing_deed="Drop {} first",
        ),
        REGAIN: Asked(
            (BEST,),
            names_things=True,
            topic="what comes back",
            deeds={BEST: "Regain what I lost last"},
            thing_deed="Regain {} first",
        ),
    },
    gists=("drop what I need least",),
    usual=(f"{DISPLACE}: {LEAST}", f"{REGAIN}: {BEST}"),
    wordings={
        "Drop what I need least": f"{DISPLACE}: {LEAST}",
        "Ask me what to drop": f"{DISPLACE}: ask",
        "Ask me what to drop once I have 5 injuries": f"{DISPLACE}: ask if injuries >= 5",
        "Drop coins first": f"{DISPLACE}: coins",
        "Ask me what comes back": f"{REGAIN}: ask",
    },
)


class Slots(Hooks):
    def on_load(self, tx: Tx, me: Creature) -> Steps:
        return (Fork((Settle(me.id),)),)

    def on_return(self, tx: Tx, me: Creature, reason: str) -> Steps:
        return (*(MakeRoomToLive(me.id, kind, reason) for kind in COUNTED), LoadChanged(me.id))


def burdened(rules: Rules, burden: Burden) -> Rules:
    """The same game, with slots in place of hit points for all whom `burden` gives a capacity."""
    usual = rules.health

    def gauge(me: Creature) -> Gauge | None:
        if (capacity := burden.capacity(me)) is None:
            return usual.gauge(me)
        free = capacity - encumbrances(me)
        return Gauge("Unencumbered slots", free, capacity, INJURIES, count_of(me, INJURIES))

    def wound(tx: Tx, me: Creature, harm: Harm) -> Steps | None:
        if burden.capacity(me) is None:
            return usual.wound(tx, me, harm)
        burden.injure(tx, me, harm)
        return () if reels(tx, harm) else settle(tx, me, harm)

    def settle(tx: Tx, me: Creature, harm: Harm) -> Steps:
        if burden.capacity(me) is None:
            return (usual.fall or dies_if_felled)(tx, me, harm)
        return (Fork((Settle(me.id, harm.reason, harm.by),)),)

    def heal(tx: Tx, me: Creature, healing: Heal) -> Steps | None:
        instead = usual.mend(tx, me, healing)
        return mend(tx, me, healing) if instead is None else instead

    carrying = replace(
        rules.gear.carrying or Carrying(burden.capacity),
        capacity=burden.capacity,
        other_load=lambda me: encumbrances(me) + len(usable_powers(burden, me)),
    )
    return replace(
        rules,
        health=replace(
            usual,
            burden=burden,
            gauge=gauge,
            wound=wound,
            fall=settle,
            mend=heal,
            badly_hurt=(f"{INJURIES} >= 4", "at 4 injuries or more"),
        ),
        gear=replace(rules.gear, carrying=carrying),
        sheet=replace(
            rules.sheet,
            labels={**{k: k for k in COUNTED}, **rules.sheet.labels},
            bounds={**dict.fromkeys(COUNTED, Bounds()), **rules.sheet.bounds},
        ),
        orders=rules.orders + _ORDERS,
        hooks=(*rules.hooks, Slots()),
        commands=(*rules.commands, AssignBurden),
    )
