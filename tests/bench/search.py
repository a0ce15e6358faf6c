"""Searches of a long campaign of posts: the first, those after it, and one with no index."""

import argparse
import asyncio
import random
import tempfile
import time
from itertools import accumulate
from pathlib import Path
from statistics import median

import uvloop

from tests.bench.long_log import drained, imported, resident_mb
from tests.bench.moves import next_move, write_export
from tests.bench.ours import serving, timed
from tests.bench.quiet import cpu_by_process

CHANCE = random.Random(0)
WORDS = ["".join(CHANCE.choices("aeioøéstnrlłdhß", k=CHANCE.randint(2, 8))) for _ in range(20_000)]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def varied_posts(state, foes):
    """Nine entries in ten are posts of 2 kB, of accented words in the proportions of a language."""
    if state.seq % 10 == 0 or state.seq < 20:
        return next_move(state, foes)
    lines = (" ".join(CHANCE.choices(WORDS, cum_weights=ZIPF, k=70)) for _ in range(4))
    return "m2", {"type": "post.write", "text": "\n\n".join(f"“*So* {each}.”" for each in lines)}


async def nowhere(path):
    """Milliseconds to find nothing in a log of `varied_posts`, and to read the whole of it."""

    async def cost(read, runs):
        cpu = sum(cpu_by_process(server))
        took = median([await timed(drained(seat, read)) for _ in range(runs)])
        return {"ms": 1e3 * took, "CPU": 1e3 * (sum(cpu_by_process(server)) - cpu) / runs}

    async with serving() as (server, http):
        seat = await imported(http, server, path)
        costs = {
            "reading": await cost("export", 3),
            "first": await cost("search?text=zzz", 1),
            "later": await cost("search?text=qqq", 9),
        }
    return {f"{name}, {unit}": each[unit] for name, each in costs.items() for unit in each}


async def run(entries):
    async def measure(name, runs=10, first=None, **query):
        before, began = cpu_by_process(server), time.perf_counter()
        for _ in range(runs):
            if first:
                await first()
            found = await seat.get("search", **query)
        took = time.perf_counter() - began
        own, others = (z - a for a, z in zip(before, cpu_by_process(server), strict=True))
        figures = "".join(f"{1e3 * each / runs:>12,.0f}" for each in (took, own, others))
        print(f"{name:<42}{figures}{len(found['entries']):>6}", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.jsonl")
        await asyncio.to_thread(write_export, path, entries, play=varied_posts)
        async with serving() as (server, http):
            seat = await imported(http, server, path)
            idle, _ = resident_mb(server)
            print(f"{'ms':<42}{'elapsed':>12}{'server CPU':>12}{'other CPU':>12}{'hits':>6}")
            await measure("The first search", runs=1, text="zzz")
            await measure("Another member's first", runs=1, text="zzz", **{"as": "m3"})
            server.redis().unlink(f"hardtack:{{{seat.campaign}}}:search")
            await measure("With no index, as just after an upgrade", runs=1, text="zzz")
            await measure("A word that is nowhere", text="zzz")
            await measure(
                "After a new post", 10, lambda: seat.send("post.write", text="Hm."), text="zzz"
            )
            await measure("Common words, never as that phrase", text=f'"{WORDS[0]} so so"')
            await measure("A common word", text=WORDS[0])
            await measure("A rare word", text=max(WORDS[-20:], key=len))
            for part in ("log", "search"):
                size = server.redis().memory_usage(f"hardtack:{{{seat.campaign}}}:{part}", 0)
                print(f"Redis holds {size / 2**20:,.1f} MB of {part}")
            own, worker = resident_mb(server)
            print(f"The server went from {idle} to {own} MB. Its largest worker holds {worker} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=10_000)
    uvloop.run(run(parser.parse_args().entries))
