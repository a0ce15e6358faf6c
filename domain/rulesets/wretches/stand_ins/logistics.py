"""Light, turns, rest and travel. Slots and hunger stay this game's own (H-LOG3)."""

from domain.aggregates.creature import Item
from domain.house_rules.logistics import Fit
from domain.journey.hardship import Hardship
from domain.rulesets.wretches.kit import GEAR

FIT = Fit(
    penalty=lambda cause, size: (Hardship(cause, size, ("save", "attack", "defence", "contest")),),
    gear=(*GEAR, *(Item(name, tags=(name,)) for name in ("candle", "oil flask", "lantern"))),
)
