"""What a token opens, and a QR code that takes its link to another device."""

import asyncio
from io import BytesIO
from typing import Annotated

import segno
from aiohttp import web
from msgspec import Meta, Struct

from domain.model.table import Role
from server.api.http import Call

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
    link: Annotated[str, Meta(min_length=1, max_length=MAX_LINK)]


def _drawn(link: str) -> bytes:
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="png", scale=8)
    return picture.getvalue()


async def qr_code(call: Call) -> web.Response:
    """A link as a QR code. It is sent in the body, since it may hold a token, and is not kept."""
    return web.Response(body=await asyncio.to_thread(_drawn, call.body.link), content_type=PNG)
