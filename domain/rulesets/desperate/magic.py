"""Spells (D61 to D68)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.creature import (
    Attack,
    Condition,
    ConditionGained,
    Creature,
)
from domain.dice.throw import Modifier
from domain.engine.command import Offer, RefereeCommand, named, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene, by_name
from domain.engine.tx import Tx
from domain.play import effects
from domain.play.attack import AfterHit, Blow, Heal, Strike
from domain.play.characters import require_name_free
from domain.play.deeds import act, due, enemies, opponent, require_allowed
from domain.referee.overrides import Restore
from domain.refusal import require
from domain.rulesets.desperate.attacks import Qualities, in_d6s
from domain.rulesets.desperate.checks import Circumstances, Roll, circumstances_offer
from domain.rulesets.desperate.folk import Magic, works_as
from domain.rulesets.desperate.rolls import RollAmount, RollCheck, shifts_for
from domain.step import Step, Steps
from domain.story import SpellCast
from domain.words import Count, Line, Name, Names, find, listed

Types = Annotated[tuple[Magic, ...], Meta(min_length=1, max_length=9)]
Duress = Annotated[bool, Meta(description="Roll, although there is no fight")]
MENDED = Condition("barred from a second magical healing", left=1, unit="day")


def known_magic(creature: Creature) -> tuple[str, ...]:
    may_cast = creature.kind == "monster" or works_as(creature, "magic_user")
    return creature.listing("magic") if may_cast else ()


class Spell(Circumstances, frozen=True, kw_only=True):
    def caster(self, scene: Scene, types: Iterable[str]) -> Creature:
        caster = scene.ready(self.who)
        known = known_magic(caster)
        require(known, f"{caster.name} is no Magic-User, and cannot cast spells.")
        unknown = listed(each.title() for each in types if each not in known)
        require(not unknown, f"{caster.name} does not know {unknown}.")
        return caster

    def skill(self, scene: Scene, caster: Creature, *rolls: Roll) -> tuple[Modifier, ...]:
        innate = ["Magic-User"] if works_as(caster, "magic_user") else []
        return self.bonuses(scene, caster, ("casting", *rolls), innate) + caster.bonuses("casting")

    def cast(self, scene: Scene, spell: SpellCast, duress: bool, success: Steps) -> Steps:
        """D21: only a spell cast under duress needs a roll, and every fight is duress."""
        caster = scene.creature(spell.who)
        if duress or scene.game.combat.fight_of(caster.id):
            shifts = shifts_for(self.skill(scene, caster))
            success = (RollCheck(caster.id, "casting", shifts, success),)
        return act(scene, caster, "cast", emit(spell) + success, self.claims(scene, caster))


class CastSpell(Spell, frozen=True, tag="spell.cast"):
    """Cast a spell whose effect is for the referee to rule on."""

    verb: ClassVar = "cast"
    argument: ClassVar = "effect"
    example: ClassVar = {"effect": "hold the door shut"}

    effect: Line
    types: Types
    duress: Duress = False

    def plan(self, scene: Scene) -> Steps:
        caster = self.caster(scene, self.types)
        return self.cast(scene, SpellCast(caster.id, self.effect, self.types), self.duress, ())

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for caster in scene.controlled():
            if known := known_magic(caster):
                yield circumstances_offer(caster, "cast a spell", ("casting",), types=named(known))


class CastAttack(Spell, frozen=True, tag="spell.attack"):
    """Attack with a spell. One roll both casts it and hits."""

    verb: ClassVar = "blast"
    argument: ClassVar = "target"

    types: Types
    target: Name | None = None
    effect: Name = "spell"
    others: Annotated[Names, Meta(description="Others that it catches")] = ()
    qualities: Qualities = ()

    def plan(self, scene: Scene) -> Steps:
        return self.hurl(scene, Attack(self.effect))

    def hurl(self, scene: Scene, spell: Attack) -> Steps:
        caster = self.caster(scene, self.types)
        caught = (opponent(scene, caster, each).id for each in (self.target, *self.others))
        target, *others = targets = tuple(dict.fromkeys(caught))
        for each in targets:
            require_allowed(caster, "attack", scene.creature(each))
        attack = replace(spell, tags=("spell", *spell.tags, *self.qualities))
        blow = Blow(caster.id, target, attack, self.skill(scene, caster, "attack"), tuple(others))
        steps = (*emit(SpellCast(caster.id, self.effect, self.types, targets)), Strike(blow))
        claims = self.claims(scene, caster) + ([f"{len(targets)} targets"] if others else [])
        claims += [f"{each} damage" for each in self.qualities]
        return act(scene, caster, "cast", steps, claims, target)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for caster in due(scene):
            if known := named(known_magic(caster)):
                foes = enemies(scene, caster)
                rolls: tuple[Roll, ...] = ("casting", "attack")
                offer = circumstances_offer(
                    caster, "attack with a spell", rolls, target=foes, types=known, others=foes
                )
                yield replace(offer, needs=("target",))


class Mend(Step, frozen=True, tag="desperate.mend"):
    caster: str
    patient: str
    dice: str = "1d6"

    def run(self, tx: Tx) -> Steps:
        patient = tx[self.patient]
        # Another caster may have got there while this one weighed a reroll.
        if not patient.alive or patient.condition(MENDED.name):
            return ()
        tx.emit(ConditionGained(self.patient, MENDED))
        count, flat = in_d6s(self.dice)
        heal, bonuses = (
            Heal(self.patient, "Alteration", flat),
            (Modifier("the spell", flat),) * bool(flat),
        )
        return (
            RollAmount(self.caster, heal, (0,) * count, bonuses, may_add=True) if count else heal,
        )


def require_unmended(patient: Creature) -> None:
    mended = patient.condition(MENDED.name)
    require(not mended, f"{patient.name} has already been healed by magic today.")


class CastHealing(Spell, frozen=True, tag="spell.heal"):
    """Heal with Alteration. It works on each patient once a day."""

    verb: ClassVar = "heal"
    argument: ClassVar = "target"

    target: Name
    duress: Duress = False

    def plan(self, scene: Scene) -> Steps:
        caster, patient = self.caster(scene, ["alteration"]), scene.living(self.target)
        require_unmended(patient)
        spell = SpellCast(caster.id, "healing", ("alteration",), (patient.id,))
        return self.cast(scene, spell, self.duress, (Mend(caster.id, patient.id),))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for caster in scene.controlled():
            if "alteration" in known_magic(caster):
                patients = picks(each for each in scene.game.creatures() if each.alive)
                yield circumstances_offer(caster, "heal", ("casting",), target=patients)


def vet_spell_types(types: tuple[str, ...]) -> None:
    known = get_args(Magic)
    require(
        types and set(types) <= set(known), f"give one or more of {listed(known)}.", "malformed"
    )


class CastDefined(Spell, frozen=True, tag="spell.invoke"):
    """Cast one of the campaign's own spells."""

    verb: ClassVar = "invoke"
    argument: ClassVar = "spell"

    spell: Name
    targets: Annotated[Names, Meta(description="By default the caster, or the only enemy")] = ()
    duress: Duress = False

    def plan(self, scene: Scene) -> Steps:
        spell = find(self.spell, scene.game.library.all(effects.Spell), by_name, "spell")
        types = tuple(each for each in get_args(Magic) if each in spell.types)
        caster = self.caster(scene, types)
        if spell.damage:
            target = self.targets[0] if self.targets else None
            shared = {name: getattr(self, name) for name in Circumstances.__struct_fields__}
            blast = CastAttack(types, target, spell.name, self.targets[1:], **shared)
            return blast.hurl(scene, Attack(spell.name, spell.damage, spell.tags, spell.effects))
        targets = scene.party(self.targets or (caster.id,))
        touch = Attack(spell.name, "0", ("hazard",), spell.effects)
        success: list[Step] = []
        for each in targets:
            if spell.healing:
                require_unmended(each)
                success.append(Mend(caster.id, each.id, spell.healing))
            success.append(AfterHit(Blow(caster.id, each.id, touch)))
        cast = SpellCast(caster.id, spell.name, types, tuple(each.id for each in targets))
        return self.cast(scene, cast, self.duress, tuple(success))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for caster in (each for each in scene.controlled() if known_magic(each)):
            anyone = picks(each for each in scene.game.creatures() if each.alive)
            for spell in scene.game.library.all(effects.Spell):
                offer = circumstances_offer(
                    caster, f"cast {spell.name}", ("casting",), targets=anyone
                )
                yield replace(offer, given=offer.given | {"spell": spell.name}, needs=("targets",))


class LearnMagic(Step, frozen=True, tag="desperate.learn_magic"):
    who: str
    magic: str

    def run(self, tx: Tx) -> Steps:
        known = tx[self.who].listing("magic")
        if self.magic not in known:
            tx.record(self.who, "magic", (*known, self.magic))
        return ()


class GrantMagic(RefereeCommand, frozen=True, tag="magic.grant"):
    """Grant a type of magic, lost or basic."""

    verb: ClassVar = "teach"
    argument: ClassVar = "who"

    who: Name
    magic: Magic

    def plan(self, scene: Scene) -> Steps:
        return (LearnMagic(scene.living(self.who).id, self.magic),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.party())}),)


class RaiseDead(RefereeCommand, frozen=True, tag="character.raise"):
    """Record that Necromancy has brought someone back."""

    verb: ClassVar = "raise"
    argument: ClassVar = "who"

    who: Name
    hp: Count = 0

    def plan(self, scene: Scene) -> Steps:
        corpse = scene.fallen(self.who)
        require(corpse.status == "dead", f"{corpse.name} is not dead.")
        require_name_free(scene, corpse.name)
        return (Restore(corpse.id, "Necromancy", self.hp),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.game.party.fallen.values())}),)
