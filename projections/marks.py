"""What an entry is filed under, so that a few can be found among years of them."""

from msgspec import Struct
from msgspec.json import Decoder

_FILED = frozenset({"wealth.changed", "note.written"})


class _Event(Struct):
    type: str


class _Entry(Struct):
    events: list[_Event]


_decode = Decoder(_Entry).decode


def marks(entry: bytes) -> set[str]:
    return {event.type for event in _decode(entry).events if event.type in _FILED}
