"""A browser that a member has asked to be notified on, and what they are shown of it."""

from datetime import datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from domain.model.table import Member, Table

MAX_DEVICES = 10
"""For each member. A browser that is thrown away says nothing, so one more replaces the oldest."""

Base64 = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]+={0,2}$(?!\n)", max_length=100)]
Hour = Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$(?!\n)", examples=["22:00"])]


class QuietHours(Struct, frozen=True, forbid_unknown_fields=True):
    start: Hour
    end: Hour
    zone: Annotated[str, Meta(max_length=64, examples=["Europe/London"])]

    def hold(self, moment: datetime) -> bool:
        now = f"{moment.astimezone(ZoneInfo(self.zone)):%H:%M}"
        if self.start <= self.end:
            return self.start <= now < self.end
        return now >= self.start or now < self.end


class BrowserKeys(Struct, frozen=True):
    p256dh: Base64
    auth: Base64


class Subscription(Struct, forbid_unknown_fields=True):
    endpoint: Annotated[str, Meta(pattern=r"^[!-~]+$(?!\n)", max_length=2000)]
    keys: BrowserKeys
    server_key: Annotated[
        Base64 | None, Meta(description="The one that it was made with; by default the present one")
    ] = None
    quiet: QuietHours | None = None


class Device(Struct, frozen=True):
    id: str
    member: str
    revocations: int
    """The member's when it was added: a stolen token must not leave a device behind."""
    endpoint: str
    """It is never logged or shown again."""
    keys: BrowserKeys
    server_key: str
    quiet: QuietHours | None
    added_at: str

    def reader(self, table: Table) -> Member | None:
        """None once the token that added it has ended."""
        member = table.members.get(self.member)
        return member if member and member.revocations == self.revocations else None


class DeviceStatus(Struct):
    id: str
    host: Annotated[str, Meta(description="Of its push service")]
    quiet: QuietHours | None
    added_at: str
    delivered_at: Annotated[str | None, Meta(description="When its service last took a notice")]
    problem: str | None


class Devices(Struct):
    server_key: Annotated[str, Meta(description="The `applicationServerKey` to subscribe with")]
    devices: list[DeviceStatus]


class Tested(Struct):
    accepted: Annotated[
        bool, Meta(description="By the push service, which cannot say it was shown")
    ]
    problem: str | None
    removed: Annotated[bool, Meta(description="The subscription had ended, so make a new one")]
