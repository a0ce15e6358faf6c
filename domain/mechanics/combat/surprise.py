"""A free round before the first initiative."""

from domain.engine.tx import Tx
from domain.model.combat import Fight, Side, SurpriseGained
from domain.model.step import Step, Steps


def newest_fight(tx: Tx) -> Fight:
    """For the steps that open a fight, which are made before it has an id."""
    return next(reversed(tx.game.combat.fights.values()))


class Surprise(Step, frozen=True, tag="surprise"):
    side: Side
    fight: str | None = None

    def run(self, tx: Tx) -> Steps:
        id = self.fight or newest_fight(tx).id
        if id in tx.game.combat.fights:
            tx.emit(SurpriseGained(id, self.side))
        return ()
