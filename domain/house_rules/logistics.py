"""Light, exploration turns, slots, travel and hunger, for games without them (H-LOG1 to H-LOG6)."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from domain.aggregates.creature import Creature, Item
from domain.engine.amending import Amendments, amended
from domain.engine.command import Command
from domain.engine.house_rule import HouseRule, extended, fit_of
from domain.engine.rules import Carrying, Logistics, Rules
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged, ResizeItem
from domain.gear.outfitting import Outfit, outfitting, refit
from domain.journey import supplies
from domain.journey.commands import JOURNEY_COMMANDS
from domain.journey.days import Night
from domain.journey.exploring import FATIGUED
from domain.journey.hunger import STAGES, FindWater, sup
from domain.play.conditions import Cure
from domain.step import Step, Steps
from domain.trait import Traits

_WHY = "a change of house rules"


@dataclass(frozen=True, kw_only=True)
class Provisions:
    """For a game that takes the slots and the hunger too."""

    capacity: Callable[[Creature], int | None]
    sleep: Callable[[Tx, Creature, Night], Steps]
    """The game's own night, but for the meal."""
    creators: tuple[type[Command], ...]
    outfit: Outfit


@dataclass(frozen=True, kw_only=True)
class Fit:
    penalty: Callable[[str, int], Traits]
    """Given its cause and its size."""
    in_heavy_armour: Callable[[Creature], object] = supplies.in_heavy_armour
    gear: tuple[Item, ...]
    """The whole catalogue."""
    provisions: Provisions | None = None
    amendments: Amendments = field(default_factory=dict)


def _lay_on(rules: Rules, fit: Fit) -> Rules:
    own, provisions = rules.logistics, fit.provisions

    def pass_night(tx: Tx, me: Creature, night: Night) -> Steps:
        if provisions:
            return sup(tx, me, night, fit.penalty) + provisions.sleep(tx, me, night)
        assert own
        return own.pass_night(tx, me, night)

    logistics = Logistics(
        lights=supplies.LIGHTS,
        feet_per_turn=supplies.marching_rate(fit.in_heavy_armour),
        miles_per_day=supplies.MILES_PER_DAY,
        tires_after=supplies.TURNS_BEFORE_REST,
        fatigue=fit.penalty(FATIGUED, 1),
        pass_night=pass_night,
    )
    if own:
        logistics = replace(
            logistics, counts_light=own.counts_light, encounters_every=own.encounters_every
        )
    rules = extended(rules, *(() if own else JOURNEY_COMMANDS), logistics=logistics, gear=fit.gear)
    if provisions:
        carrying = replace(rules.carrying or Carrying(provisions.capacity), mixes=True)
        rules = extended(rules, FindWater, ResizeItem, carrying=carrying)
        rules = amended(rules, outfitting(provisions.creators, provisions.outfit))
    return amended(rules, fit.amendments)


class Repack(Step, frozen=True, tag="logistics.repack"):
    who: str

    def run(self, tx: Tx) -> Steps:
        if provisions := fit_of(tx.rules, Fit).provisions:
            refit(tx, tx[self.who], provisions.outfit, "repacked")
        return (LoadChanged(self.who),)


def _switch_off(scene: Scene) -> Steps:
    return tuple(Cure(me.id, name, _WHY) for me in scene.party() for name in (FATIGUED, *STAGES))


HOUSE_RULE = HouseRule(
    name="logistics",
    summary="Lights burn, legs tire, packs fill, and every day wants food and water.",
    clashes={
        "rough_encumbrance": "Both say how much can be carried.",
        "starving": "Both say what hunger does.",
    },
    order=20,
    lay_on=_lay_on,
    switch_on=lambda scene: tuple(Repack(me.id) for me in scene.party()),
    switch_off=_switch_off,
)
