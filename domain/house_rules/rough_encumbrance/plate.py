"""Getting out of plate, and travelling in it (H-ENC15, H-ENC18)."""

from domain.engine.context import Context
from domain.engine.tx import Tx
from domain.house_rules.rough_encumbrance.loads import is_a, plate_on
from domain.mechanics.gear.items import carried, holder
from domain.mechanics.journey.time import SpendTime
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.text.refusal import require

MINUTES_OUT_OF_PLATE = 20


class Unbuckle(Step, frozen=True, tag="rough_encumbrance.unbuckle"):
    who: str

    def run(self, tx: Tx) -> Steps:
        if plate_on(tx.rules.gear, tx[self.who]):
            return ()
        return (SpendTime(MINUTES_OUT_OF_PLATE, spent="getting out of plate"),)


def stripping(context: Context, who: str | None, item: str) -> Steps:
    """For a command that may part someone from an item."""
    me = holder(context, who)
    if not (me.alive and (plate := plate_on(context.rules.gear, me))):
        return ()
    require(
        carried(me, item).name != plate.name or not context.game.combat.fight_of(me.id),
        f"Getting out of plate takes {MINUTES_OUT_OF_PLATE} minutes: not in a fight.",
    )
    return (Unbuckle(me.id),)


def walks(me: Creature) -> bool:
    return not any(is_a(item, "mount") for item in me.items)


def require_mounts(context: Context) -> None:
    for me in filter(walks, context.party()):
        is_clad = plate_on(context.rules.gear, me)
        require(not is_clad, f"{me.name} needs a mount to travel in plate.")
