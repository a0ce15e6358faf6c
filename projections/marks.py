"""What an entry is filed under, so that a few can be found among years of them."""

from msgspec import Struct
from msgspec.json import Decoder

_FILED = frozenset({"wealth.changed", "note.written"})


class _Event(Struct):
    type: str
    images: tuple[str, ...] = ()
    image: str | None = None


class _Entry(Struct):
    events: list[_Event]


_decode = Decoder(_Entry).decode


def marks(entry: bytes) -> set[str]:
    events = _decode(entry).events
    images = {f"image:{hash}" for event in events for hash in (*event.images, event.image) if hash}
    return images | {event.type for event in events if event.type in _FILED}
