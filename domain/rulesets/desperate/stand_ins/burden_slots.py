"""Slots from hit dice and adventures, drain as a magic encumbrance, and death (H-BURD2)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.aggregates.calendar import DAY
from domain.aggregates.creature import Attack, Condition, Creature, Item
from domain.burden.commands import MakeRoomToLive, Saddle
from domain.burden.encumbrances import COUNTED, Burden, Encumbers
from domain.burden.full import Lighten, dies
from domain.burden.settling import OnceSettled
from domain.engine.amending import rewritten
from domain.engine.command import Offer
from domain.engine.house_rule import extended
from domain.engine.rules import Rules
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.items import LoadChanged, ResizeItem
from domain.house_rules.burden_slots.fit import Fit
from domain.house_rules.burden_slots.nights import RESTED, Sleep
from domain.play.attack import Harm
from domain.play.conditions import Afflict
from domain.play.deeds import require_allowed
from domain.play.fights import free_party
from domain.rulesets.desperate import magic, rest
from domain.rulesets.desperate.attacks import in_d6s
from domain.rulesets.desperate.creation import ChangeOccupation
from domain.rulesets.desperate.folk import OCCUPATIONS, STARTING_HP
from domain.rulesets.desperate.stand_ins.kit import ARMS, CREATORS, by_the_slot, missing_arms
from domain.rulesets.desperate.treasure import Purchase
from domain.step import Step, Steps
from domain.story import SpellCast
from domain.words import Names

_FIRST_SLOTS = "first_slots"
"""Kept as a number, since an elf's occupation changes."""
_DRAINED = Condition("drained", note="way out: 1d6 go with each adventure")
_SLEEP = 8
"""In hours."""


def _first_slots(me: Creature) -> int:
    dice, _ = in_d6s(STARTING_HP.get(str(me.facts.get("occupation")), "0"))
    return me.numbers.get(_FIRST_SLOTS, 10 + dice)


def _capacity(me: Creature) -> int | None:
    if me.kind == "monster":
        return None
    return _first_slots(me) + sum(me.numbers.get(f"as_{each}", 0) for each in OCCUPATIONS)


def _outfit(me: Creature) -> Creature:
    numbers = me.numbers | {_FIRST_SLOTS: _first_slots(me)}
    return replace(me, numbers=numbers, items=me.items + missing_arms(me))


def _is_arms_or_magic(item: Item) -> bool:
    return any(tag in item.tags for tag in ("weapon", "armour", "magic"))


def _drains(tx: Tx, me: Creature, harm: Harm) -> bool:
    if "drain" in harm.tags:
        Saddle(me.id, _DRAINED, Encumbers(harm.amount, "magic")).run(tx)
    return "drain" in harm.tags


class Revive(Step, frozen=True, tag="desperate.revive"):
    who: str

    def run(self, tx: Tx) -> Steps:
        who = self.who
        slots = tx[who].condition(_DRAINED.name) and tx.roll(who, "recovery", "1d6")
        return (
            *([Lighten(who, _DRAINED.name, slots, "adventure")] if slots else ()),
            LoadChanged(who),
        )


class Rest(rest.Rest, frozen=True, tag="party.rest"):
    """Rest. Once a day, 8 unbroken hours remove an injury and an exhaustion."""

    bed: Annotated[bool, Meta(description="There are good beds")] = False
    tended: Annotated[Names, Meta(description="Who is treated with herbs")] = ()

    def plan(self, scene: Scene) -> Steps:
        steps, now = list(super().plan(scene)), scene.game.calendar.minutes
        days = {(now + 60 * hours) // DAY for hours in range(_SLEEP, self.hours + 1, _SLEEP)}
        tended = scene.party(self.tended) if self.tended else ()
        for me in scene.party(self.who) if self.who else free_party(scene):
            fresh = days - {now // DAY} if me.condition(RESTED.name) else days
            steps += [OnceSettled((me.id,), (Sleep(me.id, self.bed, me in tended),))] * len(fresh)
            if (now + 60 * self.hours) // DAY in fresh:
                steps.append(Afflict(me.id, RESTED))
        return tuple(steps)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for offer in super().offers(scene):
            yield replace(offer, choices=offer.choices | {"tended": offer.choices["who"]})


def _if_in_slots(command: magic.Spell, scene: Scene, steps: Steps) -> Steps:
    def vetted(spell: SpellCast) -> SpellCast:
        for each in spell.types:
            require_allowed(scene.creature(spell.who), "cast", weapon=each)
        return spell

    return rewritten(steps, SpellCast, vetted)


def _with_room_to_live(command: magic.RaiseDead, scene: Scene, steps: Steps) -> Steps:
    who = scene.fallen(command.who).id
    return (
        *steps,
        *(MakeRoomToLive(who, each, "Necromancy") for each in COUNTED),
        LoadChanged(who),
    )


def _prepare(rules: Rules) -> Rules:
    def weapons(me: Creature) -> list[Attack]:
        dropped = {item.name for item in missing_arms(me)}
        *arms, last = rules.weapons(me)
        return [*(each for each in arms if each.name not in dropped), last]

    return extended(
        rules,
        Rest,
        ResizeItem,
        gear=(*rules.gear, *ARMS),
        weapons=weapons,
        assumed_weapon=None,
        labels={**rules.labels, _FIRST_SLOTS: "starting slots"},
        end_adventure=lambda tx, party: (*rules.end_adventure(tx, party), *map(Revive, party)),
    )


FIT = Fit(
    burden=Burden(
        capacity=_capacity, powers=magic.known_magic, is_load=_is_arms_or_magic, when_full=dies
    ),
    prepare=_prepare,
    afflicts=_drains,
    creators=CREATORS,
    outfit=_outfit,
    unsettling=(ChangeOccupation, magic.GrantMagic),
    amendments={
        Purchase: by_the_slot,
        magic.RaiseDead: _with_room_to_live,
        **dict.fromkeys(
            (magic.CastSpell, magic.CastAttack, magic.CastHealing, magic.CastDefined), _if_in_slots
        ),
    },
)
