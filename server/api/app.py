"""The aiohttp application."""

import asyncio

from aiohttp import web

from server.api import hosting  # noqa: F401  (it adds its routes)
from server.api.downloads import download_transcript
from server.api.http import HALL, problems, routes
from server.api.problems import MAX_BODY_BYTES
from server.api.websocket import SOCKETS
from server.hall import Hall


def application(hall: Hall) -> web.Application:
    app = web.Application(middlewares=[problems], client_max_size=MAX_BODY_BYTES)
    app[HALL], app[SOCKETS] = hall, set()
    # It goes first, to take the place of the JSON read of the same name.
    app.router.add_get("/v1/campaigns/{campaign}/transcript", download_transcript)
    app.add_routes(routes)
    app.router.add_get("/", _front_door)
    app.on_response_prepare.append(_guard)
    app.on_shutdown.append(_close_sockets)
    return app


async def _front_door(request: web.Request) -> web.Response:
    return web.Response(text="This is a Hardtack server. To take your seat: hardtack join 'LINK'\n")


async def _guard(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"


async def _close_sockets(app: web.Application) -> None:
    await asyncio.gather(*(socket.close() for socket in tuple(app[SOCKETS])))
