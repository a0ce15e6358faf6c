"""Every way of going somewhere passes through here, so that a hook meets them all."""

from domain.engine.hooks import Movement
from domain.engine.procedure import run
from domain.engine.tx import Tx
from domain.model.step import Step, Steps


def on_move(tx: Tx, who: str, how: Movement) -> Steps:
    return tuple(step for hook in tx.rules.hooks for step in hook.on_move(tx, tx[who], how))


class Move(Step, frozen=True, tag="move"):
    """A question for one of a company does not keep the others from going."""

    who: tuple[str, ...]
    how: Movement

    def run(self, tx: Tx) -> Steps:
        for who in self.who:
            run(tx, on_move(tx, who, self.how))
        return ()
