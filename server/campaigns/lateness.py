"""A command that comes late must not act in a situation that its sender never saw."""

from msgspec import Struct

from domain.catalogue.deciding import context_for
from domain.model.state import State
from domain.model.table import Member
from domain.text.refusal import require
from projections.views.waiting import waits


class Seen(Struct, frozen=True):
    """The last entry that a command's sender knew of."""

    seq: int
    at: str
    """Empty if the log has no such entry."""
    is_strict: bool

    def require_current(self, state: State, sender: Member) -> None:
        if state.seq == self.seq:
            return
        why = "The game has moved on since you sent this."
        require(self.at and not self.is_strict, why, "moved_on")
        mine = (wait for wait in waits(context_for(state, sender)) if wait.mine)
        is_new = any(wait.since and wait.since > self.at for wait in mine)
        require(not is_new, f"{why} Something new is waiting for you.", "moved_on")
