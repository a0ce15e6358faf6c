"""Hardtack's side of each comparison: a fresh server on loopback, with its private Redis."""

import asyncio
import random
import resource
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from itertools import islice
from pathlib import Path
from statistics import mean, median
from timeit import timeit

import aiohttp
import psutil
from redis.asyncio import Redis

from domain.dice.notation import parse
from server.storage import keys
from server.storage.vault import Pass, Vault
from server.storage.writer import Writer
from tests.bench.load import Table, cpu_seconds, drive
from tests.bench.moves import write_export
from tests.support.server import RedisServer, Seat, Server

WARM_SECONDS, SECONDS = 2, 4


def allow_many_sockets():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@asynccontextmanager
async def serving(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        server = await asyncio.to_thread(Server(folder, *arguments).start)
        try:
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
                yield server, http
        finally:
            await asyncio.to_thread(server.__exit__)


async def load(ruleset="desperate", *modules, arguments=()):
    """50 tables of 5 sockets, then one table alone."""
    async with serving(*arguments) as (server, http):
        tables = [await Table.open(http, server, ruleset, modules=modules) for _ in range(50)]
        await drive(server, tables, WARM_SECONDS)
        busy = await drive(server, tables, SECONDS)
        alone = await drive(server, tables[:1], 2, moves=2000)
        for table in tables:
            await table.close()
    return busy | {f"a lone table, {name}": alone[name] for name in ("p50, ms", "p99, ms")}


async def slow_disk(seconds):
    """The same load, with every reply from Redis held back as a slow fsync would hold it."""

    async def carry(reader, writer, delay):
        with suppress(OSError):
            while data := await reader.read(2**20):
                await asyncio.sleep(delay)
                writer.write(data)
        writer.close()

    async def join(from_server, to_server):
        from_store, to_store = await asyncio.open_connection("127.0.0.1", store.port)
        await asyncio.gather(carry(from_server, to_store, 0), carry(from_store, to_server, seconds))

    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as store:
        async with await asyncio.start_server(join, "127.0.0.1", 0) as wire:
            port = wire.sockets[0].getsockname()[1]
            return await load(arguments=("--redis", f"redis://127.0.0.1:{port}"))


async def fan_out():
    async with serving() as (server, http):
        table = await Table.open(http, server)
        crowd = await table.referee.invite("Crowd", "spectator")
        await asyncio.sleep(0.1)
        await table.watch(crowd, 995)
        await drive(server, [table], 1)
        steady = (await drive(server, [table], 3))["server CPU per move, µs"] / 1000
        cpu = cpu_seconds(server)
        for _ in range(30):
            await table.burst(20)
        burst = 1e6 * (cpu_seconds(server) - cpu) / (30 * 20 * 1000)
        await table.close()
    return {"steady": steady, "burst": burst}


class LongCampaign:
    """Played once with no server, then put straight into each run's Redis, with no snapshot."""

    def __init__(self, folder, entries):
        self.path = Path(folder, "long.jsonl")
        self.events, self.state, self.scribe = write_export(self.path, entries)

    async def plant(self, http, server):
        async with Redis.from_url(server.redis_url, protocol=2) as redis:
            log, vault = keys.key("old", keys.LOG), keys.key("old", keys.VAULT)
            lines = enumerate(self.path.read_bytes().splitlines(), 1)
            while page := list(islice(lines, 2000)):
                pipe = redis.pipeline(transaction=False)
                for seq, line in page:
                    pipe.xadd(log, {"entry": line}, id=f"{seq}-0")
                await pipe.execute()
            await redis.hset(vault, keys.dice_field(self.scribe.key), self.scribe.secret.hex())
            tokens = Vault(Writer(redis, False, 0))
            return [
                Seat(http, server.url, "old", each, await tokens.issue("old", Pass(each)))
                for each in self.state.table.members
            ]


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def ageing(long):
    # Or the restart would set off the day's backup, and the join would be timed beside it.
    async with serving("--backups", "0") as (server, http):
        seats, head = await long.plant(http, server), long.state.seq
        found = {"rebuild": long.events / await timed(seats[0].view("party"))}
        old, young = Table(seats[0], "6 goblins"), await Table.open(http, server)
        old.state = long.state
        await old.sit(seats)
        costs = [
            [
                (await drive(server, [each], 9, 1000))["server CPU per move, µs"]
                for each in (old, young)
            ]
            for _ in range(4)
        ]
        found["old move"], found["young move"] = map(mean, zip(*costs[1:], strict=True))
        for part in (keys.LOG, keys.COMMANDS, keys.SNAPSHOTS):
            found[part] = server.redis().memory_usage(keys.key("old", part), 0) / old.state.seq
        await old.close()
        await young.close()
        server.stop()
        await asyncio.to_thread(server.start)
        for table in (young, old):  # The first warms the process. Neither is in its memory.
            wishes = {"after": table.state.seq - 50, "narrate": True, "views": ["party"]}
            found["join"] = 1e3 * await timed(table.referee.socket(**wishes))
        places = random.Random(0).sample(range(1, head), 21)
        found["view"] = 1e3 * median([await timed(seats[1].view("party", at=n)) for n in places])
    return found


async def idle():
    """The server's resident megabytes, with 10,000 campaigns in memory and 5,000 sockets."""
    async with serving() as (server, http):
        sockets = []

        async def found(count):
            for n in range(count):
                referee = await Seat.found(http, server)
                await referee.send("character.create", **hero)
                if n % 2:
                    sockets.append(await referee.socket())

        sample = await Seat.found(http, server)
        offers = (await sample.view("actions"))["actions"]
        hero = next(each["example"] for each in offers if each["type"] == "character.create")
        del hero["type"]
        await asyncio.gather(*(found(500) for _ in range(20)))
        return {"megabytes": psutil.Process(server.process.pid).memory_info().rss / 2**20}


def dice():
    def draw(sides):
        return int(random.random() * sides) + 1

    return {"rolls": 50_000 / timeit(lambda: parse("4d6kh3")[0].roll(draw).total, number=50_000)}
