"""Handing out the web page's files.

The page has no build step, so what a bundler would do is done here. Its index names every module
that the table needs, and a browser asks for them all at once. Each is named with its hash, so a
browser keeps it and asks for nothing on its next visit, until an upgrade changes that file.
"""

import gzip
import json
import re
from base64 import b64encode
from functools import cache, cached_property
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from posixpath import dirname, normpath

from aiohttp import web

from server.runtime.fair import DOOR, give_way

_STATIC = Path(str(files("hardtack_web"))) / "static"
_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
# A worker's scope is its own folder, and a browser knows each of these by its address.
_BESIDE_THE_INDEX = ("worker.js", "manifest.webmanifest")
_FIRST_NEEDED = ("app/js/main.js", "app/js/screens/table.js")
_IMPORT = re.compile(r'^(?:import|export) (?:[^;"]* from )?"(\.[^"]+)";', re.MULTILINE)
_LINKED = re.compile(r'(?<=")app/[^"]+')
_SCRIPT = '<script type="module"'

# Pictures come through the API with a token, so the page shows them from blobs.
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{}'; style-src 'self'; connect-src 'self'; "
    "worker-src 'self'; manifest-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class _File:
    def __init__(self, suffix: str, body: bytes) -> None:
        self.kind, self.body = _KINDS[suffix], body
        self.version = sha256(body).hexdigest()[:12]

    @cached_property
    def packed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class _Page:
    """Read whole and once, so that an upgrade on disk cannot mix two versions."""

    def __init__(self) -> None:
        self.files = {
            f"app/{path.relative_to(_STATIC).as_posix()}": _File(path.suffix, path.read_bytes())
            for path in sorted(_STATIC.rglob("*"))
            if path.suffix in _KINDS
        }
        for name in _BESIDE_THE_INDEX:
            self.files[name] = self.files.pop(f"app/{name}")
        modules = (name for name in self.files if name.startswith("app/js/"))
        imports = json.dumps({"imports": {f"./{m}": f"./{self._address(m)}" for m in modules}})
        self.policy = _POLICY.format(b64encode(sha256(imports.encode()).digest()).decode())
        head = [
            f'<script type="importmap">{imports}</script>',
            *(f'<link rel="modulepreload" href="{self._address(m)}">' for m in self._needed()),
            _SCRIPT,
        ]
        index = self.files.pop("app/index.html").body.decode()
        index = _LINKED.sub(lambda name: self._address(name[0]), index)
        self.files[""] = _File(".html", index.replace(_SCRIPT, "\n    ".join(head)).encode())

    def _address(self, name: str) -> str:
        return f"{name}?v={self.files[name].version}"

    def _needed(self) -> list[str]:
        needed = list(_FIRST_NEEDED)
        for module in needed:
            for relative in _IMPORT.findall(self.files[module].body.decode()):
                if (name := normpath(f"{dirname(module)}/{relative}")) not in needed:
                    needed.append(name)
        return needed


_page = cache(_Page)


def add_page(app: web.Application) -> None:
    for path in ("", *_BESIDE_THE_INDEX, "app/{name:.+}"):
        app.router.add_get(f"/{path}", _serve)


async def _serve(request: web.Request) -> web.Response:
    await give_way(DOOR)
    file = _page().files.get(request.path.removeprefix("/"))
    if file is None:
        raise web.HTTPNotFound
    is_named = request.query.get("v") == file.version
    headers = {
        "Cache-Control": "max-age=31536000, immutable" if is_named else "no-cache",
        "Content-Security-Policy": _page().policy,
        "ETag": f'W/"{file.version}"',
        "Referrer-Policy": "no-referrer",
        "Vary": "Accept-Encoding",
    }
    if any(tag.value == file.version for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    body, is_text = file.body, file.kind != "image/png"
    if is_text and "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = file.packed, "gzip"
    charset = "utf-8" if is_text else None
    return web.Response(body=body, content_type=file.kind, charset=charset, headers=headers)
