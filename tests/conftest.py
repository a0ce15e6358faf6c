import os
import re
import resource

import aiohttp
import pytest
from hypothesis import settings
from playwright.async_api import async_playwright

from server.serve import MAX_OPEN_FILES
from tests.support import programs
from tests.support.server import Seat, Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Settings of the caller's that would change what the programs print, or where they connect.
INHERITED = r"HARDTACK_.*|FORCE_COLOR|NO_COLOR|TTY_.*|COLUMNS|LINES|(?i:(https?|all)_proxy)"


def pytest_configure():
    for name in [each for each in os.environ if re.fullmatch(INHERITED, each)]:
        del os.environ[name]
    # A shell allows 1,024 open files or only 256, and some tests hold more sockets than that.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MAX_OPEN_FILES)), hard))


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
    program = programs.browser()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        yield browser
        await browser.close()
