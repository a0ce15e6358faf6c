"""Bringing a sheet's kit into line with a house rule, for newcomers and veterans alike."""

from collections.abc import Callable, Iterable

from domain.aggregates.creature import Creature, ItemGained, ItemLost
from domain.engine.amending import Amendments, rewritten
from domain.engine.command import Command
from domain.engine.tx import Tx

Outfit = Callable[[Creature], Creature]
"""It may change items and numbers. A second go changes nothing."""


def outfitting(creators: Iterable[type[Command]], outfit: Outfit) -> Amendments:
    return dict.fromkeys(creators, lambda _, scene, steps: rewritten(steps, Creature, outfit))


def refit(tx: Tx, me: Creature, outfit: Outfit, reason: str) -> None:
    after = outfit(me)
    for item in (each for each in me.items if each not in after.items):
        tx.emit(ItemLost(me.id, item, reason))
    for item in (each for each in after.items if each not in me.items):
        tx.emit(ItemGained(me.id, item, reason))
    for name, value in after.numbers.items():
        if me.numbers.get(name) != value:
            tx.set(me.id, name, value, reason)
