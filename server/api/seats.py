"""What a token opens, and a QR code that takes its link to another device."""

from io import BytesIO
from typing import Annotated

import segno
from aiohttp import web
from msgspec import Meta, Struct

from domain.model.table import Role
from domain.text.refusal import require
from server.api.http import Call
from server.runtime.fair import give_way

PNG = "image/png"
MAX_LINK = 400


class OwnSeat(Struct):
    member: str
    name: str
    role: Role
    read_only: bool
    title: str
    """The campaign's name."""
    seq: int
    public_url: str
    """The address that the server puts in links."""


async def own_seat(call: Call) -> OwnSeat:
    """Whose token this is, and whether it can only read."""
    seat, url = call.seat, call.services.public_url
    me, state = seat.member, seat.campaign.state
    return OwnSeat(me.id, me.name, me.role, seat.admits.read_only, state.table.name, state.seq, url)


class Link(Struct, forbid_unknown_fields=True):
    link: Annotated[str, Meta(min_length=1)]


async def qr_code(call: Call) -> web.Response:
    """A link as a QR code. It is sent in the body, since it may hold a token, and is not kept."""
    fits = len(call.body.link.encode()) <= MAX_LINK
    require(fits, f"A QR code holds {MAX_LINK} bytes at most.", "over_limit")
    await give_way(call.seat.campaign.id)
    picture = BytesIO()
    # Choosing the best mask would take most of the time, and a token is random enough for any.
    segno.make_qr(call.body.link, mask=0).save(picture, kind="png", scale=8)
    return web.Response(body=picture.getvalue(), content_type=PNG)
