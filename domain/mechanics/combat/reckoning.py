"""Settling what was put off while both sides acted at once."""

from collections.abc import Iterable

from domain.engine.procedure import respond
from domain.engine.tx import Tx
from domain.mechanics.creatures.conditions import end
from domain.mechanics.creatures.health import Reckoning
from domain.mechanics.creatures.postponing import FALLING, Postponed
from domain.model.creature import Creature


def reckon(tx: Tx, creatures: Iterable[Creature]) -> None:
    due = [
        (trait.stage if isinstance(trait, Postponed) else FALLING, me.id, condition, trait)
        for me in creatures
        for condition in me.conditions
        for trait in condition.traits
        if isinstance(trait, Postponed | Reckoning)
    ]
    for _, who, condition, trait in sorted(due, key=lambda each: each[0]):
        if (me := tx.game.get(who)) and condition in me.conditions:
            end(tx, who, condition, "the round is over")
            respond(tx, who, trait.on_expiry)
