"""The aiohttp application."""

import asyncio

from aiohttp import WSCloseCode, web

from server.api.documents.shelf import BUILDING, SHELF
from server.api.http import SERVICES, problems
from server.api.metrics import count_refusal, keeping_figures
from server.api.page import add_page
from server.api.problems import MAX_BODY_BYTES
from server.api.routes import ROUTES
from server.api.stream import STREAMS
from server.api.websocket import SOCKETS, UNSENT
from server.services import Services

# Percent-encoding can make 12,000 bytes of one field that is within its own limit.
MAX_URL_BYTES = 64 * 1024


def application(services: Services) -> web.Application:
    app = web.Application(
        middlewares=[problems],
        client_max_size=MAX_BODY_BYTES,
        handler_args={"max_line_size": MAX_URL_BYTES},
    )
    app[SERVICES], app[SOCKETS], app[UNSENT], app[STREAMS] = services, set(), [], set()
    app[SHELF], app[BUILDING] = {}, asyncio.Lock()
    for route in ROUTES:
        app.router.add_route(route.method, route.path, route.serve)
    add_page(app)
    app.on_response_prepare.append(_guard)
    app.on_response_prepare.append(count_refusal)
    app.cleanup_ctx.append(keeping_figures)
    app.on_shutdown.append(_hang_up)
    return app


async def _guard(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Any page may call, since only a token opens anything. With "*", none may bring a cookie.
    response.headers["Access-Control-Allow-Origin"] = "*"
    response.headers["Access-Control-Expose-Headers"] = "*"


async def _hang_up(app: web.Application) -> None:
    for stream in app[STREAMS]:
        stream.hang_up()
    await asyncio.gather(*(socket.close(WSCloseCode.GOING_AWAY) for socket in tuple(app[SOCKETS])))
