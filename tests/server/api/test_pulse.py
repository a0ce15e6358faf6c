import asyncio

from aiohttp import WSMsgType

from server.api import pulse
from server.runtime.clock import Clock
from server.runtime.settings import Settings
from server.serve import running
from tests.support.server import PATIENCE, free_port


async def test_a_quiet_socket_is_pinged_and_dropped_once_it_stops_answering(
    http, tmp_path, monkeypatch
):
    monkeypatch.setattr(pulse, "QUIET_SECONDS", 0.4)
    port = free_port()
    async with (
        running(Settings(tmp_path, None, "127.0.0.1", port, None, False), Clock()),
        http.ws_connect(f"http://127.0.0.1:{port}/v1/ws", autoping=False) as ws,
        asyncio.timeout(PATIENCE),
    ):
        await ws.ping(b"there?")
        assert (await ws.receive())[:2] == (WSMsgType.PONG, b"there?")
        assert (await ws.receive()).type is WSMsgType.PING
        await ws.pong()
        assert (await ws.receive()).type is WSMsgType.PING
        assert (await ws.receive()).type in (WSMsgType.CLOSED, WSMsgType.ERROR)
