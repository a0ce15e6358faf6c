"""The bytes that go out on a websocket: framed once for an audience, and written once a turn."""

import asyncio
from struct import pack

from aiohttp import WSCloseCode, web
from msgspec import Struct, json

from server.api.feeds import MAX_BACKLOG_BYTES
from server.api.http import MAX_STALL_SECONDS
from server.api.problems import MAX_BODY_BYTES
from server.runtime.fair import DOOR, give_way

_encode = json.Encoder().encode


def framed(frame: Struct) -> bytes:
    """Framed here (RFC 6455, 5.2) so that a whole audience shares one copy, with no await."""
    text = _encode(frame)
    size = len(text)
    if size < 126:
        return pack("!BB", 0x81, size) + text
    return (pack("!BBH", 0x81, 126, size) if size < 2**16 else pack("!BBQ", 0x81, 127, size)) + text


class Response(web.WebSocketResponse):
    """aiohttp closes by itself too: when the client does, and on too long a frame."""

    wire: "Wire | None" = None

    async def close(
        self, *, code: int = WSCloseCode.OK, message: bytes = b"", drain: bool = True
    ) -> bool:
        if code == WSCloseCode.OK:  # A crowd may leave all at once, as it came.
            await give_way(DOOR)
        if self.wire:
            self.wire.flush()
        if code == WSCloseCode.MESSAGE_TOO_BIG:
            message = f"A frame holds {MAX_BODY_BYTES:,} bytes at most.".encode()
        return await super().close(code=code, message=message, drain=drain)


class Wire:
    def __init__(self, ws: Response, transport: asyncio.Transport, unsent: list["Wire"]) -> None:
        self.ws, self.transport, ws.wire = ws, transport, self
        self._unsent = unsent
        """Shared by a server's wires: those that were pushed to in this turn of the loop."""
        self._outbox: list[bytes] = []

    def push(self, data: bytes) -> None:
        """An entry and its ack cost one system call, and a round trip's calls come together."""
        if not self._outbox:
            if not self._unsent:
                asyncio.get_running_loop().call_soon(self._flush_all)
            self._unsent.append(self)
        self._outbox.append(data)

    def _flush_all(self) -> None:
        wires = self._unsent.copy()
        self._unsent.clear()
        for wire in wires:
            wire.flush()

    def flush(self) -> None:
        transport, outbox, self._outbox = self.transport, self._outbox, []
        if not outbox or self.ws.closed or transport.is_closing():
            return
        # The transport's buffer is this subscriber's queue. Dropped, it resumes by its cursor.
        if transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            transport.abort()
        else:
            transport.write(b"".join(outbox))

    async def drain(self) -> None:
        self.flush()
        for _ in range(MAX_STALL_SECONDS * 100):
            if self.transport.is_closing():
                break
            if self.transport.get_write_buffer_size() < MAX_BACKLOG_BYTES // 4:
                return
            await asyncio.sleep(0.01)
        self.transport.abort()
        raise ConnectionResetError

    async def close(self, code: int, why: str = "") -> None:
        try:
            async with asyncio.timeout(1):
                await self.ws.close(code=code, message=why.encode(), drain=False)
        except TimeoutError:
            self.transport.abort()
