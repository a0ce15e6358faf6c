"""The one place where the server reads the time."""

from datetime import UTC, datetime

from domain.table.times import stamp


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def stamp(self) -> str:
        return stamp(self.now())
