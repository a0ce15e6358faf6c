"""Moves as people make them: with the real page open, or with sockets that subscribe as it does."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from statistics import mean

from playwright.async_api import async_playwright

from tests.bench.ours import SECONDS, WARM_SECONDS, serving
from tests.bench.rounds import BARE, Audience, Rounds
from tests.support import programs

OWN_FIELDS = ("op", "campaign", "token", "after", "hash")
WARM_MOVES, MOVES = 10, 30
PAGE_REST = 0.06
"""Long enough for a page to read whatever a move makes it read."""

SEND = """async (move) => {
  const [{ Api }, { seats }] = await Promise.all([import("./app/js/api.js"), import("./app/js/kept.js")]);
  await new Api(seats()[0]).send(move);
}"""  # noqa: E501


@asynccontextmanager
async def chromium():
    async with async_playwright() as driver:
        yield await driver.chromium.launch(executable_path=programs.browser())


class Phone:
    """One person's page, with what it subscribed to and the bytes that it has been sent."""

    def __init__(self, page):
        self.page, self.wishes, self.is_live = page, None, asyncio.Event()
        self._frames, self._requests = 0, []
        page.on("websocket", self._watch)
        page.on("requestfinished", lambda request: self._requests.append(request))

    @classmethod
    async def open(cls, browser, seat):
        phone = cls(await browser.new_page(viewport={"width": 390, "height": 844}))
        await phone.page.goto(seat.link)
        await asyncio.wait_for(phone.is_live.wait(), 60)
        await phone.page.wait_for_load_state("networkidle")
        return phone

    def _watch(self, socket):
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, data):
        if (frame := json.loads(data))["op"] == "subscribe":
            self.wishes = {name: frame[name] for name in frame if name not in OWN_FIELDS}

    def _received(self, data):
        self._frames += len(data.encode())
        if data.startswith('{"op":"live"'):
            self.is_live.set()

    async def new_bytes(self):
        """Since the last call: frames, and HTTP's headers and bodies."""
        frames, requests, self._frames, self._requests = self._frames, self._requests, 0, []
        sizes = [await each.sizes() for each in requests]
        return frames + sum(s["responseHeadersSize"] + s["responseBodySize"] for s in sizes)


_wishes = {}


async def as_the_page(http, server):
    """What the real page asks for when it subscribes, for each role."""
    if not _wishes:
        table = await Audience.found(http, server, players=1, spectators=1)
        async with chromium() as browser:
            for member in table.state.table.members.values():
                _wishes[member.role] = (await Phone.open(browser, table.seats[member.id])).wishes
    return _wishes


async def lone_table():
    """A referee and four players: first on bare sockets, and then each on a page that sends."""
    async with serving() as (server, http), chromium() as browser:
        rounds, table = Rounds(server, PAGE_REST), await Audience.found(http, server)
        await table.subscribe(BARE)
        for _ in range(WARM_MOVES):
            await rounds.play([table])
        async with rounds.metered([table]) as bare:
            for _ in range(MOVES):
                await rounds.play([table])
        await table.leave()

        async def by_page(_, member, move):
            await phones[member].page.evaluate(SEND, move)

        async def received():
            return [await each.new_bytes() for each in phones.values()]

        phones = {id: await Phone.open(browser, seat) for id, seat in table.seats.items()}
        for _ in range(WARM_MOVES):
            await rounds.play([table], send=by_page)
        attacks = []
        async with rounds.metered([table]) as paged:
            await received()
            for _ in range(MOVES):
                [move], sizes = await rounds.play([table], send=by_page), await received()
                if move["type"] == "combat.attack":
                    attacks.append(sizes)
    referee, *players = (mean(each) / 1e3 for each in zip(*attacks, strict=True))
    return {
        "bare, ms": bare["ms"],
        "pages, ms": paged["ms"],
        "the referee's kB": referee,
        "a player's kB": max(players),
    }


async def fifty_tables():
    """Moves per CPU-second. Half move at a time: that is about what bots' load puts in a write."""

    async def rate(seconds, send):
        deadline = time.perf_counter() + seconds
        async with rounds.metered(tables) as cost:
            while time.perf_counter() < deadline:
                await rounds.play(tables[:25], send=send)
                await rounds.play(tables[25:], send=send)
        return 1e3 / cost["ms"]

    async with serving() as (server, http):
        rounds, wishes = Rounds(server), await as_the_page(http, server)
        tables = [await Audience.found(http, server) for _ in range(50)]
        for table in tables:
            await table.subscribe(BARE)
        # Until the characters are made and the fights have begun.
        for _ in range(WARM_MOVES):
            await rounds.play(tables)
        found = {"bare": await rate(WARM_SECONDS, Audience.by_socket)}
        for table in tables:
            await table.leave()
            await table.subscribe(wishes)
        await rate(WARM_SECONDS / 2, Audience.by_socket)
        found["by socket"] = await rate(SECONDS, Audience.by_socket)
        found["by HTTP"] = await rate(WARM_SECONDS, Audience.by_http)
        # On a wide screen the Fight panel stands beside the story.
        wide = {role: each | {"views": [*each["views"], "combat"]} for role, each in wishes.items()}
        for table in tables:
            await table.leave()
            await table.subscribe(wide)
        found["wide"] = await rate(WARM_SECONDS, Audience.by_socket)
    return found
