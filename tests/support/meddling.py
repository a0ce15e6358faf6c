"""A proxy in front of a real server, for a host who cheats."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support import verify
from tests.support.server import events

PASSED_ON = ("Authorization", "Hardtack-Page", "Sec-Fetch-Site")


class Meddler:
    """`before` may change a command on its way in, and `after` its entry on the way out."""

    def __init__(self, http, seat):
        self.http, self.seat, self.reads = http, seat, []
        self.before = self.after = None

    async def handle(self, request):
        if request.path == "/v1/ws":
            return await self._relay(request)
        body, is_command = await request.read(), request.path.endswith("/commands")
        self.reads += [] if is_command else [request.path.rpartition("/")[2]]
        if is_command and self.before:
            await self.before(sent := json.loads(body))
            body = json.dumps(sent)
        headers = {name: request.headers[name] for name in PASSED_ON if name in request.headers}
        url = self.seat.url + request.path_qs
        async with self.http.request(request.method, url, data=body, headers=headers) as answer:
            content = await answer.read()
        if is_command and self.after:
            self.after(entry := json.loads(content))
            content = json.dumps(entry).encode()
        return web.Response(body=content, status=answer.status, content_type=answer.content_type)

    async def _relay(self, request):
        await (near := web.WebSocketResponse()).prepare(request)
        async with self.http.ws_connect(f"{self.seat.url}/v1/ws") as far:
            asked_as = {}
            inward = asyncio.create_task(self._inward(near, far, asked_as))
            async for message in far:
                if message.type is aiohttp.WSMsgType.TEXT and not near.closed:
                    frame = message.json()
                    if "entry" in frame:
                        frame["id"] = asked_as[frame["id"]]
                        if self.after:
                            self.after(frame["entry"])
                    await near.send_json(frame)
            inward.cancel()
        return near

    async def _inward(self, near, far, asked_as):
        async for message in near:
            frame = message.json()
            if sent := frame.get("command"):
                id = sent["id"]
                if self.before:
                    await self.before(sent)
                asked_as[sent["id"]] = id
            await far.send_json(frame)

    async def swap_the_id(self, sent):
        sent["id"] = f"chosen {sent['id']}"

    async def change_the_command(self, sent):
        sent |= {"text": "I yield [[1d20-5]]"} if "text" in sent else {"expression": "1d20-5"}

    async def burn_seeds(self, sent):
        for _ in range(2):
            await self.seat.send("dice.roll", expression="d2", visibility="blind")

    def turn_the_die(self, entry):
        faces = events(entry, "dice.rolled")[0]["dice"][0]["faces"]
        faces[0] = faces[0] % 20 + 1

    def cover_up(self, entry):
        """After `swap_the_id`: the answer is what an honest server would have given."""
        entry["id"] = entry["id"].removeprefix("chosen ")
        self._draw_again(entry)

    def open_another_seed(self, entry):
        """With faces that do follow from it."""
        events(entry, "seed.opened")[0]["open"] = "ab" * 32
        self._draw_again(entry)

    def _draw_again(self, entry):
        (roll,), (seed,) = events(entry, "dice.rolled"), events(entry, "seed.opened")
        roll["total"] = next(verify.words(seed["open"], entry["id"])) % 20 + 1
        roll["dice"][0]["faces"] = [roll["total"]]


ALARMS = {
    "swap_the_id": ("before", "does not hold the id"),
    "change_the_command": ("before", "does not hold the command"),
    "turn_the_die": ("after", "d20"),
    "open_another_seed": ("after", "other than the one that you were promised"),
}


@asynccontextmanager
async def meddled(http, seat, trick=None):
    """Gives the proxy, whose `link` is the seat's by way of it."""
    app, meddler = web.Application(), Meddler(http, seat)
    app.router.add_route("*", "/{path:.*}", meddler.handle)
    if trick:
        setattr(meddler, ALARMS.get(trick, ["before"])[0], getattr(meddler, trick))
    stage = TestServer(app, host="127.0.0.1")
    await stage.start_server(shutdown_timeout=0.1)
    meddler.link = seat.link.replace(seat.url, f"http://127.0.0.1:{stage.port}")
    try:
        yield meddler
    finally:
        await stage.close()
