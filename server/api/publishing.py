"""The public address: publishing it, reading it back and withdrawing it."""

from typing import Annotated

from msgspec import Meta, Struct

from server.api.http import Call
from server.storage.vault import fresh


class PublicAddress(Struct):
    link: Annotated[str | None, Meta(description="Null while the game is not published")]


async def address(call: Call) -> PublicAddress:
    """The address at which anyone can read what a spectator reads, if there is one."""
    id, entry = call.seat.campaign.id, call.seat.campaign.state.table.published_in
    token = entry and await call.services.campaigns.vault.address(id, entry)
    return PublicAddress(call.services.link(id, token) if token else None)


async def publish(call: Call) -> PublicAddress:
    """Publish a new read-only address for lurkers. Any earlier one ends."""
    await call.services.journal.send(call.seat, {"id": fresh(), "type": "address.publish"})
    return await address(call)


async def withdraw(call: Call) -> None:
    """Withdraw the public address. Lurkers' open connections close at once."""
    await call.services.journal.send(call.seat, {"id": fresh(), "type": "address.withdraw"})
