"""One rest a day, in place of the game's natural healing (H-BURD7)."""

from domain.engine.tx import Tx
from domain.mechanics.burden.encumbrances import burden_of
from domain.mechanics.burden.rest import Rest
from domain.mechanics.creatures.health import Heal
from domain.model.creature import Condition
from domain.model.step import Step, Steps

RESTED = Condition("rested today", left=1, unit="day")
"""For a game in which one can sleep without ending the day."""


class Sleep(Step, frozen=True, tag="burden_slots.sleep"):
    who: str
    bed: bool = False
    tended: bool = False

    def run(self, tx: Tx) -> Steps:
        if burden_of(tx.rules).capacity(tx[self.who]) is None:
            return ()
        # Healing of 0 rouses anyone who is out of action until healed.
        return (Rest(self.who, self.bed, self.tended), Heal(self.who, "rest"))
