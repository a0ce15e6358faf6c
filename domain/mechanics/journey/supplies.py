"""The usual stock of an expedition: its sizes, its lights and its pace (M91, M93, M99, M101)."""

from collections.abc import Callable

from msgspec.structs import replace

from domain.engine.parts import Light
from domain.model.creature import Creature, Item
from domain.text.words import words

HEAVY_ARMOUR = "heavy armour"
TURNS_BEFORE_REST = 6
GOLD_PER_SLOT = 100


def fist_sized(item: Item) -> Item:
    return replace(item, per_slot=6)


def arm_length(item: Item) -> Item:
    return replace(item, per_slot=3)


_FIST_SIZED = {"ration", "candle", "oil", "herbs", "shiv", "knife", "dagger"}
_ARM_LENGTH = {"torch", "javelin", "miséricorde"}


def sized(item: Item) -> Item:
    """At its usual size: nothing takes more than a slot, and a `silver dagger` is a dagger."""
    said, whole = {*words(item.known_as)}, replace(item, slots=min(1, item.slots), per_slot=1)
    if said & _FIST_SIZED:
        return fist_sized(whole)
    return arm_length(whole) if said & _ARM_LENGTH else whole


def in_heavy_armour(me: Creature) -> bool:
    return me.carries(HEAVY_ARMOUR) is not None


RATION = fist_sized(Item("ration", tags=("ration",)))
TORCH = arm_length(Item("torch", tags=("torch",)))
WATERSKIN = Item("waterskin", tags=("water",))
EMPTY_WATERSKIN = Item("empty waterskin", tags=("empty waterskin",))
SUPPLIES = (
    RATION,
    TORCH,
    WATERSKIN,
    EMPTY_WATERSKIN,
    fist_sized(Item("candle", tags=("candle",))),
    fist_sized(Item("oil flask", tags=("oil flask",))),
    Item("lantern", tags=("lantern",)),
)

LIGHTS = (
    Light("torch", "torch", turns=6, feet=30),
    Light("candle", "candle", turns=6, feet=10),
    Light("lantern", "oil flask", turns=24, feet=30, holder="lantern"),
)


def marching_rate(
    is_weighed_down: Callable[[Creature], object],
) -> Callable[[list[Creature], bool], int]:
    """Feet a turn: the slowest member's, and halved once at most."""
    return lambda party, slowed: 120 if slowed or any(map(is_weighed_down, party)) else 240
