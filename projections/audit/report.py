"""What an audit finds."""

from typing import Literal

from msgspec import Struct, field


class Tampered(Exception):
    """Its text says what is wrong with the entry in hand."""


class Head(Struct, frozen=True):
    seq: int
    hash: str


class Unverified(Struct):
    """Counted apart. None of these is a fault, and none has been shown true."""

    sealed_events: int = 0
    table_dice: int = 0
    """Rolls whose faces were thrown by hand."""
    rolls_on_trust: int = 0
    """Their dice follow from their seeds, but the host may have chosen the command's id."""
    hidden_rolls: int = 0
    """The reader may see them, but not their seed."""
    unread_totals: int = 0
    """Rolls in a notation that this version cannot read, so only their faces are checked."""
    overrides: int = 0
    other_revision: int = 0
    """Entries decided under rules that are not this version's."""
    undecided: int = 0
    """Entries that cannot be decided again, since something before them is sealed."""
    rekeys: int = 0


class Report(Struct):
    verdict: Literal["sound", "tampered", "unreadable"] = "sound"
    bad_entry: int | None = None
    problem: str | None = None
    entries: int = 0
    head: Head | None = None
    """The last entry that was found sound."""
    rolls: int = 0
    dice: int = 0
    decided_again: int = 0
    unverified: Unverified = field(default_factory=Unverified)
