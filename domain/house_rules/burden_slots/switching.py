"""Turning wounds into injuries, and back. Nobody dies of the change."""

from msgspec.structs import replace

from domain.aggregates.plans import OrdersSet
from domain.burden.encumbrances import (
    COUNTED,
    INJURIES,
    Encumbers,
    Relieve,
    SideEffect,
    burden_of,
    count_of,
    room_for_loads,
)
from domain.burden.loads import Displaced
from domain.burden.settling import DISPLACE, REGAIN
from domain.by_post.unattended import plans_audience
from domain.engine.house_rule import fit_of
from domain.engine.orders import read_orders
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged
from domain.gear.outfitting import refit
from domain.house_rules.burden_slots.fit import Fit
from domain.play.conditions import Cure
from domain.refusal import require
from domain.step import Step, Steps

_WHY = "a change of house rules"


def _reorder(tx: Tx, who: str) -> None:
    """Those who keep standing orders get the usual ones about slots, or lose them."""
    standing, kinds = tx.game.plans.standing.get(who), (DISPLACE, REGAIN)
    if standing and standing.orders:
        usual = read_orders(tx.rules, tx.rules.usual_orders)
        orders = (
            *(each for each in standing.orders if each.kind not in kinds),
            *(each for each in usual if each.kind in kinds),
        )
        tx.emit(OrdersSet(who, replace(standing, orders=orders), audience=plans_audience(tx[who])))


class Shoulder(Step, frozen=True, tag="burden_slots.shoulder"):
    who: str

    def run(self, tx: Tx) -> Steps:
        who = self.who
        refit(tx, tx[who], fit_of(tx.rules, Fit).outfit, _WHY)
        if (lost := tx.number(who, "max_hp") - tx.number(who, "hp")) > 0:
            tx.add(who, "hp", lost, _WHY)
            tx.add(who, INJURIES, min(lost, room_for_loads(tx.rules, tx[who]) - 1), _WHY)
        _reorder(tx, who)
        return (LoadChanged(who),)


class Unburden(Step, frozen=True, tag="burden_slots.unburden"):
    who: str

    def run(self, tx: Tx) -> Steps:
        me = tx[self.who]
        if injuries := count_of(me, INJURIES):
            tx.set(me.id, "hp", max(1, tx.number(me.id, "hp") - injuries), _WHY)
        _reorder(tx, me.id)
        cures = (
            Cure(me.id, each.name, _WHY)
            for each in me.conditions
            if any(isinstance(trait, Encumbers | Displaced | SideEffect) for trait in each.traits)
        )
        return (*(Relieve(me.id, kind, _WHY) for kind in COUNTED), *cures)


def _bearers(scene: Scene) -> list[str]:
    party = [me for me in scene.party() if burden_of(scene.rules).capacity(me) is not None]
    for me in party:
        require(me.standing, f"{me.name} must be back on their feet first.")
        require(room_for_loads(scene.rules, me), f"{me.name} would have no slot to live in.")
    return [me.id for me in party]


def switch_on(scene: Scene) -> Steps:
    return tuple(map(Shoulder, _bearers(scene)))


def switch_off(scene: Scene) -> Steps:
    return tuple(map(Unburden, _bearers(scene)))
