"""Real fights in a closed loop: four against six, with one move in flight a table."""

import asyncio
import secrets
import time
from collections import Counter
from itertools import count

import psutil
from msgspec import Struct, json
from picows import WSCloseCode, WSListener, WSMsgType, ws_connect

from domain.log.entry import replay
from domain.model.entry import Entry
from domain.model.state import State
from domain.model.stored import revive
from tests.bench.moves import next_move
from tests.support.server import Seat, command


class Frame(Struct):
    op: str
    entries: tuple[Entry, ...] = ()


decode_frame = json.Decoder(Frame, dec_hook=revive).decode


class Client(WSListener):
    """A seat's socket. aiohttp's client costs too much a frame to keep the server busy."""

    def __init__(self, table, folds):
        self.table, self.folds = table, folds
        self.live = asyncio.get_running_loop().create_future()

    def on_ws_frame(self, _, frame):
        data, table = frame.get_payload_as_bytes(), self.table
        if data.startswith(b'{"op":"entries"'):
            if self.folds:
                table.fold(data)
            if self.live.done():
                table.unseen -= data.count(b'{"actor":') if table.is_bursting else 1
                if not table.unseen:
                    table.seen.set_result(None)
        elif data.startswith(b'{"op":"live"'):
            self.live.set_result(None)
        elif data.startswith(b'{"op":"error"'):
            (table.seen if self.live.done() else self.live).set_exception(RuntimeError(data))


class Table:
    """A move is done when every socket has received it."""

    def __init__(self, referee, foes):
        self.referee, self.foes, self.state = referee, foes, State()
        self.sockets, self.ids, self.is_bursting = {}, count(), False
        self.unseen, self.seen, self.events = 0, None, 0
        self.tally, self.latencies, self.prefix = Counter(), [], secrets.token_hex(8)

    @classmethod
    async def open(cls, http, server, ruleset="desperate", foes="6 goblins", **charter):
        table = cls(await Seat.found(http, server, ruleset, **charter), foes)
        seats = [table.referee] + [await table.referee.invite(f"Player {n}") for n in range(4)]
        return await table.sit(seats)

    async def sit(self, seats):
        for seat in seats:
            self.sockets[seat.member] = await self._connect(seat)
        return self

    async def watch(self, seat, sockets):
        for n in range(sockets):
            self.sockets[n] = await self._connect(seat)

    async def _connect(self, seat):
        url = f"{seat.url.replace('http', 'ws')}/v1/ws"
        socket, client = await ws_connect(lambda: Client(self, seat is self.referee), url)
        self._say(socket, "subscribe", token=seat.token, after=self.state.seq)
        await client.live
        return socket

    def _say(self, socket, op, **fields):
        frame = {"op": op, "campaign": self.referee.campaign, **fields}
        socket.send(WSMsgType.TEXT, json.encode(frame))

    def fold(self, data):
        entries = decode_frame(data).entries
        self.events += sum(len(entry.events) for entry in entries)
        self.state = replay(self.state, entries)

    async def burst(self, size):
        """The referee sends this many rolls without waiting."""
        self.unseen, self.is_bursting = size * len(self.sockets), True
        self.seen = asyncio.get_running_loop().create_future()
        for _ in range(size):
            roll = command("dice.roll", expression="2d6")
            self._say(self.sockets[self.referee.member], "command", command=roll)
        await self.seen
        self.is_bursting = False

    async def play(self, seconds, moves):
        deadline, loop = time.perf_counter() + seconds, asyncio.get_running_loop()
        while moves > 0 and time.perf_counter() < deadline:
            member, move = next_move(self.state, self.foes)
            move["id"] = f"{self.prefix}{next(self.ids):016x}"
            self.unseen, self.seen = len(self.sockets), loop.create_future()
            sent = time.perf_counter()
            self._say(self.sockets[member], "command", command=move)
            await self.seen
            self.latencies.append(time.perf_counter() - sent)
            self.tally[move["type"]] += 1
            moves -= 1

    async def close(self):
        for socket in self.sockets.values():
            socket.send_close(WSCloseCode.OK)
            socket.disconnect()
        await asyncio.gather(*(each.wait_disconnected() for each in self.sockets.values()))


def cpu_seconds(server):
    """The server's and its Redis's, since the load generator shares the cores."""
    processes = [psutil.Process(server.process.pid), *server.children]
    return sum(sum(each.cpu_times()[:2]) for each in processes)


async def drive(server, tables, seconds, moves=1_000_000):
    for table in tables:
        table.tally, table.latencies, table.events = Counter(), [], 0
    cpu, own, began = cpu_seconds(server), time.process_time(), time.perf_counter()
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
        "the load generator's cores": (time.process_time() - own) / took,
        "p50, ms": 1e3 * latencies[len(latencies) // 2],
        "p99, ms": 1e3 * latencies[len(latencies) * 99 // 100],
    }
