"""Deciding a command with practice dice, which have nothing to do with any member's seed."""

from itertools import cycle, islice

from domain.catalogue.deciding import decide, rules_of
from domain.dice.sources import face, words_from
from domain.engine.reading import Request, read_request
from domain.engine.tx import Tx
from domain.model.entry import Past
from domain.model.state import State
from domain.model.table import Member
from domain.text.refusal import Refused

_LOW, _HIGH = False, True
_LEANINGS = ((_LOW,), (_HIGH,), (_LOW, _HIGH), (_HIGH, _LOW), (), ())
_LOADED_DICE = 24
"""The rest fall as they may, or a tie that is rolled again would never end."""


class _PracticeDice:
    def __init__(self, leaning: tuple[bool, ...], seed: int) -> None:
        self._ends = islice(cycle(leaning), _LOADED_DICE)
        self._words = words_from(b"practice", str(seed))
        self.is_used = False

    def public(self, sides: int, /) -> int:
        self.is_used, is_high = True, next(self._ends, None)
        return face(self._words, sides) if is_high is None else sides if is_high else 1

    hidden = public


def request_for(state: State, command: dict[str, object]) -> Request:
    return read_request(rules_of(state.table), command | {"id": "preview"})


def trials(
    state: State, request: Request, sender: Member, at: str, past: Past
) -> tuple[list[Tx], list[Refused]]:
    """One trial if it needs no dice. Otherwise several, from the worst luck to the best."""
    accepted, refused = list[Tx](), list[Refused]()
    for seed, leaning in enumerate(_LEANINGS):
        dice = _PracticeDice(leaning, seed)
        try:
            accepted.append(decide(state, request, sender, at, dice, past))
        except Refused as refusal:
            refused.append(refusal)
        if not dice.is_used:
            break
    if not accepted:
        raise refused[0]
    return accepted, refused
