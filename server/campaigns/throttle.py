"""How fast a reader may ask. A member goes by their seat, and a lurker by where they ask from."""

from time import monotonic

from domain.text.refusal import Refused
from server.campaigns.campaign import Seat, Visitor

MIN_BURST = 256
BURST_SECONDS = 5
LURKERS_SHARES = (0.25, 1, 4)
"""Of a member's rate and burst: for one connection, for one address, and for all lurkers."""
_MAX_BUCKETS = 20_000


def spend(seat: Seat, rate: int) -> None:
    """A token bucket, kept as one number: the time at which it will be full again."""
    if not rate:
        return
    if seat.visitor:
        _spend_as_lurker(seat.campaign.buckets, seat.visitor, rate)
        return
    # A read-only token may be public, and its readers must not use up its member's turn.
    buckets, whose = seat.campaign.buckets, (seat.admits.member, seat.admits.read_only)
    buckets[whose] = _after_one(buckets.get(whose, 0.0), rate, 1, "A member's")


def _spend_as_lurker(buckets: dict[object, float], visitor: Visitor, rate: int) -> None:
    """A refused request costs nothing, so one who asks too fast takes no more than their share."""
    if len(buckets) > _MAX_BUCKETS:
        now = monotonic()
        for full in [whose for whose, full_at in buckets.items() if full_at < now]:
            del buckets[full]
    called = {visitor: "A lurker's", visitor.address: "One address's", None: "All lurkers'"}
    buckets |= {
        whose: _after_one(buckets.get(whose, 0.0), rate, share, name)
        for (whose, name), share in zip(called.items(), LURKERS_SHARES, strict=True)
    }


def _after_one(full_at: float, rate: int, share: float, whose: str) -> float:
    now = monotonic()
    full_at = (full_at if full_at > now else now) + 1 / (rate * share)
    owed = full_at - now
    if owed > BURST_SECONDS and owed * rate > MIN_BURST:
        limit = f"{rate * share:,.10g} a second"
        raise Refused(
            "rate_limited", f"{whose} requests are limited to {limit}. Send it again in a moment."
        )
    return full_at
