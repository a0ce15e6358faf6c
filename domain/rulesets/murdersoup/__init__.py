"""`murdersoup`: six dice make a hero, 2d6 settle the rest, and the road wants food and light."""

from domain.engine.rules import Asked, Carrying, Rules
from domain.engine.tx import one_roll
from domain.gear.coin import COIN_COMMANDS
from domain.gear.items import ResizeItem
from domain.journey.commands import JOURNEY_COMMANDS
from domain.journey.hunger import FindWater
from domain.play.commands import SHARED, SHARED_TRAITS
from domain.play.tactics import plain_attack
from domain.rulesets.murdersoup import (
    attacks,
    bestiary,
    camp,
    creation,
    death,
    encounters,
    kit,
    knacks,
    saves,
    tables,
)
from domain.rulesets.murdersoup.demo import DEMO

_KIT = tuple(creation.option_for(item).name for row in tables.SKILLS for item in row.one_of)

RULES = Rules(
    name="murdersoup",
    summary="Six dice make a hero, 2d6 settle the rest, and the road wants food and light.",
    revision=1,
    labels={
        "hp": "hit points",
        "max_hp": "maximum hit points",
        "gold": "gold",
        "slots": "own slots",
        "death_target": "death save target",
        "blood_dice": "dice healed by blood",
        **{table: table for table in tables.TABLES},
        "answer": "answer",
        "weapon_training": "weapon training",
    },
    purse=("gold",),
    coin="gold",
    gear=tables.GEAR,
    carrying=Carrying(kit.capacity, coins_per_slot=100, mixes=True),
    logistics=camp.LOGISTICS,
    commands=(
        attacks.MakeAttack,
        saves.MakeSave,
        knacks.UseKnack,
        creation.CreateCharacter,
        creation.AnswerQuest,
        creation.Rename,
        *SHARED,
        *JOURNEY_COMMANDS,
        *COIN_COMMANDS,
        knacks.UseItem,
        encounters.StartFight,
        camp.EndDay,
        camp.EatRiches,
        FindWater,
        ResizeItem,
    ),
    bestiary=bestiary.BESTIARY,
    traits=(*SHARED_TRAITS, kit.Bears, kit.HardToHit, kit.Shield),
    bonus_rolls=("attack", "melee attack", "ranged attack", "damage", "save", "death save"),
    fixed_facts={"fate": death.FATES},
    questions={
        "hit": Asked(("take", "shield"), ("critical",)),
        "surprise": Asked(("ambush", "avoid")),
        "origin": Asked(("keep", "human")),
        "kit": Asked(_KIT),
    },
    usual_orders=("hit: shield if critical = 1", "hit: shield if hp <= 6", "hit: take"),
    order_wordings={
        "Give up my shield against a natural 12": "hit: shield if critical = 1",
        "Give up my shield at 6 hit points or fewer": "hit: shield if hp <= 6",
        "Never give up my shield": "hit: take",
        "Ask me about my shield": "hit: ask",
        "Always ambush": "surprise: ambush",
        "Always avoid those we surprise": "surprise: avoid",
        "Roll any save that the referee calls for": "called check: roll",
    },
    fill_in=bestiary.fill_in,
    vet_damage=one_roll,
    tactics=plain_attack,
    muster=bestiary.muster,
    weapons=kit.weapons,
    initiative=encounters.initiative,
    to_hit=attacks.to_hit,
    damage=attacks.damage,
    mend=death.mend,
    fall=death.fall,
    features=creation.features,
    demo=DEMO,
)
