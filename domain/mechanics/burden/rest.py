"""A night's sleep (W18 to W20)."""

from domain.engine.tx import Tx
from domain.mechanics.burden.encumbrances import EXHAUSTION, INJURIES, Relieve, count_of
from domain.mechanics.gear.items import LoadChanged, use_up
from domain.model.creature import Creature
from domain.model.step import Step, Steps
from domain.model.story import RuleApplied

HERBS = "herbs"


def _herbalist(tx: Tx, patient: Creature) -> Creature | None:
    everyone = (patient, *tx.game.party.characters.values())
    return next((each for each in everyone if each.carries(HERBS)), None)


class Rest(Step, frozen=True, tag="burden.rest"):
    who: str
    bed: bool = False
    tended: bool = False

    def run(self, tx: Tx) -> Steps:
        me, healed, reason = tx[self.who], 1, "rest"
        if not me.alive:
            return ()
        changed = {me.id: None}
        if self.tended and count_of(me, INJURIES):
            if herbalist := _herbalist(tx, me):
                use_up(tx, herbalist.id, HERBS, f"used on {me.name}")
                healed, reason = tx.roll(me.id, "healing", "1d4", label=HERBS), "rest and herbs"
                changed[herbalist.id] = None
            else:
                tx.emit(RuleApplied("W20", "rests untended: nobody has herbs", me.id))
        return (
            Relieve(me.id, INJURIES, reason, healed),
            Relieve(me.id, EXHAUSTION, *(("a good bed", None) if self.bed else ("rest", 1))),
            *map(LoadChanged, changed),
        )
