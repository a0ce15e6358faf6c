"""The keys that sign Web Push. A subscription works only with the one that it was made with.

Every server on one Redis has the same ring. A restore adds the backup's keys, and removes none.
"""

import asyncio
from contextlib import suppress
from typing import Any

from yarl import URL

from server.notices.devices import Device
from server.storage import keys
from server.storage.writer import Writer

_PRESENT = "present"
"""The field that names the key for new subscriptions. The others map public keys to private."""


class Keyring:
    def __init__(self, writer: Writer, public_url: str) -> None:
        self._writer = writer
        # Push services want a way to reach whoever sends, and take only https or mailto.
        self._contact = f"https://{URL(public_url).host_subcomponent}"

    async def _field(self, name: str) -> str | None:
        stored: Any = await self._writer.redis.hget(keys.PUSH_KEYS, name)
        return stored.decode() if stored else None

    async def present(self) -> str:
        """Its public half. It is made when it is first asked for."""
        while (public := await self._field(_PRESENT)) is None:
            await self.adopt(await asyncio.to_thread(_new_ring))
        return public

    async def adopt(self, ring: dict[str, bytes]) -> None:
        """Its present key becomes ours only if we have none."""
        for field, value in (await asyncio.to_thread(_sound, ring) if ring else {}).items():
            await self._writer.command("HSETNX", keys.PUSH_KEYS, field, value)

    async def sealed(self, device: Device, text: bytes) -> tuple[str, bytes]:
        """The authorization and the body of a request.

        It raises `KeyError` if the device's key is not here, and `ValueError` if its own are bad.
        """
        if device.server_key == _PRESENT or not (private := await self._field(device.server_key)):
            raise KeyError(device.server_key)
        return await asyncio.to_thread(_sealed, device, text, private, self._contact)


# These run on a thread, so that the first one's import holds up no table.


def _new_ring() -> dict[str, bytes]:
    from server.notices import web_push

    public = web_push.public_key(private := web_push.new_key())
    return {public: private.encode(), _PRESENT: public.encode()}


def _sound(ring: dict[str, bytes]) -> dict[str, bytes]:
    """Without what a damaged backup has spoilt. The present key is named last."""
    from server.notices import web_push

    found = {}
    for public, private in ring.items():
        with suppress(ValueError):
            if web_push.public_key(private.decode()) == public:
                found[public] = private
    if ring.get(_PRESENT, b"").decode(errors="replace") in found:
        found[_PRESENT] = ring[_PRESENT]
    return found


def _sealed(device: Device, text: bytes, private: str, contact: str) -> tuple[str, bytes]:
    from server.notices import web_push

    origin = str(URL(device.endpoint).origin())
    return web_push.authorization(private, origin, contact), web_push.encrypted(text, device.keys)
