"""Handing out the web page's files."""

from importlib.resources import files
from pathlib import Path

from aiohttp import web

_STATIC = Path(str(files("hardtack_web"))) / "static"

# Pictures come through the API with a token, so the page shows them from blobs.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def add_page(app: web.Application) -> None:
    app.router.add_get("/", _index)
    app.router.add_static("/app", _STATIC)
    app.on_response_prepare.append(_guard)


async def _index(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_STATIC / "index.html")


async def _guard(request: web.Request, response: web.StreamResponse) -> None:
    if isinstance(response, web.FileResponse):
        response.headers["Cache-Control"] = "no-cache"
        response.headers["Content-Security-Policy"] = POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
