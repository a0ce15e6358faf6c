"""Showing the table a roll that was hidden from it."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec import to_builtins

from domain.engine.command import Command, Offer
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.model.entry import Citation
from domain.model.state import State
from domain.model.step import Steps
from domain.model.story import DiceRolled, RollRevealed
from domain.text.refusal import require
from domain.text.words import Seq


class RevealRolls(Command, frozen=True, tag="roll.reveal"):
    """Show everyone the hidden rolls of an entry. A player can show their own private ones."""

    verb: ClassVar = "reveal"
    argument: ClassVar = "entry"

    entry: Seq

    def cites(self, state: State) -> Citation:
        return Citation(self.entry, self.entry)

    def plan(self, context: Context) -> Steps:
        entry, me = context.cited(), context.me
        hidden = [
            RollRevealed(entry.seq, place, to_builtins(event))
            for place, event in enumerate(entry.events)
            if isinstance(event, DiceRolled) and isinstance(event.audience, tuple)
            # A private scene's rolls name it, and are not one member's to show.
            if me.is_referee
            or (me.id == entry.actor and me.id in event.audience and not event.within)
        ]
        require(hidden, f"Entry {entry.seq} has no hidden roll that you can show.", "not_found")
        return emit(*hidden)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        return ()  # It starts from an entry, and `actions` starts from the state.
