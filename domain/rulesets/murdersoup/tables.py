"""The six creation tables, in the order of their faces (M6 to M67)."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from domain.mechanics.journey.supplies import (
    RATION,
    SUPPLIES,
    TORCH,
    WATERSKIN,
    arm_length,
    fist_sized,
)
from domain.mechanics.traits.general import Bonus
from domain.model.creature import Item
from domain.model.trait import Traits
from domain.rulesets.murdersoup.kit import PLATE, SHIELD, WEAPONS, Bears


@dataclass(frozen=True)
class Row:
    name: str
    meaning: str = ""
    gear: tuple[Item, ...] = ()
    one_of: tuple[Item, ...] = ()
    traits: Traits = ()
    numbers: dict[str, int] = field(default_factory=dict)
    """Added to the sheet's."""
    fights: bool = False
    """The weapons in its gear are trade weapons."""


def _fist(name: str, count: int = 1) -> Item:
    return fist_sized(Item(name, count))


def _arm(name: str) -> Item:
    return arm_length(Item(name))


def _free(name: str, count: int = 1) -> Item:
    return Item(name, count, slots=0)


def _arms(*names: str) -> tuple[Item, ...]:
    return tuple(WEAPONS[name] for name in names)


def _trinket(item: Item, meaning: str) -> Row:
    return Row(item.name[0].upper() + item.name[1:], meaning, (item,))


HUMAN = Row("Human")
DWARF = Row(
    "Dwarf",
    "stony of skin, and able to eat gold and gems",
    (*_arms("axe"), Item("craftsman's tools"), _fist("fine gemstone")),
    traits=(Bonus("death save", 1, name="Dwarf"),),
    numbers={"slots": 2},
    fights=True,
)
ORIGINS = (
    HUMAN,
    DWARF,
    Row(
        "Elf",
        "part beast, plant or fungus, and a stranger to death",
        (*_arms("bow", "rapier"), replace(RATION, name="elven bread", count=3)),
        fights=True,
    ),
    Row(
        "Gnome",
        "whimsical and sly",
        (*_arms("shiv"), _fist("cookbook"), _fist("pipe with wyrd herbs")),
    ),
)

TRAITS = (
    Row(
        "Strong",
        "capable of great feats of force",
        traits=(Bonus("melee attack", 1, name="Strong"),),
    ),
    Row(
        "Quick",
        "sure in reflexes, aim and balance",
        traits=(Bonus("ranged attack", 1, name="Quick"),),
    ),
    Row(
        "Tough",
        "endures hardship",
        traits=(Bonus("death save", 1, name="Tough"),),
        numbers={"slots": 2},
    ),
    Row("Clever", "a fast, lateral thinker"),
    Row("Wise", "deeply learned"),
    Row("Magnetic", "a compelling presence"),
)

QUESTS = (
    Row("Vengeance", "name the wrongdoer"),
    Row("Gold", "name the costly thing that you want"),
    Row("Glory", "name the legacy that you hope for"),
    Row("Power", "name the price that you would accept"),
    Row("Redemption", "name your reason for making amends"),
    Row("Knowledge", "name the secret worth dying for"),
    Row("Adventure", "name your inspiration"),
    Row("Death", "name your hidden shame or grief"),
)

TRADES = (
    Row("Mercenary", gear=(*_arms("scimitar", "bow"), Item("ragged leather armour")), fights=True),
    Row("Knight", gear=(*_arms("longsword"), SHIELD, PLATE), fights=True),
    Row("Thief", gear=(*_arms("knife"), _fist("lockpicks"), Item("enchanted rope"))),
    Row(
        "Engineer",
        "builds more gadgets, given time and materials",
        (Item("toolbox"), _fist("gadget", 2)),
    ),
    Row("Rat-catcher", gear=(*_arms("cudgel", "crossbow"), Item("net"), _free("small fierce dog"))),
    Row(
        "Necromancer",
        gear=(_fist("witchbags"), *_arms("miséricorde"), _free("ghost's summoning name", 2)),
    ),
    Row(
        "Summoner",
        gear=(
            _free("antler crown"),
            replace(WEAPONS["spear"], name="decorated spear"),
            _free("bound spirit", 3),
        ),
    ),
    Row(
        "Cultist",
        gear=(
            replace(WEAPONS["dagger"], name="sacrificial dagger"),
            _free("hooded robes"),
            _free("Elder God's favour"),
        ),
    ),
    Row(
        "Monster-hunter",
        gear=(
            replace(WEAPONS["javelin"], count=3),
            _fist("vial of monster scent"),
            *_arms("short sword"),
        ),
        fights=True,
    ),
    Row(
        "Swashbuckler",
        gear=(*_arms("rapier"), _fist("token of nobility"), _free("scar")),
        fights=True,
    ),
)

SKILLS = (
    Row("Tracking", gear=(_arm("spyglass"),)),
    Row("Architecture", gear=(_fist("mathematical tools"),)),
    Row(
        "Artistic expression",
        one_of=(
            _fist("writing set"),
            _fist("painting set"),
            Item("costumes"),
            _free("powerful voice"),
        ),
    ),
    Row("Courtly etiquette", gear=(Item("fashionable regalia"), _free("noble bearing"))),
    Row("Heraldry and war", gear=(_free("family tabard"), _arm("horn"))),
    Row("Ancient history", gear=(Item("huge unreliable tomes"),)),
    Row("Rites", gear=(_fist("body paints"), _fist("oils"), _fist("incense"))),
    Row("Alchemy", gear=(_fist("crucible"), Item("bag of ingredients"))),
    Row("Contortionism", gear=(_fist("manacles"), _fist("marbles"))),
    Row("Busking", one_of=(Item("harp"), Item("lyre"), _fist("pan flute"))),
    Row("Sailing", gear=(_free("parrot"), _fist("memento"))),
    Row("Animal husbandry", gear=(_free("loyal beast"),)),
)

VAMPIRE_SKIN = Row("Vampire skin", "a coat of fresh blood heals", numbers={"blood_dice": 1})
TRINKETS = (
    Row("Telepathy", "a touch reads surface thoughts, and closeness reads deeper"),
    Row("Cursed shadow", "a living prankster that depends on your survival"),
    Row("Wolf head", "you have one, and a bounty of 1,000 crowns on it"),
    _trinket(Item("pack goat", slots=0, traits=(Bears(12),)), "a loyal and oddly lucky carrier"),
    _trinket(fist_sized(Item("tempest in a bag", uses=1)), "it holds a sea storm"),
    _trinket(fist_sized(Item("broken hourglass", uses=1)), "it halts time for a minute at most"),
    _trinket(
        Item("black sword", tags=("weapon", "magic"), damage="2d6"),
        "a potent enchanted blade that craves blood",
    ),
    _trinket(Item("hag head"), "a witch's, still living, that laughs and bites"),
    _trinket(_free("gauntlet of Korad"), "the wearer of its twin is coming to kill you"),
    _trinket(Item("dwarven ingots"), "metal for one blade, given a dwarven forge"),
    _trinket(_arm("map skin"), "it charts an unknown place"),
    VAMPIRE_SKIN,
    Row("Lumber jack", "one cut of yours fells an arm-thick tree"),
    Row("Hands of the tree frog", "sticky fingers and a strong grip"),
    Row("Dreams of doom", "each night shows a death that tomorrow may bring"),
    Row("Dave", "a gloomy ghost who wants your company"),
    _trinket(_free("idol's teeth"), "dentures that chew bone"),
    Row("Shapeshifter", "you can take the form of one animal"),
    _trinket(Item("dragon egg"), "hen-sized and rock-hard; it may hatch at any time"),
    _trinket(_fist("bag of fairy dust"), "in the eyes, it shows one's deepest wish"),
)

TABLES = {
    "origin": ORIGINS,
    "trait": TRAITS,
    "quest": QUESTS,
    "trade": TRADES,
    "skill": SKILLS,
    "trinket": TRINKETS,
}

PROVISIONS = (replace(RATION, count=3), WATERSKIN, replace(TORCH, count=3))

_STARTING = (item for rows in TABLES.values() for row in rows for item in row.gear + row.one_of)
GEAR = tuple(
    {
        item.name: replace(item, count=1) for item in (*SUPPLIES, *WEAPONS.values(), *_STARTING)
    }.values()
)
