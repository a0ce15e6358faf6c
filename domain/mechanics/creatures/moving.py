"""Every way of going somewhere passes through here, so that a hook meets them all."""

from domain.engine.hooks import Movement
from domain.engine.procedure import run
from domain.engine.tx import Tx
from domain.model.step import Step, Steps


class Move(Step, frozen=True, tag="move"):
    who: tuple[str, ...]
    how: Movement

    def run(self, tx: Tx) -> Steps:
        for who in self.who:
            for hook in tx.rules.hooks:
                run(tx, hook.on_move(tx, tx[who], self.how))
        return ()
