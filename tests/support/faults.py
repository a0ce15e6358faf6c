"""Writers and subscribers on three servers, while processes die or freeze and wires are cut.

    python -m tests.support.faults FAULTS [SEED]

The seed fixes the faults and their order. Where each one lands is up to the scheduler.
"""

import asyncio
import random
import signal
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import aiohttp

from tests.support.server import RedisServer, Seat, Server, command, until

BROKEN = (aiohttp.ClientError, OSError, TypeError)
"""aiohttp raises the last when a socket closes where a text frame was due."""


class Wire:
    """Carries one port's connections, and can cut them, or cut one as a reply comes back."""

    def __init__(self, port):
        self.target, self.ends, self.eats_after = port, set(), None

    async def open(self):
        self.listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self.listener.sockets[0].getsockname()[1]
        self.url, self.eaten = f"http://127.0.0.1:{self.port}", 0
        return self

    def dooms(self, data):
        if is_doomed := bool(self.eats_after) and self.eats_after in data:
            self.eats_after = None
        return is_doomed

    async def _join(self, from_client, to_client):
        doomed = False

        async def carry(reader, writer):
            nonlocal doomed
            with suppress(OSError):
                while data := await reader.read(65536):
                    if doomed and writer is to_client:
                        self.eaten += 1
                        break
                    doomed = doomed or (writer is not to_client and self.dooms(data))
                    writer.write(data)
            writer.transport.abort()

        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
            self.ends.add(to_client)
            await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))
        self.ends.discard(to_client)
        to_client.transport.abort()

    def cut(self):
        for end in tuple(self.ends):
            end.transport.abort()


class Storm:
    def __init__(self, seed):
        self.chance, self.is_over, self.faults = random.Random(seed), False, Counter()
        self.acked, self.seen = {}, []

    async def write(self, seat, doors, chance):
        """Over either protocol, with the same id to one server after another until it is acked."""
        while not self.is_over:
            sent = command("dice.roll", expression="2d20")
            seq = None
            while not seq:
                seq = await self._try(seat.on(chance.choice(doors)), sent, chance)
                await asyncio.sleep(0.02)
            self.acked[seat.campaign, sent["id"]] = seq

    async def _try(self, seat, sent, chance):
        with suppress(*BROKEN):
            async with asyncio.timeout(3):
                if chance.random() < 0.5:
                    _, answer = await seat.call("POST", "commands", json=sent)
                else:
                    async with seat.http.ws_connect(f"{seat.url}/v1/ws") as ws:
                        frame = {"op": "command", "campaign": seat.campaign, "token": seat.token}
                        await ws.send_json(frame | {"command": sent})
                        answer = await ws.receive_json()
            assert answer.get("code", "unavailable") == "unavailable", answer
            return answer.get("seq")

    async def follow(self, seat, doors, chance):
        self.seen.append((seat.campaign, entries := []))
        while True:
            cursor = {"after": len(entries), "hash": entries[-1]["hash"]} if entries else {}
            with suppress(*BROKEN):
                socket = await seat.on(chance.choice(doors)).dial(**cursor)
                socket.entries = entries
                async with socket.ws:
                    while (frame := await socket.receive())["op"] != "error":
                        pass
                assert frame["code"] == "unavailable", frame
            await asyncio.sleep(0.05)

    async def strike(self, kind, servers, store, doors, backs):
        which = self.chance.randrange(len(servers))
        victim = store if kind.endswith("Redis") else servers[which]
        self.faults[kind] += 1
        if kind.startswith("kill"):
            victim.kill()
            await asyncio.to_thread(victim.start)
        elif kind.startswith("pause"):
            victim.process.send_signal(signal.SIGSTOP)
            await asyncio.sleep(self.chance.uniform(0.1, 0.8))
            victim.process.send_signal(signal.SIGCONT)
        elif kind.startswith("cut"):
            (doors if "clients" in kind else backs)[which].cut()
        else:
            wire, sign = (
                (doors[which], b"/commands") if "client" in kind else (backs[which], b"EVALSHA")
            )
            wire.eats_after = sign
            await asyncio.to_thread(until, lambda: not wire.eats_after)
        await asyncio.sleep(self.chance.uniform(0.05, 0.3))


KINDS = (
    *("kill a server", "kill Redis", "pause a server", "pause Redis"),
    *(
        "cut the clients off",
        "cut the store off",
        "lose a client's reply",
        "lose an append's reply",
    ),
)


async def weather(http, folder, faults, seed):
    """Gives what happened, having checked that nothing was lost, doubled or made up."""
    storm = Storm(seed)
    kinds = storm.chance.sample([KINDS[n % len(KINDS)] for n in range(faults)], faults)
    with ExitStack() as stack:
        store = stack.enter_context(RedisServer(folder / "redis"))
        backs = [await Wire(store.port).open() for _ in range(3)]
        servers = [
            Server(folder / str(n), "--redis", f"redis://127.0.0.1:{wire.port}")
            for n, wire in enumerate(backs)
        ]
        await asyncio.gather(*(asyncio.to_thread(stack.enter_context, s) for s in servers))
        doors = [await Wire(each.port).open() for each in servers]
        referees = [await Seat.found(http, each) for each in servers]
        seats = [*referees, *[await each.invite("Ann") for each in referees]]
        async with asyncio.TaskGroup() as group:
            writers, followers = (
                [
                    group.create_task(work(s, doors, random.Random(seed + n)))
                    for n, s in enumerate(seats)
                ]
                for work in (storm.write, storm.follow)
            )
            for kind in kinds:
                await storm.strike(kind, servers, store, doors, backs)
            storm.is_over = True
            await asyncio.wait(writers)
            logs = {each.campaign: await each.log() for each in referees}
            await asyncio.to_thread(
                until, lambda: all(len(seen) >= len(logs[id]) for id, seen in storm.seen), 60
            )
            for each in followers:
                each.cancel()

        rolls = [(id, e) for id, log in logs.items() for e in log[2:]]
        assert len(rolls) == len(storm.acked) > faults
        assert {(id, entry["id"]): entry["seq"] for id, entry in rolls} == storm.acked
        for id, entries in storm.seen:
            assert [each["hash"] for each in entries] == [each["hash"] for each in logs[id]]
        for seat in seats:
            assert (await seat.get("audit"))["verdict"] == "sound"
        lost_replies = sum(wire.eaten for wire in (*doors, *backs))
        for wire in (*doors, *backs):
            wire.listener.close()
            wire.cut()
    return {"acknowledged": len(storm.acked), "replies lost": lost_replies, **storm.faults}


async def main(faults, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        async with aiohttp.ClientSession() as http:
            print(await weather(http, Path(folder), int(faults), int(seed)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
