"""What a move costs, with all that it sets off, for sockets that may never be sent its entry.

Nobody can tell how many frames a move will bring, since a view that is unchanged is not sent. So a
round of moves is done when each is acknowledged, the server and Redis are asleep, and nothing more
arrives. Then the next moves are chosen from the log, which is read straight from Redis. Redis's
meter is stopped for that read, so the state costs the figures nothing. The server's never stops.
"""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager

import psutil
from msgspec import json
from picows import WSListener, WSMsgType, ws_connect

from domain.log.entry import replay
from domain.model.entry import Entry
from domain.model.state import State
from domain.model.stored import revive
from server.storage import keys
from tests.bench.moves import next_move
from tests.support.server import Seat, command

BARE = {"referee": {}, "player": {}, "spectator": {}}
"""What each role's `subscribe` asks for: here entries alone, as a bot does."""

IDLE_SHARE = 0.005
"""Of a core, for the timers that run when nobody plays."""

decode_entry = json.Decoder(Entry, dec_hook=revive).decode


def cpu_clock(process):
    """Linux's clock for another process. `cpu_times` counts only hundredths of a second."""
    return time.clock_gettime(~process.pid << 3 | 2)


class Listener(WSListener):
    """It counts what it is sent, and reads only the answers to its own frames."""

    def __init__(self, audience):
        self.audience, self.answer = audience, None

    def on_ws_connected(self, transport):
        self.transport = transport

    def on_ws_frame(self, _, frame):
        self.audience.bytes += frame.payload_size
        start = bytes(frame.get_payload_as_memoryview()[:13])
        if start.startswith((b'{"op":"live"', b'{"op":"ack"')):
            self.answer.set_result(None)
        elif start == b'{"op":"error"':
            self.answer.set_exception(RuntimeError(frame.get_payload_as_bytes()))

    def on_ws_disconnected(self, _):
        self.audience.dropped += 1

    def ask(self, op, **fields):
        self.answer = asyncio.get_running_loop().create_future()
        frame = {"op": op, "campaign": self.audience.campaign, **fields}
        self.transport.send(WSMsgType.TEXT, json.encode(frame))
        return self.answer


class Audience:
    """A campaign's seats, and the sockets that are open on it."""

    def __init__(self, seats):
        self.seats, self.campaign = {each.member: each for each in seats}, seats[0].campaign
        self.state, self.sockets = State(), {}
        self.bytes = self.dropped = 0

    @classmethod
    async def found(cls, http, server, players=4, spectators=0):
        referee = await Seat.found(http, server)
        guests = [await referee.invite(f"Player {n}") for n in range(players)]
        guests += [await referee.invite(f"Watcher {n}", "spectator") for n in range(spectators)]
        audience = cls([referee, *guests])
        audience.catch_up(server.redis())
        return audience

    def catch_up(self, redis):
        rows = redis.xrange(keys.key(self.campaign, keys.LOG), f"{self.state.seq + 1}-0")
        self.state = replay(self.state, [decode_entry(row[b"entry"]) for _, row in rows])

    async def subscribe(self, wishes):
        """A socket for each seat, which asks for what `wishes` has for its role."""
        for member, seat in self.seats.items():
            url = f"{seat.url.replace('http', 'ws')}/v1/ws"
            _, socket = await ws_connect(lambda: Listener(self), url)
            asked = wishes[self.state.table.members[member].role]
            await socket.ask("subscribe", token=seat.token, after=self.state.seq, **asked)
            self.sockets[member] = socket

    async def leave(self):
        for socket in self.sockets.values():
            socket.transport.disconnect()
            await socket.transport.wait_disconnected()
        self.sockets, self.dropped = {}, 0

    async def until_silent(self, seconds=1):
        """For when other tables keep the server from sleeping."""
        before = None
        while before != self.bytes:
            before = self.bytes
            await asyncio.sleep(seconds)

    async def by_socket(self, member, move):
        await self.sockets[member].ask("command", command=command(**move))

    async def by_http(self, member, move):
        status, entry = await self.seats[member].call("POST", "commands", json=command(**move))
        assert status == 200, entry


def fighting(state):
    return next_move(state, "6 goblins")


class Rounds:
    """Plays rounds, and adds up their CPU. `rest` is how long nothing must happen after each."""

    def __init__(self, server, rest=0.002):
        self.server = psutil.Process(server.process.pid)
        self.store = next(each for each in self.server.children() if "redis" in each.name())
        self.redis, self.rest = server.redis(), rest
        self.moves, self._unmetered = Counter(), 0

    def cpu(self):
        return cpu_clock(self.server) + cpu_clock(self.store) - self._unmetered

    async def settle(self, audiences):
        def signs():
            return cpu_clock(self.server), sum(each.bytes for each in audiences)

        while True:
            cpu, sent = signs()
            await asyncio.sleep(self.rest)
            is_asleep = {self.server.status(), self.store.status()} == {psutil.STATUS_SLEEPING}
            cpu_now, sent_now = signs()
            if is_asleep and cpu_now - cpu < IDLE_SHARE * self.rest and sent_now == sent:
                break
        assert not any(each.dropped for each in audiences), "the server dropped a socket"

    async def play(self, audiences, choose=fighting, send=Audience.by_socket):
        """One move at each table. Gives the moves."""
        chosen = [choose(each.state) for each in audiences]
        await asyncio.gather(*(send(a, *move) for a, move in zip(audiences, chosen, strict=True)))
        await self.settle(audiences)
        before = cpu_clock(self.store)
        for each in audiences:
            each.catch_up(self.redis)
        self._unmetered += cpu_clock(self.store) - before
        self.moves.update(move["type"] for _, move in chosen)
        return [move for _, move in chosen]

    @asynccontextmanager
    async def metered(self, audiences):
        """Gives a dict, which is filled with the cost of each move that was played meanwhile."""

        def totals():
            return self.cpu(), sum(each.bytes for each in audiences), self.moves.total()

        await self.settle(audiences)
        cost, before = {}, totals()
        yield cost
        cpu, sent, moves = (z - a for a, z in zip(before, totals(), strict=True))
        cost |= {"ms": 1e3 * cpu / moves, "kB": sent / moves / 1e3}
