"""An entry as events, and the earlier entries that a command may cite."""

from msgspec import Struct

from domain.model.state import AnyEvent, State


class Entry(Struct, frozen=True, gc=False):
    seq: int
    id: str
    at: str
    actor: str
    hash: str
    events: tuple[AnyEvent, ...]


class Citation(Struct, frozen=True):
    """State holds no history, so a command says what it needs of it, and is handed that."""

    first: int = 1
    last: int = 0
    state: int | None = None
    """The `seq` of a state that it needs as well."""
    images: tuple[str, ...] = ()
    also: tuple[int, ...] = ()
    """Single entries, beside the stretch."""


class Past(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    """As the sender may see them."""
    state: State | None = None
    images: tuple[str, ...] = ()
    """Those cited that the sender has uploaded."""
