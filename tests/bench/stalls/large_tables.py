"""Tables with many spectators, members or monsters."""

from tests.support.server import Seat


async def many_monsters(http, server):
    referee = await Seat.found(http, server)

    async def work():
        async with referee.request("GET", "views/actions") as response:
            return {"kB": len(await response.read()) / 1000}

    return work


CASES = {"a referee's actions": many_monsters}
