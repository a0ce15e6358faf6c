"""The creatures of the book, as data (D84 to D130)."""

from msgspec.structs import replace

from domain.mechanics.creatures.bestiary import Monster
from domain.mechanics.traits.afflictions import Corrodes, Paralyses, Petrifies, Poisons
from domain.mechanics.traits.defences import Regenerates, Repellable, SlipsAway, Warded
from domain.mechanics.traits.general import Bonus, Hazard, Knack
from domain.mechanics.traits.holds import Holds, Swallows
from domain.mechanics.traits.undeath import Raises
from domain.model.creature import Attack
from domain.model.trait import AnyTrait
from domain.rulesets.desperate.ranks import Elemental, Pack, Size, Sizes, animated, fill_in
from domain.rulesets.desperate.volleys import Volley

MIGHTY = ("mighty",)
"""Damage that comes of size or strength, which a skeleton or a zombie keeps."""
DRAIN = ("drain",)
FLIES = Knack("flies")
GAZE = Hazard("gaze", effects=(Petrifies(),))


def creature(name: str, hit_dice: int, *parts: Attack | AnyTrait, nature: str = "") -> Monster:
    attacks = tuple(part for part in parts if isinstance(part, Attack))
    traits = tuple(part for part in parts if not isinstance(part, Attack))
    monster = fill_in(Monster(name, hit_dice, None, attacks, traits))
    return monster.having(nature=nature) if nature else monster


_HUMAN = creature("human", 1)
_GIANTS = ((8, "1d6+2"), (9, "2d6"), (10, "2d6"), (11, "3d6"), (12, "4d6"))

_BOOK = (
    creature("animal swarm", 1, Attack("bites")),
    creature(
        "basilisk",
        6,
        Attack("bite", effects=(Petrifies(),)),
        GAZE,
        Hazard("touch", effects=(Petrifies(),)),
    ),
    creature(
        "black ooze",
        8,
        Attack("strike", "1d6+2"),
        Attack("grapple", "1d6+2", effects=(Holds(pins=True),)),
        Corrodes(),
        nature="ooze",
    ),
    creature("dog", 1, Attack("bite"), Knack("defends its owner or, if wild, itself")),
    creature("doppelganger", 4, Knack("can take the shape of anyone it has met")),
    creature(
        "gelatinous bear",
        5,
        Attack("envelop", "0", effects=(Holds("enveloped"),)),
        nature="gelatinous",
    ),
    creature("ghoul", 2, Attack("claws", effects=(Paralyses(),)), Raises("ghoul"), nature="undead"),
    creature(
        "giant",
        8,
        Attack("blow", "1d6+2", MIGHTY),
        Elemental(),
        Sizes("Hit Dice", tuple(Size(dice, dice, damage) for dice, damage in _GIANTS)),
    ),
    creature("goblin", 0, Knack("sees in the dark"), Bonus("attack", -1, when="sunlight")),
    creature("gorgon", 4, Attack("snakes", effects=(Poisons(),)), GAZE, FLIES),
    creature("horse", 2, Attack("trample"), Knack("if frightened, tramples and then flees")),
    creature("hydra", 8, Attack("poison breath", "1d6+2"), Hazard("blood", "1d6")),
    creature(
        "juggernaut",
        12,
        Attack("blow", "2d6"),
        Sizes("feet", (Size(30, 12, "2d6"), Size(40, 12, "3d6"), Size(50, 12, "4d6"))),
        nature="construct",
    ),
    creature("manticore", 6, Attack("claws"), Volley(), FLIES),
    creature(
        "merfolk",
        1,
        Knack("amphibious"),
        Bonus("attack", 1, when="water"),
        Bonus("attack", -1, unless="water"),
    ),
    creature("ogre", 3, Attack("blow", "1d6+2", MIGHTY)),
    creature("orc", 1),
    creature("purple worm", 10, Attack("bite", "2d6", MIGHTY, (Swallows(),)), Knack("burrows")),
    replace(animated(_HUMAN, "skeleton"), name="skeleton"),
    creature(
        "specter",
        6,
        Attack("touch", "2d6", DRAIN),
        Warded(),
        Raises("specter", enthralled=True),
        nature="undead",
    ),
    replace(
        creature(
            "thunderbird",
            8,
            Attack("bite and claw", "1d6+2", MIGHTY),
            Attack("lightning", "2d6", ("magical",)),
            Attack("gale", "0", ("air", "area"), (Paralyses(),)),
            FLIES,
        ),
        hp="8d10",
    ),
    creature("troll", 6, Attack("blow", "1d6+2", MIGHTY), Regenerates(from_below_zero=True)),
    creature(
        "vampire",
        8,
        Attack("bite", "2d6", DRAIN),
        Warded(),
        Regenerates(),
        SlipsAway(),
        Repellable(),
        Raises("vampire", enthralled=True, next_turn=False),
        Knack("daylight, a stake or beheading kills it; by day it lies in its resting place"),
        nature="undead",
    ),
    creature(
        "wight",
        3,
        Attack("touch", "1d6", DRAIN, (Paralyses(),)),
        Warded(("magic", "silver", "spell")),
        Raises("wight"),
        nature="undead",
    ),
    creature("wolf", 1, Attack("bite"), Pack()),
    replace(animated(_HUMAN, "zombie"), name="zombie"),
)
BESTIARY = {monster.name: monster for monster in _BOOK}
