"""Decoding entries, and replaying them into state."""

from collections.abc import Iterable

from msgspec.json import Decoder

import domain.rulesets  # noqa: F401  (their steps and traits are stored in events)
from domain.entry import Entry
from domain.state import Fold, State
from domain.stored import revive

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
