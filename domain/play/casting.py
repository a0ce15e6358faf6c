"""What a defined spell does to its targets, in the games that cast without a roll to hit."""

from collections.abc import Iterable

from domain.aggregates.creature import Attack, Creature
from domain.engine.procedure import Fork, emit
from domain.play.attack import AfterHit, Blow, Harm, Heal
from domain.play.effects import Spell
from domain.play.trials import Amount
from domain.step import Steps
from domain.story import SpellCast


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
