"""Long jobs, searches and webhooks. Some cases also time the same thing at a quiet table."""

import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.bench.long_log import drained, imported
from tests.bench.moves import write_export
from tests.bench.search import WORDS, varied_posts
from tests.bench.stalls import restart
from tests.support.receivers import Receiver
from tests.support.server import Seat, as_host


async def with_posts(http, server, entries):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.jsonl")
        await asyncio.to_thread(write_export, path, entries, play=varied_posts)
        return await imported(http, server, path)


async def ms(work):
    began = time.perf_counter()
    await work
    return 1e3 * (time.perf_counter() - began)


def scratch_mb(server):
    size = 0
    for path in (server.data / "scratch").rglob("*"):
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return size / 1e6


async def transcripts(http, server):
    greedy, quiet = await with_posts(http, server, 2000), await Seat.found(http, server)

    async def work():
        asked = [asyncio.create_task(drained(greedy, "transcript")) for _ in range(32)]
        await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
        backup = as_host(http, server, "GET", f"backup?campaign={quiet.campaign}")
        figures = {
            "a quiet table's own transcript, ms": await ms(drained(quiet, "transcript")),
            "the host's backup of it, ms": await ms(backup),
            "scratch, MB": scratch_mb(server),
        }
        for each in asked:
            each.cancel()
        await asyncio.sleep(0.5)
        return figures | {"scratch just after the player has left, MB": scratch_mb(server)}

    return work


async def searches(http, server):
    seat = await with_posts(http, server, 2000)

    async def work():
        first = await ms(seat.get("search", text="zzz"))
        server.redis().unlink(f"hardtack:{{{seat.campaign}}}:search")
        asked = ("zzz", WORDS[0], f'"{WORDS[0]} so so"', WORDS[-1]) * 2
        await asyncio.gather(*(seat.get("search", text=each, limit=100) for each in asked))
        return {"the first search, ms": first}

    return work


async def hook(seat, receiver, **wanted):
    status, made = await seat.call("POST", "webhooks", json={"url": receiver.url, **wanted})
    assert status == 201, made


async def slow_webhooks(http, server):
    await restart(server, "--allow-private-webhooks")
    quiet, *others = [await Seat.found(http, server) for _ in range(5)]

    async def work():
        async with Receiver().listening() as slow, Receiver().listening() as healthy:
            slow.script = ["stall"] * 200
            await hook(quiet, healthy)
            for seat in others:
                for _ in range(50):
                    await hook(seat, slow)
                await seat.send("post.write", text="Hm.")
            await slow.asked(200)
            await quiet.send("post.write", text="Hm.")
            return {"a quiet table's own webhook, ms": await ms(healthy.asked(1))}

    return work


async def webhooks_catching_up(http, server):
    await restart(server, "--allow-private-webhooks")
    seat, quiet = await with_posts(http, server, 240), await Seat.found(http, server)
    for _ in range(2):
        await seat.send("post.write", text="![" * 32_000)

    async def work():
        async with Receiver().listening() as behind, Receiver().listening() as healthy:
            await hook(quiet, healthy)
            after = await seat.head() - 20
            await asyncio.gather(*(hook(seat, behind, after=after) for _ in range(50)))
            await quiet.send("post.write", text="Hm.")
            waited = await ms(healthy.asked(1))
            await behind.asked(50 * 20)
            return {"a quiet table's own webhook, ms": waited}

    return work


CASES = {
    "one player's 32 transcripts": transcripts,
    "searches of accented posts": searches,
    "200 slow webhooks": slow_webhooks,
    "50 webhooks that catch up on long posts": webhooks_catching_up,
}
