"""Readings of the log that all of one audience share: a crowd costs what one reader does."""

from collections.abc import Awaitable, Callable, Hashable
from copy import copy
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from server.campaigns.campaign import Seat
from server.runtime.fair import give_way
from server.runtime.once import Once
from server.storage.marks import Marks

T = TypeVar("T")

MAX_BYTES = 16 * 1024 * 1024
_REFEREES, _PUBLIC = "+", "*"


class SharedReadings:
    """Each is of one head, by its hash, so none can be out of date."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._once = Once(MAX_BYTES)

    async def read(self, seat: Seat, what: Hashable, make: Callable[[Seat], Awaitable[T]]) -> T:
        """`make` must go only by what its reader is shown. Nobody may change what it gives.

        Its seat stands still, since a role that changed halfway would leak to the others.
        """
        while True:
            still = replace(seat, campaign=copy(seat.campaign))
            campaign, reader = still.campaign, still.member
            head = campaign.id, campaign.epoch, campaign.state.hash
            audience = _REFEREES
            if not reader.is_referee:
                confidants = await self._once.get(
                    head, partial(self._marks.confidants, campaign.id, campaign.state.seq)
                )
                audience = reader.id if reader.id in confidants else _PUBLIC
            reading = await self._once.get((head, audience, what), partial(make, still))
            await give_way(campaign.id)  # All who waited for it have woken at once.
            if seat.member.is_referee == reader.is_referee:
                return reading

    def close(self) -> None:
        self._once.close()
