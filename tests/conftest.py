import shutil

import aiohttp
import pytest
from hypothesis import settings
from playwright.async_api import async_playwright

from tests.support.server import Seat, Server

BROWSERS = ("chromium", "chromium-browser", "chrome", "google-chrome", "google-chrome-stable")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared. A test that stops or harms a server takes `own_server`."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server
    assert "unexpected failure" not in server.log


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "server") as server:
        yield server


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
async def referee(http, server):
    return await Seat.found(http, server)


@pytest.fixture
async def browser():
    """The system's own Chromium, driven by Playwright."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert program, "No chromium or chrome is on PATH. `make browser` installs one."
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        await browser.close()
