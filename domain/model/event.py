"""What every event has."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Audience = tuple[str, ...] | Literal["all"] | None
"""Who may read an event besides the referees. None is public and can never be sealed."""

REFEREES: tuple[str, ...] = ()

Exact = Annotated[int, Meta(gt=-(2**53), lt=2**53)]
"""An integer that JavaScript reads unchanged, as canonical JSON needs."""


WHISPER = ""
"""What an event is `within` when it rides on a whisper."""


class Circle(Struct, frozen=True):
    """The members who are shown something that the rest of the table is not."""

    members: tuple[str, ...]
    within: str | None


class Event(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    audience: Audience = None
    salt: str | None = None
    within: str | None = None
    """The private scene, by name, or the `WHISPER`, but for which it would have been public."""


class Change(Event, frozen=True):
    """The one shape of a change to a tracked number. `value` is what it now stands at."""

    who: str
    name: str
    by: Exact
    value: Exact
    reason: str
