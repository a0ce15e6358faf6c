"""What members do over HTTP besides reading: commands, invitations, tokens and images."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import web
from msgspec import Raw, Struct
from msgspec.structs import replace

from domain.engine.reading import CommandId
from domain.log.record import Record
from domain.model.table import Member
from domain.text.refusal import Refused, require
from server.api.departures import while_connected
from server.api.http import MAX_STALL_SECONDS, Call, bearer
from server.api.shapes import RawEntry, SeenSeq, Strict
from server.campaigns.campaign import Seat
from server.services import Invited
from server.storage.images import Album, Image
from server.storage.vault import TICKET_SECONDS, fingerprint


class CommandQuery(Struct, forbid_unknown_fields=True):
    seen: SeenSeq = None
    strict: Strict = False


def as_answer(record: Record, seat: Seat, sender: Member) -> bytes:
    """`sender` is from before the command, which may revoke the very token that sent it."""
    table = seat.campaign.state.table
    return record.shown_to(table.members.get(sender.id, sender), table)


async def command(call: Call) -> bytes:
    """Send a command. The same id again gets the first entry again."""
    seat, sender, journal = call.seat, call.seat.member, call.services.journal
    seen = await journal.seen(seat.campaign, call.query.seen, call.query.strict)
    return as_answer(await journal.send(seat, call.body, seen), seat, sender)


class Cancellation(Struct, forbid_unknown_fields=True):
    id: CommandId


class Cancelled(Struct):
    entry: RawEntry | None
    """The command's entry, if it came first. Otherwise null."""


async def cancel(call: Call) -> Cancelled:
    """Stop a command of yours that has had no answer, or learn that it was carried out."""
    record = await call.services.journal.cancel(call.seat, call.body.id)
    return Cancelled(Raw(as_answer(record, call.seat, call.seat.member)) if record else None)


async def invite(call: Call) -> Invited:
    """Seat a new member."""
    return await call.services.invite(call.seat, call.body)


async def reissue(call: Call) -> Invited:
    """Revoke a member's tokens and issue a new one: your own, or as a referee anyone's."""
    return await call.services.reissue(call.seat, call["member"])


async def revoke(call: Call) -> None:
    """Revoke a member's tokens. Their open connections close at once."""
    await call.services.revoke(call.seat, call["member"])


async def read_only_token(call: Call) -> Invited:
    """A token that reads what you read and can do nothing. It is revoked with yours."""
    seat, id = call.seat, call.seat.campaign.id
    admits = replace(seat.admits, below_referee=not seat.member.is_referee)
    token = await call.services.campaigns.vault.issue_read_only(id, admits)
    return Invited(seat.member.id, token, call.services.link(id, token))


class Ticket(Struct):
    ticket: str
    seconds: int


async def ticket(call: Call) -> Ticket:
    """A short-lived pass for the event stream, for an EventSource, which can send no header."""
    seat = call.seat
    # Lurkers share one, or strangers could fill the store with them.
    shared = fingerprint(f"ticket {bearer(call.request)}")[:32] if seat.visitor else None
    made = await call.services.campaigns.vault.ticket(seat.campaign.id, seat.admits, shared)
    return Ticket(made, TICKET_SECONDS)


async def upload(call: Call) -> Image:
    """Store an image, scaled and without its metadata. Posts name it by the hash answered."""
    with while_connected(call.request):
        return await call.services.upload(call.seat, _arriving(call.request))


async def _arriving(request: web.Request) -> AsyncIterator[bytes]:
    """One that stalls would keep its place in the campaign's queue for good."""
    while True:
        try:
            async with asyncio.timeout(MAX_STALL_SECONDS):
                chunk = await request.content.readany()
        except TimeoutError:
            raise Refused("malformed", "The upload stopped before its end.") from None
        if not chunk:
            return
        yield chunk


async def album(call: Call) -> Album:
    """Every image that the campaign holds, with its size and whether anything shows it."""
    return await call.services.images.album(call.seat.campaign.id)


async def delete_image(call: Call) -> None:
    """Delete an image for good. Posts and portraits keep its hash, and show that it is gone."""
    id, hash = call.seat.campaign.id, call["hash"]
    require(
        await call.services.images.has(id, hash), "The campaign has no such image.", "not_found"
    )
    await call.services.images.delete(id, hash)
