"""An entry as events, and replaying entries into state."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.json import Decoder

import domain.rulesets  # noqa: F401  (their steps and traits are stored in events)
from domain.state import AnyEvent, Fold, State
from domain.stored import revive


class Entry(Struct, frozen=True):
    seq: int
    id: str
    at: str
    actor: str
    hash: str
    events: tuple[AnyEvent, ...]


decode_entry = Decoder(Entry, dec_hook=revive).decode


def replay(state: State, entries: Iterable[Entry]) -> State:
    """Apply what happened. No rule runs, so fixing a rule cannot change history."""
    fold, seq, hash = Fold(state), state.seq, state.hash
    apply = fold.apply
    for entry in entries:
        for event in entry.events:
            apply(event)
        seq, hash = entry.seq, entry.hash
    return fold.state(seq, hash)
