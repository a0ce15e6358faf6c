"""The command line reads CA certificates late, and must check a server as strictly as ever."""

import asyncio
import ssl

from aiohttp import web
from aiohttp.test_utils import TestServer as Site

from tests.support.topologies import certificate


async def test_a_server_is_trusted_only_if_its_certificate_is(machine, tmp_path):
    async def campaigns(request):
        return web.json_response({"campaigns": []})

    signed, app = certificate(tmp_path), web.Application()
    app.router.add_get("/v1/campaigns", campaigns)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(signed)
    site = Site(app)
    await site.start_server(ssl=context)
    async with site:
        host = {"HARDTACK_SERVER": f"https://127.0.0.1:{site.port}", "HARDTACK_HOST_KEY": "key"}
        machines = machine("trusting", **host, SSL_CERT_FILE=str(signed)), machine("wary", **host)
        trusting, wary = await asyncio.gather(
            *(asyncio.to_thread(each.attempt, "host", "list") for each in machines)
        )
    assert trusting.returncode == 0, trusting.stderr
    assert wary.returncode != 0
    assert "CERTIFICATE_VERIFY_FAILED" in wary.stderr
