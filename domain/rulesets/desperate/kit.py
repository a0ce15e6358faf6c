"""Kit as items, for the house rules that count what this game takes for granted."""

from domain.model.creature import Creature, Item

TAKEN_OFF = "armour taken off"
_WEAPONS = ("sword", "axe", "mace", "spear", "staff", "dagger", "bow", "crossbow", "sling")


ARMS = (
    *(Item(name, tags=("weapon",)) for name in _WEAPONS),
    *(Item(name, tags=("armour",)) for name in ("leather armour", "mail", "plate", "shield")),
)


def missing_arms(me: Creature) -> tuple[Item, ...]:
    """The weapons and armour that a sheet names, and does not yet hold as items."""
    named = dict.fromkeys(me.listing("weapons"), "weapon")
    named |= dict.fromkeys(me.listing("armour"), "armour")
    held = {item.name for item in me.items}
    return tuple(Item(name, tags=(tag,)) for name, tag in named.items() if name not in held)


def kit(me: Creature) -> tuple[Item, ...]:
    """Armour and favourite weapons are lines on the sheet here, not items."""
    return (*me.items, *missing_arms(me))


def wears(me: Creature, item: Item) -> bool:
    return item.name not in me.listing(TAKEN_OFF)
