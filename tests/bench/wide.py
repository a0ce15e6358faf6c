"""Each feature through each interface, in milliseconds, on a log and on one ten times as long."""

import argparse
import asyncio
import tempfile
from contextlib import aclosing
from pathlib import Path
from statistics import median

import uvloop
from playwright.async_api import async_playwright

import hardtack
from tests.bench.long_log import drained, imported
from tests.bench.moves import mostly_posts, write_export
from tests.bench.ours import serving, timed
from tests.clients.conftest import Machine
from tests.support import programs
from tests.support.receivers import Receiver, eventually
from tests.support.server import HOST_KEY

READS = (
    *("views/party", "views/actions", "story", "chapters", "replay", "luck", "export", "audit"),
    *("search?text=zzz", "search?type=fight", "odds?monsters=4 goblins"),
    *("transcript?format=markdown", "transcript?format=html"),
)
COMMAND_LINES = (
    *("--help", "party", "roll d6", "inbox", "log", "search zzz", "replay --list"),
    *("odds 4d6kh3", "audit", "transcript"),
)


async def usually(work, runs=3):
    return median([await timed(work()) for _ in range(runs)])


async def over_http(seat, state):
    yield "the first story, which builds an index", await timed(drained(seat, "story"))
    for read in READS:
        yield read, await usually(lambda read=read: drained(seat, read))
    who = next(iter(state.game.party.characters))
    number = "injuries" if state.table.ruleset == "wretches" else "hp"
    yield "why", await usually(lambda: seat.get("why", who=who, number=number))
    yield "proof", await usually(lambda: seat.get("proof", entry=state.seq * 5 // 8))
    yield "fork", await usually(lambda: seat.call("POST", "forks", json={}))


async def over_websocket(seat, state):
    yield "the whole log", await timed(seat.socket())
    yield "the whole log, narrated", await timed(seat.socket(narrate=True))
    socket = await seat.socket(after=state.seq)
    yield "a post", await usually(lambda: socket.send("post.write", text="Hm."), 9)
    yield "a view at a seq", await timed(socket.view("party", at=state.seq * 3 // 8 + 7))


async def from_library(seat, state):
    async def followed():
        async with aclosing(campaign.follow()) as entries:
            async for entry in entries:
                if entry.seq == state.seq:
                    return

    async with hardtack.connect(seat.link) as campaign:
        yield "a view", await usually(lambda: campaign.view("party"), 9)
        yield "a roll", await usually(lambda: campaign.send("dice.roll", expression="d6"), 9)
        yield "the whole log, its chain checked", await timed(followed())


async def by_webhook(seat, state):
    async def taken(count):
        return len(receiver.taken) >= count

    async with Receiver().listening() as receiver:
        behind = {"url": receiver.url, "after": await seat.head() - 200}
        _, hook = await seat.call("POST", "webhooks", json=behind)
        yield "200 entries behind", await timed(eventually(lambda: taken(200)))
        await seat.call("DELETE", f"webhooks/{hook['webhook']['id']}")


async def as_keeper(server, seat, folder):
    backup = Path(folder, "backup.jsonl")
    async with hardtack.Host(server.url, HOST_KEY) as host:
        yield "a backup", await timed(host.backup(backup, campaign=seat.campaign))
        yield "a replace", await timed(host.restore(backup, replace=True))
        server.redis().xdel(f"hardtack:{{{seat.campaign}}}:log", "9-0")
        yield "a repair", await timed(host.repair(seat.campaign, backup))


async def times(server, http, browser, folder, ruleset, entries):
    path, machine = Path(folder, "log.jsonl"), Machine(Path(folder, f"{ruleset}{entries}"))
    game = {"play": mostly_posts} if ruleset == "posts" else {"ruleset": ruleset}
    _, state, _ = write_export(path, entries, foes="4 goblins", **game)
    importing = asyncio.ensure_future(imported(http, server, path))
    yield "HTTP: import", await timed(importing)
    seat = importing.result()
    ways = {"HTTP": over_http, "websocket": over_websocket, "library": from_library}
    for way, features in (ways | {"webhook": by_webhook}).items():
        async for name, took in features(seat, state):
            yield f"{way}: {name}", took
    machine.run("join", seat.link)
    for line in COMMAND_LINES:
        took = await usually(lambda line=line: asyncio.to_thread(machine.run, *line.split()))
        yield f"hardtack {line}", took

    async def opened(page):
        await page.goto(seat.link)
        # A locator's waits grow to half a second, which would be counted.
        await page.wait_for_function("() => document.querySelector('.prose')")

    await seat.send("post.write", text="Hm.")
    pages = [await browser.new_page() for _ in range(3)]
    yield "the page: opened", median([await timed(opened(each)) for each in pages])
    for page in pages:
        await page.close()
    yield "HTTP: a rewind by half", await timed(seat.send("game.rewind", to=entries // 2))
    async for name, took in as_keeper(server, seat, folder):
        yield f"library: {name}", took


async def run(rulesets, entries):
    async with serving("--allow-private-webhooks") as (server, http), async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=programs.browser())
        # The first only warms the server up.
        logs = [(rulesets[0], 250), *((each, n * entries) for each in rulesets for n in (1, 10))]
        with tempfile.TemporaryDirectory() as folder:
            _, *columns = [
                {name: took async for name, took in times(server, http, browser, folder, *log)}
                for log in logs
            ]
    print(f"{'':<46}" + "".join(f"{each:>16}" for each in rulesets))
    print(f"{'Entries':<46}" + "".join(f"{size:>8,}" for _, size in logs[1:]))
    for name in columns[0]:
        print(f"{name:<46}" + "".join(f"{1e3 * each[name]:>8,.0f}" for each in columns))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rulesets",
        nargs="*",
        default=["desperate", "murdersoup", "pilgrim", "wretches", "posts"],
        help="`posts` is `desperate`, played mostly in long posts",
    )
    parser.add_argument("--entries", type=int, default=1000)
    asked = parser.parse_args()
    uvloop.run(run(asked.rulesets, asked.entries))
