"""Kit as items, for the house rules that count what this game takes for granted."""

from msgspec.structs import replace

from domain.aggregates.creature import Creature, Item, ItemGained
from domain.engine.amending import rewritten
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.gear.catalogue import item_named
from domain.gear.items import LoadChanged, require_can_take
from domain.rulesets.desperate.conversion import ConvertCharacter
from domain.rulesets.desperate.creation import CreateCharacter
from domain.rulesets.desperate.rolls import RollCheck
from domain.rulesets.desperate.treasure import Pay, Purchase
from domain.step import Step, Steps

CREATORS = (CreateCharacter, ConvertCharacter)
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


class Stow(Step, frozen=True, tag="desperate.stow"):
    who: str
    item: Item

    def run(self, tx: Tx) -> Steps:
        tx.emit(ItemGained(self.who, self.item, "bought"))
        return (LoadChanged(self.who),)


def by_the_slot(purchase: Purchase, scene: Scene, steps: Steps) -> Steps:
    """What is bought has its size and needs room. Cheap things come a slot's worth at a time."""

    def stowed(roll: RollCheck) -> RollCheck:
        pay, *more = roll.success
        if not (isinstance(pay, Pay) and pay.kept):
            return roll
        item = item_named(scene, pay.thing)
        item = replace(item, count=1 if pay.tier else item.per_slot)
        require_can_take(scene, scene.living(pay.who), item)
        return replace(roll, success=(replace(pay, kept=False), Stow(pay.who, item), *more))

    return rewritten(steps, RollCheck, stowed)
