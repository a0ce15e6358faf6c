"""How fast one member may ask. It goes by seat, since behind a proxy all share one address."""

from time import monotonic

from domain.text.refusal import Refused
from server.campaigns.campaign import Seat

MIN_BURST = 256
BURST_SECONDS = 5


def spend(seat: Seat, rate: int) -> None:
    """A token bucket, kept as one number: the time at which it will be full again."""
    if not rate:
        return
    # A read-only token may be public, and its readers must not use up its member's turn.
    buckets, whose = seat.campaign.buckets, (seat.admits.member, seat.admits.read_only)
    now, full_at = monotonic(), buckets.get(whose, 0.0)
    full_at = (full_at if full_at > now else now) + 1 / rate
    owed = full_at - now
    if owed > BURST_SECONDS and owed * rate > MIN_BURST:
        raise Refused(
            "rate_limited",
            f"A member's requests are limited to {rate:,} a second. Send it again in a moment.",
        )
    buckets[whose] = full_at
