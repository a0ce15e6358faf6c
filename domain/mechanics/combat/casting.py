"""What a defined spell does to its targets, in the games that cast without a roll to hit."""

from collections.abc import Iterable

from domain.engine.procedure import Fork, emit
from domain.engine.tx import Tx
from domain.mechanics.checks.amounts import Amount
from domain.mechanics.combat.blows import AfterHit, guarded
from domain.mechanics.creatures.effects import Spell
from domain.mechanics.creatures.health import Harm, Heal
from domain.model.creature import Attack, Blow, Creature
from domain.model.step import Step, Steps
from domain.model.story import SpellCast


class Affect(Step, frozen=True, tag="affect"):
    """A spell is an attack if it does harm, or is cast on an enemy."""

    blow: Blow
    then: Steps
    harms: bool = False

    def run(self, tx: Tx) -> Steps:
        caster, target = tx[self.blow.by], tx[self.blow.target]
        fight = tx.game.combat.fight_of(caster.id)
        if fight and target.id in fight.sides:
            is_enemy = fight.sides[caster.id] != fight.sides[target.id]
        else:
            is_enemy = (caster.kind == "monster") != (target.kind == "monster")
        is_attack = is_enemy or (self.harms and caster is not target)
        from_afar = self.blow.tagged(tx.rules.combat.missile)
        return guarded(tx, from_afar, target, self.then) if is_attack else self.then


def affecting(caster: Creature, spell: Spell, target: str, steps: Steps, harms: bool) -> Steps:
    return (Affect(Blow(caster.id, target, Attack(spell.name, "0", ("spell",))), steps, harms),)


def worked_on(caster: Creature, spell: Spell, target: str) -> Steps:
    return affecting(caster, spell, target, effects_of(caster, spell, target), bool(spell.damage))


def effects_of(caster: Creature, spell: Spell, target: str) -> Steps:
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
