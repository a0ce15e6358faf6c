"""In place of this game's lights, pace and starvation. It keeps its count of slots (H-LOG1)."""

from msgspec.structs import replace

from domain.aggregates.creature import Item
from domain.house_rules.logistics import Fit, Provisions
from domain.journey.hardship import Hardship
from domain.journey.supplies import SUPPLIES, sized
from domain.rulesets.pilgrim.arms import GEAR, worn
from domain.rulesets.pilgrim.creation import CreateCharacter, Hire
from domain.rulesets.pilgrim.downtime import pass_night
from domain.rulesets.pilgrim.scores import slots
from domain.rulesets.pilgrim.throwaways import BringInSpare

_OIL = ("oil", "oil flask")
"""The same flask feeds a lantern or is thrown."""
_USUAL_SIZES = {item.name: (item.slots, item.per_slot) for item in GEAR}


def _repacked(item: Item) -> Item:
    if any(tag in _OIL for tag in item.tags):
        item = replace(item, tags=tuple(dict.fromkeys((*item.tags, *_OIL))))
    return sized(item) if _USUAL_SIZES.get(item.name) == (item.slots, item.per_slot) else item


FIT = Fit(
    penalty=lambda cause, size: (Hardship(cause, size, ("attack", "save", "check", "attribute")),),
    in_heavy_armour=lambda me: worn(me, "plate"),
    gear=tuple({item.name: _repacked(item) for item in (*SUPPLIES, *GEAR)}.values()),
    provisions=Provisions(
        capacity=slots,
        sleep=lambda tx, me, night: pass_night(tx, me, replace(night, provided=True)),
        creators=(CreateCharacter, Hire, BringInSpare),
        outfit=lambda me: replace(me, items=tuple(map(_repacked, me.items))),
    ),
)
