"""A campaign of a million events, in and out, while a lone table plays beside it."""

import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import psutil
import uvloop

from tests.bench.load import Table
from tests.bench.moves import write_export
from tests.support.server import HOST_KEY, Seat, Server

ENTRIES = 145_000
READS = (
    *("export", "audit", "transcript", "odds?monsters=6 orcs&fights=10000"),
    *("story", "search?text=zzz", "chapters", "luck"),
)


def resident_mb(server):
    """The server's and its largest worker's. Redis holds the log, so it is left out."""
    process, workers = psutil.Process(server.process.pid), [0]
    for child in process.children():
        with suppress(psutil.Error):
            workers += [] if "redis" in child.name() else [child.memory_info().rss]
    return process.memory_info().rss >> 20, max(workers) >> 20


async def beside(server, table, name, work):
    """The table moves 10 ms after each of its moves is seen."""
    job, began, peaks = asyncio.create_task(work), time.perf_counter(), []
    table.latencies = []
    while not job.done():
        for _ in range(20):
            await table.play(1, moves=1)
            await asyncio.sleep(0.01)
        peaks.append(resident_mb(server))
    waits = sorted(table.latencies)
    own, worker = map(max, zip(*peaks, strict=True))
    print(
        f"{name:<12}{time.perf_counter() - began:7.1f} s   server {own} MB, worker {worker} MB   "
        f"{len(waits):>6,} moves, p99 {1e3 * waits[len(waits) * 99 // 100]:5.1f} ms, "
        f"slowest {1e3 * waits[-1]:5.1f} ms",
        flush=True,
    )
    return job.result()


async def imported(http, server, path):
    headers = {"Authorization": f"Bearer {HOST_KEY}"}
    with path.open("rb") as file:
        async with http.post(f"{server.url}/v1/imports", data=file, headers=headers) as response:
            made = await response.json()
    assert response.status == 201, made
    return Seat(http, server.url, made["id"], made["member"], made["token"], made["link"])


async def drained(seat, path):
    async with seat.request("GET", path) as response:
        assert response.status == 200
        async for _ in response.content.iter_any():
            pass


async def run(folder):
    path = folder / "long.jsonl"
    print(f"{write_export(path, ENTRIES)[0]:,} events in {ENTRIES:,} entries")
    with Server(folder) as server:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=900)) as http:
            table = await Table.open(http, server)
            await beside(server, table, "nothing", asyncio.sleep(5))
            seat = await beside(server, table, "import", imported(http, server, path))
            for read in READS:
                await beside(server, table, read.partition("?")[0], drained(seat, read))
            await beside(server, table, "fork", seat.call("POST", "forks", json={}))
            await table.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(run(Path(scratch)))
