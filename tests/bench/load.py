"""Real fights in a closed loop: four against six, with one move in flight a table."""

import asyncio
import secrets
import time
from collections import Counter
from itertools import count

import psutil
from msgspec import Struct, json

from domain.entry import Entry
from domain.log.entry import replay
from domain.state import State
from domain.stored import revive
from tests.bench.moves import next_move
from tests.support.server import Seat, command


class Frame(Struct):
    op: str
    entries: tuple[Entry, ...] = ()
    detail: str = ""


decode_frame = json.Decoder(Frame, dec_hook=revive).decode


class Table:
    """A move is done when every socket has received it."""

    def __init__(self, referee, foes):
        self.referee, self.foes, self.state = referee, foes, State()
        self.sockets, self.readers, self.ids = {}, [], count()
        self.unseen, self.seen, self.events = 0, None, 0
        self.tally, self.latencies, self.prefix = Counter(), [], secrets.token_hex(8)

    @classmethod
    async def open(cls, http, server, ruleset="desperate", foes="6 goblins", **charter):
        table = cls(await Seat.found(http, server, ruleset, **charter), foes)
        seats = [table.referee] + [await table.referee.invite(f"Player {n}") for n in range(4)]
        return await table.sit(seats)

    async def sit(self, seats):
        for seat in seats:
            socket = await seat.socket(after=self.state.seq)
            if seat is self.referee:
                self._fold(json.encode({"op": "entries", "entries": socket.entries}))
            self.sockets[seat.member] = socket.ws
            self.readers.append(asyncio.create_task(self._read(socket.ws, seat is self.referee)))
        return self

    def _fold(self, text):
        entries = decode_frame(text).entries
        self.events += sum(len(entry.events) for entry in entries)
        self.state = replay(self.state, entries)

    async def _read(self, ws, folds):
        async for message in ws:
            if message.data.startswith('{"op":"entries"'):
                if folds:
                    self._fold(message.data)
                self.unseen -= message.data.count('{"actor":')
                if not self.unseen:
                    self.seen.set_result(None)
            elif message.data.startswith('{"op":"error"'):
                self.seen.set_exception(RuntimeError(message.data))

    async def watch(self, seat, sockets):
        for n in range(sockets):
            socket = await seat.socket(after=self.state.seq)
            self.sockets[n] = socket.ws
            self.readers.append(asyncio.create_task(self._read(socket.ws, False)))

    async def burst(self, size):
        """The referee sends this many rolls without waiting."""
        self.unseen = size * len(self.sockets)
        self.seen = asyncio.get_running_loop().create_future()
        for _ in range(size):
            roll = command("dice.roll", expression="2d6")
            frame = {"op": "command", "campaign": self.referee.campaign, "command": roll}
            await self.sockets[self.referee.member].send_json(frame)
        await self.seen

    async def play(self, seconds, moves):
        deadline, loop = time.perf_counter() + seconds, asyncio.get_running_loop()
        while moves > 0 and time.perf_counter() < deadline:
            member, move = next_move(self.state, self.foes)
            move["id"] = f"{self.prefix}{next(self.ids):016x}"
            frame = {"op": "command", "campaign": self.referee.campaign, "command": move}
            text = json.encode(frame).decode()
            self.unseen, self.seen = len(self.sockets), loop.create_future()
            sent = time.perf_counter()
            await self.sockets[member].send_str(text)
            await self.seen
            self.latencies.append(time.perf_counter() - sent)
            self.tally[move["type"]] += 1
            moves -= 1

    async def close(self):
        await asyncio.gather(*(ws.close() for ws in self.sockets.values()), *self.readers)


def cpu_seconds(server):
    """The server's and its Redis's, since the load generator shares the cores."""
    processes = [psutil.Process(server.process.pid), *server.children]
    return sum(sum(each.cpu_times()[:2]) for each in processes)


async def drive(server, tables, seconds, moves=1_000_000):
    for table in tables:
        table.tally, table.latencies, table.events = Counter(), [], 0
    cpu, began = cpu_seconds(server), time.perf_counter()
    await asyncio.gather(*(table.play(seconds, moves) for table in tables))
    cpu, took = cpu_seconds(server) - cpu, time.perf_counter() - began
    tally = sum((table.tally for table in tables), Counter())
    latencies = sorted(each for table in tables for each in table.latencies)
    moves, attacks = tally.total(), tally["combat.attack"]
    return {
        "moves a second": moves / took,
        "attacks a second": attacks / took,
        "moves per server CPU-second": moves / cpu,
        "server CPU per move, µs": 1e6 * cpu / moves,
        "server CPU per attack, other moves included, µs": 1e6 * cpu / attacks,
        "server CPU per event, µs": 1e6 * cpu / sum(table.events for table in tables),
        "p50, ms": 1e3 * latencies[len(latencies) // 2],
        "p99, ms": 1e3 * latencies[len(latencies) * 99 // 100],
    }
