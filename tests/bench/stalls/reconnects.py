"""A thousand pages that come back in the same instant, to a server that has just started."""

import asyncio

from server.storage import keys
from tests.bench.load import Table
from tests.bench.pages import as_the_page
from tests.bench.stalls import restart
from tests.support.server import Seat

PAGES = 1000
FIRST_READS = ("views/campaign", "views/commitment", "unread", "story?limit=30")


async def _seats(http, server, members, moves):
    table = await Table.open(http, server)
    await table.play(60, moves)
    await table.close()
    referee, roles = table.referee, ["player"] * 4 + ["spectator"] * (members - 5)
    seats = [(referee, "referee")]
    guests = (referee.invite(f"Guest {n}", role) for n, role in enumerate(roles))
    seats += zip(await asyncio.gather(*guests), roles, strict=True)
    with server.redis() as redis:  # As after an upgrade.
        redis.unlink(keys.key(referee.campaign, keys.SNAPSHOTS))
    head = await referee.head()
    return [(seat, role, head) for seat, role in seats]


async def _come_back(seat: Seat, wishes, head, reloads):
    if reloads:
        async with seat.http.get(seat.url) as response:
            await response.read()
        for path in FIRST_READS:
            async with seat.request("GET", path) as response:
                assert response.status == 200, await response.text()
                await response.read()
    socket = await seat.dial(after=head - 2, **wishes)
    for _ in wishes["views"]:
        while not (await socket.ws.receive_str()).startswith('{"op":"view"'):
            pass
    return socket


def coming_back(campaigns, moves, reloads=False):
    async def prepare(http, server):
        wishes = await as_the_page(http, server)
        tables = (_seats(http, server, PAGES // campaigns, moves) for _ in range(campaigns))
        pages = [page for table in await asyncio.gather(*tables) for page in table]
        await restart(server)

        async def work():
            back = (_come_back(seat, wishes[role], head, reloads) for seat, role, head in pages)
            await asyncio.gather(*(each.ws.close() for each in await asyncio.gather(*back)))

        return work

    return prepare


CASES = {
    "1,000 pages of one campaign reconnect": coming_back(1, 1000),
    "1,000 pages of 200 campaigns reconnect": coming_back(200, 10),
    "1,000 pages of one campaign are loaded afresh": coming_back(1, 1000, reloads=True),
}
