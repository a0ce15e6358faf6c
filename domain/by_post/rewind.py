"""Taking the game back. The log keeps everything, and the dice do not go back with it."""

from collections.abc import Iterable
from typing import ClassVar

from domain.aggregates.table import GameRewound
from domain.by_post.timekeeping import restart
from domain.engine.command import Offer, RefereeCommand
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.entry import Citation
from domain.refusal import require
from domain.state import State
from domain.step import Step, Steps
from domain.words import Line, Seq


class GoBack(Step, frozen=True, tag="go_back"):
    to: int
    reason: str

    def run(self, tx: Tx) -> Steps:
        tx.emit(GameRewound(self.to, tx.seq, self.reason))
        restart(tx)
        return ()


class Rewind(RefereeCommand, frozen=True, tag="game.rewind"):
    """Put the game back as it stood after an earlier entry. Posts and members stay."""

    verb: ClassVar = "rewind"
    argument: ClassVar = "to"

    to: Seq
    reason: Line = "the referee's ruling"

    def cites(self, state: State) -> Citation:
        return Citation(state=min(self.to, state.seq))

    def plan(self, scene: Scene) -> Steps:
        require(self.to < scene.seq, f"Choose an entry before the latest, {scene.seq}.")
        assert scene.past.state
        same = scene.past.state.table.modules == scene.table.modules
        require(same, "The house rules have changed since then. Change them back first.")
        return (GoBack(self.to, self.reason),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return ()  # It starts from an entry, and `actions` starts from the state.
