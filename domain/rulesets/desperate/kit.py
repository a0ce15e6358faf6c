"""Kit as items. The game takes most of it for granted, and some house rules count it."""

from functools import lru_cache

from msgspec.structs import replace

from domain.engine.parts import GearRules
from domain.mechanics.gear.names import MAGIC, recognised, with_qualities
from domain.model.creature import Creature, Item

TAKEN_OFF = "armour taken off"

ITEMS = (
    *(
        Item(name, tags=("weapon",))
        for name in ("sword", "axe", "mace", "spear", "staff", "dagger")
    ),
    *(Item(name, tags=("weapon", "missile")) for name in ("bow", "crossbow", "sling", "blowgun")),
    *(Item(name, tags=("armour",)) for name in ("leather armour", "mail", "plate", "shield")),
    Item("ammunition", tags=("missile",)),
    Item("torch", tags=("torch", "fire")),
)


@lru_cache(maxsize=1024)
def own_weapon(name: str) -> Item:
    """One that a player only names. Calling it magic does not make it so."""
    item = with_qualities(recognised(GEAR, Item(name, tags=("weapon",))))
    return replace(item, tags=tuple(each for each in item.tags if each != MAGIC))


def missing_arms(me: Creature) -> tuple[Item, ...]:
    """The weapons and armour that a sheet names, and does not yet hold as items."""
    named = {name: own_weapon(name) for name in me.listing("weapons")}
    named |= {name: Item(name, tags=("armour",)) for name in me.listing("armour")}
    held = {item.name for item in me.items}
    return tuple(item for name, item in named.items() if name not in held)


def kit(me: Creature) -> tuple[Item, ...]:
    """Armour and favourite weapons are lines on the sheet here, not items."""
    return (*me.items, *missing_arms(me))


def wears(me: Creature, item: Item) -> bool:
    return item.name not in me.listing(TAKEN_OFF)


GEAR = GearRules(items=ITEMS, kit=kit, wears=wears)
