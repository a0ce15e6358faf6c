"""`make bench`: 50 tables of 5 sockets on loopback, then one table alone. Medians of three runs."""

import tempfile
from statistics import median

import aiohttp
import uvloop

from tests.bench.load import Table, drive
from tests.support.server import Server

RUNS, WARM_SECONDS, SECONDS = 3, 2, 4


async def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            tables = [await Table.open(http, server) for _ in range(50)]
            await drive(server, tables, WARM_SECONDS)
            busy = await drive(server, tables, SECONDS)
            alone = await drive(server, tables[:1], 2, moves=2000)
            for table in tables:
                await table.close()
    return busy | {f"a lone table, {name}": alone[name] for name in ("p50, ms", "p99, ms")}


runs = [uvloop.run(run()) for _ in range(RUNS)]
for name in runs[0]:
    print(f"{name:<50}{median(each[name] for each in runs):>12,.2f}")
