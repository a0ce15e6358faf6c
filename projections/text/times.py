"""A moment, on the campaign's own clocks."""

from datetime import datetime
from zoneinfo import ZoneInfo


def local_time(stamp: str, zone: str) -> str:
    when = datetime.fromisoformat(stamp).astimezone(ZoneInfo(zone))
    return f"{when:%a} {when.day} {when:%b %H:%M %Z}"
