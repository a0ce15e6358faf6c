"""Connections last behind a reverse proxy."""

import asyncio
import os
import subprocess
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest
from aiohttp import WSMsgType
from playwright.async_api import expect

from tests.support import programs
from tests.support.pictures import phone_photo
from tests.support.server import Seat, free_port, until

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
FOLLOW = """(url) => {
  const note = (tag, text) => document.body.append(
    Object.assign(document.createElement(tag), { textContent: text }));
  const source = new EventSource(url);
  source.onmessage = (event) => note("li", JSON.parse(event.data).seq);
  source.addEventListener("problem", (event) => note("p", JSON.parse(event.data).code));
}"""


@pytest.fixture
def caddy(own_server, tmp_path):
    """Our Caddyfile, in plain HTTP on loopback, with no admin port. Gives its address."""
    url, log = f"http://127.0.0.1:{free_port()}", tmp_path / "caddy.log"
    options = "{\n\tadmin off\n\tauto_https off\n\tdefault_bind 127.0.0.1\n}\n"
    (tmp_path / "Caddyfile").write_text(options + CADDYFILE.read_text())
    env = os.environ | {"HARDTACK_DOMAIN": url, "HARDTACK_UPSTREAM": f"127.0.0.1:{own_server.port}"}
    env |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    with (
        log.open("w") as out,
        subprocess.Popen([programs.caddy(), "run"], cwd=tmp_path, env=env, stderr=out) as process,
    ):
        try:
            until(lambda: "serving initial" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield url
        finally:
            process.kill()


async def test_an_event_source_outlasts_a_restart_behind_caddy(http, own_server, caddy, browser):
    referee = await Seat.found(http, own_server)
    ticket = (await referee.call("POST", "tickets"))[1]["ticket"]
    page = await browser.new_page()
    # Another origin than Caddy's, as an overlay's would be.
    await page.goto(f"{own_server.url}/healthz")
    await page.evaluate(FOLLOW, f"{caddy}/v1/campaigns/{referee.campaign}/stream?ticket={ticket}")
    await expect(page.locator("li")).to_have_text(["1"])

    await asyncio.to_thread(own_server.stop)
    # It came back after being turned away, so it will as often as it takes.
    await expect(page.locator("p").nth(1)).to_have_text("unavailable")
    async with http.get(f"{caddy}/readyz") as response:
        assert response.status == 502

    await asyncio.to_thread(own_server.start)
    await referee.send("dice.roll", expression="d6")
    await expect(page.locator("li")).to_have_text(["1", "2"])


async def test_a_phones_photo_passes_caddy(http, own_server, caddy):
    referee = (await Seat.found(http, own_server)).on(SimpleNamespace(url=caddy))
    status, image = await referee.call("POST", "images", data=BytesIO(phone_photo()))
    assert (status, image["type"]) == (201, "image/jpeg")


async def test_a_quiet_socket_is_pinged_well_before_nginx_would_close_it(referee):
    async with referee.http.ws_connect(f"{referee.url}/v1/ws", autoping=False) as socket:
        wish = {"op": "subscribe", "campaign": referee.campaign, "token": referee.token, "after": 1}
        await socket.send_json(wish)
        assert (await socket.receive_json())["op"] == "live"
        assert (await socket.receive(timeout=40)).type is WSMsgType.PING
