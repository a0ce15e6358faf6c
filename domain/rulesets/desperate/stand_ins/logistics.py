"""Twelve slots, and every penalty as the one adverse shift (H-LOG2)."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.house_rules.logistics import Fit, Provisions
from domain.journey.hardship import Hardship
from domain.journey.supplies import SUPPLIES, sized
from domain.rulesets.desperate.rest import Recover
from domain.rulesets.desperate.stand_ins.kit import ARMS, CREATORS, by_the_slot, missing_arms
from domain.rulesets.desperate.treasure import Purchase


def _capacity(me: Creature) -> int | None:
    return None if me.kind == "monster" else 12 + 2 * (me.facts.get("race") == "dwarf")


FIT = Fit(
    penalty=lambda cause, _: (Hardship(f"adverse: {cause}", 1, ("attack", "check", "casting")),),
    gear=(*SUPPLIES, *map(sized, ARMS)),
    provisions=Provisions(
        capacity=_capacity,
        sleep=lambda tx, me, night: (Recover(me.id, int(night.slept)),),
        creators=CREATORS,
        outfit=lambda me: replace(me, items=(*me.items, *map(sized, missing_arms(me)))),
    ),
    amendments={Purchase: by_the_slot},
)
