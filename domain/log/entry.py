"""Decoding entries, and replaying them into state."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.json import Decoder

import domain.rulesets  # noqa: F401  (their steps and traits are stored in events)
from domain.aggregates.table import GameRewound
from domain.entry import Entry
from domain.state import NO_STATES, Fold, State
from domain.stored import revive

decode_entry = Decoder(Entry, dec_hook=revive).decode


def replay(
    state: State, entries: Iterable[Entry], earlier: Mapping[int, State] = NO_STATES
) -> State:
    """Apply what happened. No rule runs, so fixing a rule cannot change history."""
    fold, seq, hash = Fold(state, earlier), state.seq, state.hash
    apply = fold.apply
    for entry in entries:
        for event in entry.events:
            apply(event)
        seq, hash = entry.seq, entry.hash
    return fold.state(seq, hash)


def rewinds_in(entries: Iterable[Entry]) -> list[int]:
    """The states that `replay` must be handed for these entries."""
    return [event.to for entry in entries for event in entry.events if type(event) is GameRewound]


def replay_whole(entries: Sequence[Entry]) -> State:
    """From entry 1, with every entry to hand."""
    state, earlier = State(), dict[int, State]()
    for stop in sorted({*rewinds_in(entries), len(entries)}):
        state = earlier[stop] = replay(state, entries[state.seq : stop], earlier)
    return state
