"""The page's spare copy of its seats. Safari erases what a script stored, but not this cookie.

The cookie admits nobody: these two routes only hand back what the page put there. The server keeps
nothing, so the copy outlives a restore.

It is set with no `Path`. A browser then sends it only to this address's own folder, wherever a
proxy has put that. A cookie goes to every port of a host, so the folder is named after the port.
"""

import re
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from domain.text.refusal import require
from server.api.http import Call

NAME = "hardtack_seats"
HEADER = "Hardtack-Page"
MAX_SEATS = 50
MAX_BYTES = 3400
"""A browser drops a cookie over 4 kB, and nginx an answer whose headers are."""
SECONDS = 400 * 24 * 3600
"""The longest that browsers allow."""

_WORD = "[A-Za-z0-9_-]{1,64}"
_SEAT = re.compile(rf"({_WORD}):({_WORD}):({_WORD})(:r)?")
Word = Annotated[str, Meta(pattern=f"^{_WORD}$")]


class KeptSeat(Struct, forbid_unknown_fields=True):
    campaign: Word
    member: Word
    token: Word
    read_only: bool = False

    def __str__(self) -> str:
        return f"{self.campaign}:{self.member}:{self.token}{':r' if self.read_only else ''}"


class KeptSeats(Struct, forbid_unknown_fields=True):
    seats: Annotated[list[KeptSeat], Meta(max_length=MAX_SEATS)]


async def read(call: Call) -> KeptSeats:
    """The seats in this browser's cookie."""
    _require_own_page(call)
    found = map(_SEAT.fullmatch, call.request.cookies.get(NAME, "").split("|"))
    return KeptSeats([KeptSeat(m[1], m[2], m[3], bool(m[4])) for m in found if m][:MAX_SEATS])


async def write(call: Call) -> web.Response:
    """Put these seats in this browser's cookie, in place of any others. None clears it."""
    _require_own_page(call)
    seats = [each for each in map(str, call.body.seats) if _SEAT.fullmatch(each)]
    value = "|".join(seats)
    require(len(value) <= MAX_BYTES, "Those seats do not fit in a cookie.", "over_limit")
    parts = [f"{NAME}={value}", f"Max-Age={SECONDS if seats else 0}", "HttpOnly", "SameSite=Strict"]
    if call.request.headers.get("Origin", "").startswith("https:"):
        parts.append("Secure")
    return web.Response(status=204, headers={"Set-Cookie": "; ".join(parts)})


def _require_own_page(call: Call) -> None:
    """No preflight allows the header, so a browser lets no other origin send it."""
    is_own = HEADER in call.request.headers and _is_same_origin(call)
    require(is_own, "Only this server's own page can do that.", "forbidden")


def _is_same_origin(call: Call) -> bool:
    headers = call.request.headers
    if site := headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    # Over plain HTTP a browser says only this, and only of a write.
    if (origin := headers.get("Origin")) is None:
        return True
    public = call.services.public_url.lower().split("/")[2]
    return origin.partition("://")[2] in (
        call.request.host,
        headers.get("X-Forwarded-Host"),
        public,
    )
