"""One rest a day, in place of the game's natural healing (H-BURD7)."""

from domain.aggregates.creature import Condition
from domain.burden.encumbrances import burden_of
from domain.burden.rest import Rest
from domain.engine.tx import Tx
from domain.play.attack import Heal
from domain.step import Step, Steps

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
