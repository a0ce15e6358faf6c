"""Each document is built when first asked for, in another process, and then kept."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from server.api.http import Call

Builder = Callable[[str], bytes]

SHELF = web.AppKey("shelf", dict[Builder, bytes])
BUILDING = web.AppKey("building", asyncio.Lock)


async def document(call: Call, build: Builder) -> bytes:
    shelf = call.request.app[SHELF]
    if build not in shelf:
        async with call.request.app[BUILDING]:
            if build not in shelf:
                async with call.services.job_pool.quick("") as run:
                    shelf[build] = await run(build, call.services.public_url)
    return shelf[build]
