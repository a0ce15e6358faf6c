"""A quiet table, and how long its moves take while the server does some other work.

The table is played by another process, so that the pauses of whatever makes the work are not
counted. That process moves until its input is closed, and then prints each move's seconds.
"""

import asyncio
import json
import sys
import time
from asyncio.subprocess import PIPE
from contextlib import suppress
from types import SimpleNamespace
from typing import Any, NamedTuple

import aiohttp
import psutil
import uvloop

from tests.bench.load import Table

PAUSE = 0.01
HEADINGS = f"{'slowest':>9}{'p99':>7}{'moves':>8}{'work, s':>9}{'CPU, s':>8}{'others':>8}"


class Beside(NamedTuple):
    result: Any
    waits: list[float]
    """The quiet table's moves, in seconds, from the fastest to the slowest."""
    seconds: float
    server_cpu: float
    """It includes the quiet table's own moves."""
    other_cpu: float

    @property
    def slowest_ms(self):
        return 1e3 * self.waits[-1]

    @property
    def p99_ms(self):
        return 1e3 * self.waits[len(self.waits) * 99 // 100]

    def __str__(self):
        return (
            f"{self.slowest_ms:>9,.1f}{self.p99_ms:>7,.1f}{len(self.waits):>8,}"
            f"{self.seconds:>9.2f}{self.server_cpu:>8.2f}{self.other_cpu:>8.2f}"
        )


def cpu_by_process(server):
    """Seconds of the server alone, and of its workers and Redis."""
    process = psutil.Process(server.process.pid)
    others = sum(process.cpu_times()[2:4])
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            others += sum(child.cpu_times()[:4])
    return sum(process.cpu_times()[:2]), others


async def beside(server, work):
    """Await `work()` while a new table moves, 10 ms after each of its moves is seen."""
    table = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __spec__.name, server.url, stdin=PIPE, stdout=PIPE
    )
    try:
        assert await table.stdout.readline(), "the quiet table could not sit down"
        before, began = cpu_by_process(server), time.perf_counter()
        result = await work()
        took = time.perf_counter() - began
        used = [z - a for a, z in zip(before, cpu_by_process(server), strict=True)]
    finally:
        table.stdin.close()
        printed, _ = await table.communicate()
    assert table.returncode == 0, "a move at the quiet table failed"
    return Beside(result, sorted(json.loads(printed)), took, *used)


async def play(url):
    async with aiohttp.ClientSession() as http:
        table = await Table.open(http, SimpleNamespace(url=url))
        await table.play(5, moves=20)
        table.latencies = []
        told_to_stop = asyncio.ensure_future(asyncio.to_thread(sys.stdin.read))
        print("seated", flush=True)
        while not (table.latencies and told_to_stop.done()):
            await asyncio.wait_for(table.play(1, moves=1), 120)
            await asyncio.sleep(PAUSE)
        await table.close()
    print(json.dumps(table.latencies))


if __name__ == "__main__":
    uvloop.run(play(sys.argv[1]))
