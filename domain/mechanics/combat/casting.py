"""What a defined spell does to its targets, in the games that cast without a roll to hit."""

from collections.abc import Iterable

from domain.engine.procedure import Fork, emit
from domain.mechanics.checks.amounts import Amount
from domain.mechanics.combat.blows import AfterHit
from domain.mechanics.creatures.effects import Spell
from domain.mechanics.creatures.health import Harm, Heal
from domain.model.creature import Attack, Blow, Creature
from domain.model.step import Steps
from domain.model.story import SpellCast


def worked_on(caster: Creature, spell: Spell, target: str) -> Steps:
    steps: Steps = ()
    if spell.damage:
        harm = Harm(target, spell.name, 0, ("spell", *spell.tags), caster.id)
        steps = (Amount(caster.id, spell.damage, harm),)
    if spell.healing:
        steps = (Amount(caster.id, spell.healing, Heal(target, spell.name)),)
    touch = Attack(spell.name, "0", ("hazard",), spell.effects)
    return (*steps, AfterHit(Blow(caster.id, target, touch)))


def cast(caster: Creature, spell: Spell, each_target: Iterable[tuple[str, Steps]]) -> Steps:
    """A pause over one target holds up none of the others."""
    effects = dict(each_target)
    told = emit(SpellCast(caster.id, spell.name, spell.types, tuple(effects)))
    return (*told, *map(Fork, effects.values()))
