"""`starving`: hunger never kills, but nobody heals without food, and food goes bad."""

from dataclasses import replace

from domain.aggregates.creature import Creature, Item
from domain.engine.house_rule import HouseRule, extended, fit_of
from domain.engine.procedure import emit
from domain.engine.rules import Logistics, Rules
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.starving import food, larder, meals, nights, sickness
from domain.house_rules.starving.fit import Fit
from domain.journey.days import EndDay
from domain.journey.supplies import MILES_PER_DAY, RATION
from domain.play.attack import Heal
from domain.play.conditions import Cure
from domain.step import Steps
from domain.stored import tag_of

_STOCK = (RATION, Item(sickness.HERBS, tags=(sickness.HERBS,), per_slot=3))
_ONLY_DAYS = Logistics(
    lights=(), feet_per_turn=lambda *_: 0, miles_per_day=MILES_PER_DAY, pass_night=nights.pass_night
)


def _lay_on(rules: Rules, fit: Fit) -> Rules:
    def mend(tx: Tx, me: Creature, heal: Heal) -> Steps | None:
        if me.bearing(sickness.Unhealing):
            return emit(nights.too_sick_to_heal(me))
        return rules.mend(tx, me, heal)

    kept = tuple(each for each in rules.commands if tag_of(each) not in fit.replaces)
    known = {item.name for item in rules.gear}
    return extended(
        replace(rules, commands=kept if rules.logistics else (*kept, EndDay)),
        *(meals.Dine, meals.NameFavourite, larder.Forage, larder.Cook, larder.Preserve),
        *(sickness.Remedy, larder.GrantMeat, larder.SetDepth, sickness.Sicken),
        logistics=replace(rules.logistics or _ONLY_DAYS, pass_night=nights.pass_night),
        gear=(*rules.gear, *(item for item in _STOCK if item.name not in known)),
        labels={**rules.labels, meals.FAVOURITE: "favourite food", food.DEPTH: "dungeon depth"},
        mend=mend,
    )


def _switch_on(scene: Scene) -> Steps:
    fit = fit_of(scene.rules, Fit)
    return tuple(step for each in scene.party() for step in fit.forget_hunger(each))


def _switch_off(scene: Scene) -> Steps:
    """Nothing else would ever end these."""
    woken = (Cure(each.id, nights.SLEEPLESS.name, "a change of rules") for each in scene.party())
    return (*woken, larder.Move("surface"))


HOUSE_RULE = HouseRule(
    name="starving",
    summary="Only food and sleep together heal. Meat spoils, and monsters are a risky meal.",
    clashes={
        "logistics": "Each has its own rule for hunger and for a night's healing.",
        "burden_slots": "Each has its own rule for what hunger does and what a night heals.",
    },
    order=10,  # It replaces the night, which other house rules add to.
    lay_on=_lay_on,
    switch_on=_switch_on,
    switch_off=_switch_off,
)
