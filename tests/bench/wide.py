"""Each feature through each interface, in milliseconds, on a log and on one ten times as long."""

import argparse
import asyncio
import shutil
import tempfile
from pathlib import Path
from statistics import median

import uvloop
from playwright.async_api import async_playwright

import hardtack
from tests.bench.long_log import drained, imported
from tests.bench.moves import write_export
from tests.bench.ours import serving, timed
from tests.clients.conftest import Machine
from tests.conftest import BROWSERS

READS = (
    *("views/party", "views/actions", "story", "chapters", "replay", "search?text=zzz", "luck"),
    *("export", "transcript?format=markdown", "transcript?format=html", "audit"),
)


async def times(server, http, browser, folder, ruleset, entries):
    path, machine = Path(folder, "log.jsonl"), Machine(Path(folder, f"{ruleset}{entries}"))
    write_export(path, entries, ruleset, "4 goblins")
    importing = asyncio.ensure_future(imported(http, server, path))
    yield "HTTP import", await timed(importing)
    seat = importing.result()
    for read in READS:
        yield f"HTTP {read}", await timed(drained(seat, read))
    yield "HTTP fork", await timed(seat.call("POST", "forks", json={}))
    socket = await seat.socket(after=entries)
    yield (
        "websocket post",
        median([await timed(socket.send("post.write", text="Hm.")) for _ in range(9)]),
    )
    yield "websocket view at a seq", await timed(socket.view("party", at=entries * 5 // 8))
    async with hardtack.connect(seat.link) as campaign:
        yield "library view", median([await timed(campaign.view("party")) for _ in range(9)])
    machine.run("join", seat.link)
    for words in ("--help", "party", "roll d6", "inbox", "log"):
        yield f"hardtack {words}", await timed(asyncio.to_thread(machine.run, *words.split()))
    page = await browser.new_page()

    async def opened():
        await page.goto(seat.link)
        await page.locator(".prose").first.wait_for()

    yield "the page, opened", await timed(opened())
    await page.close()
    yield "websocket rewind", await timed(socket.send("game.rewind", to=entries // 2))


async def run(rulesets, entries):
    async with serving() as (server, http), async_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)))
        browser = await playwright.chromium.launch(executable_path=program)
        for ruleset in rulesets:
            with tempfile.TemporaryDirectory() as folder:
                _, small, large = [
                    {
                        name: took
                        async for name, took in times(server, http, browser, folder, ruleset, n)
                    }
                    for n in (50, entries, 10 * entries)  # The first only warms the server up.
                ]
            print(f"{ruleset:<34}{entries:>9,}{10 * entries:>9,}")
            for name, took in small.items():
                before, after = 1e3 * took, 1e3 * large[name]
                print(f"{name:<34}{before:>9,.0f}{after:>9,.0f}{after / before:>7.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rulesets", nargs="*", default=["desperate", "murdersoup", "pilgrim", "wretches"]
    )
    parser.add_argument("--entries", type=int, default=1000)
    asked = parser.parse_args()
    uvloop.run(run(asked.rulesets, asked.entries))
