"""`wretches`: wounds and gear share one row of slots, and either side can lose an attack."""

from domain.aggregates.creature import Creature
from domain.burden.encumbrances import Burden
from domain.burden.full import dies, referees_table
from domain.burden.rules import burdened
from domain.engine.rules import Carrying, Rules
from domain.engine.tx import Tx, one_roll
from domain.gear.coin import COIN_COMMANDS
from domain.gear.items import ResizeItem
from domain.journey.commands import JOURNEY_COMMANDS
from domain.play.attack import Harm
from domain.play.commands import SHARED, SHARED_TRAITS
from domain.play.followers import Discharge
from domain.play.morale import CallMorale
from domain.play.tactics import plain_attack
from domain.rulesets.wretches import (
    bestiary,
    combat,
    creation,
    growth,
    hirelings,
    kit,
    powers,
    saves,
)
from domain.rulesets.wretches.attributes import ALL_ROLLS, ATTRIBUTES, SCORES, capacity
from domain.rulesets.wretches.demo import DEMO
from domain.rulesets.wretches.nights import LOGISTICS
from domain.step import Steps
from domain.traits.general import Edge


def _when_full(tx: Tx, me: Creature, harm: Harm) -> Steps:
    return (dies if tx.options["full_burden"] == "death" else referees_table)(tx, me, harm)


_GAME = Rules(
    name="wretches",
    summary="Wounds and gear share one row of slots, and either side can lose an attack.",
    revision=1,
    options={
        "slot_basis": ("modifier", "score"),
        "full_burden": ("death", "table"),
        "opposed_die": ("d10", "d20"),
        "count_torches": ("yes", "no"),
    },
    labels={
        "hp": "empty slots",
        "max_hp": "slots",
        **{name: name for name in ATTRIBUTES},
        **{name: f"{attribute} score" for attribute, name in SCORES.items()},
        ALL_ROLLS: "bonus to all rolls",
        **{name: name for name in ("level", "armour", "morale", "coins")},
        "xp": "experience",
        growth.UNSPENT: "levels to spend",
    },
    purse=("coins",),
    coin="coins",
    gear=kit.GEAR,
    carrying=Carrying(capacity, coins_per_slot=100),
    logistics=LOGISTICS,
    commands=(
        combat.MakeAttack,
        powers.Cast,
        powers.UseAbility,
        saves.MakeSave,
        saves.MakeContest,
        creation.CreateCharacter,
        creation.Swap,
        growth.Advance,
        powers.Unlearn,
        hirelings.Hire,
        hirelings.SendIn,
        Discharge,
        *COIN_COMMANDS,
        *JOURNEY_COMMANDS,
        *SHARED,
        combat.DealDamage,
        CallMorale,
        ResizeItem,
        powers.Teach,
        growth.AwardXp,
    ),
    bestiary=bestiary.BESTIARY,
    traits=(*SHARED_TRAITS, Edge),
    bonus_rolls=("attack", "defence", "save", "contest", "morale"),
    order_wordings={"Roll any save that the referee calls for": "called check: roll"},
    fill_in=bestiary.fill_in,
    vet_damage=one_roll,
    tactics=plain_attack,
    weapons=kit.weapons,
    initiative=combat.initiative,
    to_hit=combat.to_hit,
    fall=combat.fall,
    features=kit.features,
    demo=DEMO,
)

RULES = burdened(_GAME, Burden(capacity=capacity, powers=powers.powers, when_full=_when_full))
