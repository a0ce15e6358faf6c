"""Who may use a route. What a role may then send is each command's `roles`."""

from enum import StrEnum

from domain.text.refusal import require
from server.campaigns.campaign import Seat


class Who(StrEnum):
    ANYONE = "anyone"
    PAGE = "the server's own page, in a browser"
    HOST = "the host"
    READER = "any member, also by a read-only token"
    REFEREE_READER = "a referee, also by a read-only token"
    MEMBER = "any member"
    MEMBER_OR_HOST = "any member, or the host"
    PLAYER = "a referee or a player"
    REFEREE = "a referee"


_READS = (Who.READER, Who.REFEREE_READER)
_ROLES = {
    Who.REFEREE_READER: ("referee",),
    Who.REFEREE: ("referee",),
    Who.PLAYER: ("referee", "player"),
}


def permit(who: Who, seat: Seat) -> None:
    is_read = who in _READS
    require(is_read or not seat.admits.read_only, "This token can only read.", "forbidden")
    if roles := _ROLES.get(who):
        allowed = " or ".join(f"a {role}" for role in roles)
        require(seat.member.role in roles, f"Only {allowed} can do that.", "forbidden")
