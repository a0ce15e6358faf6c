"""Showing the table a roll that was hidden from it."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import to_builtins

from domain.engine.command import Command, Offer
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.entry import Citation
from domain.refusal import require
from domain.state import State
from domain.step import Steps
from domain.story import DiceRolled, RollRevealed
from domain.words import Seq


class RevealRolls(Command, frozen=True, tag="roll.reveal"):
    """Show everyone the hidden rolls of an entry. A player can show their own private ones."""

    verb: ClassVar = "reveal"
    argument: ClassVar = "entry"

    entry: Seq

    def cites(self, state: State) -> Citation:
        return Citation(self.entry, self.entry)

    def plan(self, scene: Scene) -> Steps:
        entry, me = scene.cited(), scene.me
        hidden = [
            RollRevealed(entry.seq, place, to_builtins(event))
            for place, event in enumerate(entry.events)
            if isinstance(event, DiceRolled) and isinstance(event.audience, tuple)
            if me.is_referee or (me.id == entry.actor and me.id in event.audience)
        ]
        require(hidden, f"Entry {entry.seq} has no hidden roll that you can show.", "not_found")
        return emit(*hidden)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return ()  # It starts from an entry, and `actions` starts from the state.
