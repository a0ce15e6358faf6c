"""Work at one table that must not hold up another.

Each module here has `CASES = {"the case, in plain words": prepare}`. Each case gets a new server.
`async def prepare(http, server)` sets it up, and returns an `async def work()`. That may return a
dict of further figures, which are printed.

The quiet table sits down after `prepare`. So a case that needs a restart, or other arguments,
awaits `restart` there.
"""

import asyncio
import pkgutil
from importlib import import_module

from tests.bench.ours import serving
from tests.bench.quiet import HEADINGS, beside

LIMIT_MS = 50


async def restart(server, *arguments, **env):
    """On the same port and data, with these further arguments and environment variables."""
    await asyncio.to_thread(server.stop)
    # Or the restart would set off the day's backup.
    server.command += ["--backups", "0", *arguments]
    server.env |= env
    await asyncio.to_thread(server.start)


def cases(word=""):
    """Those with the word in their name, or in their module's."""
    topics = [each.name for each in pkgutil.iter_modules(__path__) if each.name != "__main__"]
    return {
        name: prepare
        for topic in topics
        for name, prepare in import_module(f"{__name__}.{topic}").CASES.items()
        if word.lower() in f"{topic} {name}".lower()
    }


async def nothing(http, server):
    return lambda: asyncio.sleep(2)


async def measure(prepare):
    async with serving() as (server, http):
        return await beside(server, await prepare(http, server))


async def report(word=""):
    chosen = cases(word)
    if not chosen:
        raise SystemExit(f"No case has {word!r} in its name. They are:\n" + "\n".join(cases()))
    width = max(map(len, [*chosen, "A quiet table's moves, in ms, beside"]))
    print("A quiet table's moves, in ms, beside".ljust(width) + HEADINGS + "  slowest, p99")
    alone = await measure(nothing)
    print(f"{'nothing':<{width}}{alone}", flush=True)
    for name, prepare in chosen.items():
        found = await measure(prepare)
        slowest, p99 = found.slowest_ms / alone.slowest_ms, found.p99_ms / alone.p99_ms
        verdict = f"   {LIMIT_MS} ms: missed" if found.slowest_ms > LIMIT_MS else ""
        print(f"{name:<{width}}{found}  {slowest:.1f}, {p99:.1f} times{verdict}", flush=True)
        for label, value in (found.result if isinstance(found.result, dict) else {}).items():
            print(f"    {label}: {round(value, 2) if isinstance(value, float) else value}")
