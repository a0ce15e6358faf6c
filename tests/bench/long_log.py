"""A campaign of a million events, in and out, while a lone table plays beside it."""

import asyncio
import tempfile
from contextlib import suppress
from pathlib import Path

import aiohttp
import psutil
import uvloop

from tests.bench.moves import write_export
from tests.bench.quiet import HEADINGS, beside
from tests.support.server import HOST_KEY, Seat, Server

ENTRIES = 145_000
READS = (
    *("export", "audit", "transcript", "odds?monsters=6 orcs&fights=10000"),
    *("story", "search?text=zzz", "chapters", "luck"),
)


def resident_mb(server):
    """The server's and its largest worker's. Redis holds the log, so it is left out."""
    process, workers = psutil.Process(server.process.pid), [0]
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            workers += [] if "redis" in child.name() else [child.memory_info().rss]
    return process.memory_info().rss >> 20, max(workers) >> 20


async def shown(server, name, work):
    """Prints the quiet table's moves beside the work, and the most memory that was held."""

    async def watched():
        job, peaks = asyncio.ensure_future(work), [resident_mb(server)]
        while not job.done():
            await asyncio.wait([job], timeout=0.2)
            peaks.append(resident_mb(server))
        return job.result(), *map(max, zip(*peaks, strict=True))

    found = await beside(server, watched)
    result, own, worker = found.result
    print(f"{name:<12}{found}   server {own} MB, worker {worker} MB", flush=True)
    return result


async def imported(http, server, path):
    headers = {"Authorization": f"Bearer {HOST_KEY}"}
    with path.open("rb") as file:
        async with http.post(f"{server.url}/v1/imports", data=file, headers=headers) as response:
            made = await response.json()
    assert response.status == 201, made
    return Seat(http, server.url, made["id"], made["member"], made["token"], made["link"])


async def end_fights(seat):
    """Odds are for a party that is free to fight, and a log may stop in the middle of one."""
    for fight in (await seat.view("roster"))["fights"]:
        await seat.send("fight.end", fight=fight)


async def drained(seat, path):
    async with seat.request("GET", path) as response:
        assert response.status == 200, (response.url, await response.text())
        async for _ in response.content.iter_any():
            pass


async def run(folder):
    path = folder / "long.jsonl"
    print(f"{write_export(path, ENTRIES)[0]:,} events in {ENTRIES:,} entries")
    with Server(folder) as server:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=900)) as http:
            print(f"{'':<12}{HEADINGS}")
            await shown(server, "nothing", asyncio.sleep(5))
            seat = await shown(server, "import", imported(http, server, path))
            await end_fights(seat)
            for read in READS:
                await shown(server, read.partition("?")[0], drained(seat, read))
            await shown(server, "fork", seat.call("POST", "forks", json={}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(run(Path(scratch)))
