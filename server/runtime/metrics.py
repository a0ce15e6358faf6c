"""What this process counts as it works, for Prometheus."""

import time

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)

# Longer than the time between daily backups, each of which finds lasting damage again.
DAMAGE_SECONDS = 26 * 3600

disable_created_metrics()  # type: ignore[no-untyped-call]
COUNTED = CollectorRegistry()
ProcessCollector(registry=COUNTED)

ENTRIES = Counter("hardtack_entries_appended", "Commands stored as entries.", registry=COUNTED)
COMMANDS_REFUSED = Counter(
    "hardtack_commands_refused", "Commands refused, however sent.", ["code"], registry=COUNTED
)
REQUESTS_REFUSED = Counter(
    "hardtack_requests_refused", "HTTP requests refused.", ["code"], registry=COUNTED
)
APPEND_SECONDS = Histogram(
    "hardtack_append_seconds",
    "One round trip to Redis, with every command that was waiting.",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10),
    registry=COUNTED,
)
REDIS_FAILURES = Counter("hardtack_redis_failures", "Calls to Redis that failed.", registry=COUNTED)
BACKUP_FAILURES = Counter("hardtack_backup_failures", "Failed daily backups.", registry=COUNTED)
DELIVERIES = Counter(
    "hardtack_deliveries",
    "Requests to webhooks and push services.",
    ["kind", "outcome"],
    registry=COUNTED,
)

_damaged: dict[str, float] = {}


def note_damage(campaign: str) -> None:
    _damaged[campaign] = time.monotonic()


def forget_damage(campaign: str) -> None:
    _damaged.pop(campaign, None)


def damaged_campaigns() -> int:
    """A repair made through another server is not heard of here, so a finding runs out."""
    return sum(time.monotonic() - found < DAMAGE_SECONDS for found in _damaged.values())
