"""Tables with very many spectators, members or monsters."""

from functools import partial

from tests.bench import crowds
from tests.bench.pages import as_the_page
from tests.support.server import Seat

TIMES = 2


async def six_views(http, server):
    return crowds.SIX_VIEWS


async def moves(seat_table, choose, subscription, http, server):
    table = await seat_table(http, server)
    await table.subscribe(await subscription(http, server))
    await table.until_silent()

    async def work():
        before = table.bytes
        for _ in range(TIMES):
            await table.by_socket(*choose(table.state))
            await table.until_silent()
            table.catch_up(server.redis())
        return {"kB a move": (table.bytes - before) / TIMES / 1e3}

    return work


async def actions(http, server):
    referee = await Seat.found(http, server)
    await crowds.define_monsters(referee, 500)

    async def work():
        for n in range(TIMES):
            await referee.send("time.advance", minutes=1 + n)
            async with referee.request("GET", "views/actions") as response:
                size = len(await response.read())
        return {"kB": size / 1e3}

    return work


d6 = partial(moves, crowds.watched_fight, crowds.a_d6)
hit_point = partial(moves, crowds.open_table, crowds.a_lost_hit_point)

CASES = {
    "a d6 before 300 spectators' pages": partial(d6, as_the_page),
    "a d6 before 300 spectators of six views": partial(d6, six_views),
    "a lost hit point, with 150 characters and 41 pages": partial(hit_point, as_the_page),
    "a lost hit point, with 150 characters and six views": partial(hit_point, six_views),
    "a referee's actions, with 500 defined monsters": actions,
}
