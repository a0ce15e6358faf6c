"""One socket's commands to a campaign take effect in the order that they were first sent.

A command that is refused for a passing cause will be sent again. Until it is, those behind it are
refused in the same way.
"""

from collections.abc import Callable
from itertools import count
from time import monotonic

from msgspec import Struct

from domain.text.refusal import Refused
from server.campaigns.tasks import PASSING

PAUSE_SECONDS = 0.9
"""A new command after so long a silence is from a client that has waited, and let the rest go."""
PATIENCE_SECONDS = 5
"""A command that is not sent again within this has been given up."""
MAX_OWED = 2000
MAX_CAMPAIGNS = 256
_EARLIER = " An earlier command was refused. Send them again in the order that they went."


class _Owed(Struct):
    why: Refused
    places: dict[int, int]
    """By the hash of a command's id, which may be of any length."""
    first: int
    first_seen: float
    """When the first in line was last refused, or became the first."""
    last_seen: float


class Order:
    def __init__(self, now: Callable[[], float] = monotonic) -> None:
        self._now, self._places = now, count()
        self._owed: dict[str, _Owed] = {}

    def place(self, campaign: str, id: object) -> int:
        """Of a command that has just come. One that is sent again keeps its place."""
        place = next(self._places)
        if (owed := self._owed.get(campaign)) is None:
            return place
        now, kept = self._now(), owed.places.get(hash(id))
        has_moved_on = kept is None and now - owed.last_seen > PAUSE_SECONDS
        if has_moved_on or (kept != owed.first and now - owed.first_seen > PATIENCE_SECONDS):
            del self._owed[campaign]
            return place
        owed.last_seen = now
        return place if kept is None else kept

    def require_next(self, campaign: str, place: int) -> None:
        if (owed := self._owed.get(campaign)) and place > owed.first:
            raise Refused(owed.why.code, f"{owed.why.detail}{_EARLIER}")

    def settle(self, campaign: str, id: object) -> None:
        """The command is going to the journal, or can never be carried out."""
        owed = self._owed.get(campaign)
        if owed is None or (place := owed.places.pop(hash(id), None)) is None:
            return
        if not owed.places:
            del self._owed[campaign]
        elif place == owed.first:
            owed.first = min(owed.places.values())
            owed.first_seen = owed.last_seen = self._now()

    def refused(self, campaign: str, id: object, place: int, why: Refused) -> None:
        if why.code not in PASSING:
            self.settle(campaign, id)
            return
        now = self._now()
        if (owed := self._owed.get(campaign)) is None:
            if len(self._owed) >= MAX_CAMPAIGNS:
                del self._owed[next(iter(self._owed))]
            owed = self._owed[campaign] = _Owed(why, {}, place, now, now)
        if place <= owed.first:
            owed.why, owed.first, owed.first_seen, owed.last_seen = why, place, now, now
        elif sum(len(each.places) for each in self._owed.values()) >= MAX_OWED:
            return  # It takes a new place when it comes again, which is still behind these.
        owed.places[hash(id)] = place
