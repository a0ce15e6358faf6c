"""A bad line between a browser and a real server."""

import asyncio
from contextlib import asynccontextmanager, suppress

from yarl import URL


class Line:
    """`to_server` and `to_page` each let bytes pass while set. What is held up comes late."""

    def __init__(self, seat):
        self.target, self._ends, self._is_cut = URL(seat.url).port, set(), False
        self.to_server, self.to_page = asyncio.Event(), asyncio.Event()
        self.mend()

    def stall(self):
        self.to_server.clear()
        self.to_page.clear()

    def cut(self):
        """Every connection ends, with whatever it held, and no new one is let through."""
        self._is_cut = True
        for end in self._ends:
            end.transport.abort()

    def mend(self):
        self._is_cut = False
        self.to_server.set()
        self.to_page.set()

    async def join(self, from_page, to_page):
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
            self._ends |= {to_page, to_server}
            if self._is_cut:
                self.cut()
            await asyncio.gather(
                _carry(from_page, to_server, self.to_server),
                _carry(from_server, to_page, self.to_page),
            )
        to_page.close()


async def _carry(reader, writer, is_open):
    with suppress(OSError):
        while data := await reader.read(65536):
            await is_open.wait()
            if not writer.is_closing():
                writer.write(data)
    await is_open.wait()
    writer.close()


@asynccontextmanager
async def line_to(seat):
    """Gives the line, whose `link` is the seat's by way of it."""
    line = Line(seat)
    listener = await asyncio.start_server(line.join, "127.0.0.1", 0)
    port = listener.sockets[0].getsockname()[1]
    line.link = seat.link.replace(seat.url, f"http://127.0.0.1:{port}")
    try:
        yield line
    finally:
        listener.close()
        line.cut()
        line.mend()
