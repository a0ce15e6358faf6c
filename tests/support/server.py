"""A real server process on real Redis, and a plain client that shares no code with the product."""

import asyncio
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import redis

HOST_KEY = "test-host-key"
BIN = Path(sys.executable).parent
PATIENCE = 60
"""Seconds to wait for what is sure to come. Only a failure runs it out, on the busiest machine."""


def _listening(port):
    with suppress(OSError):
        return socket.create_server(("127.0.0.1", port))


def _unused_ports():
    """They lie below those that the system hands out, so none is taken while its server is down.

    A process claims each hundred by holding the first, which keeps other test processes off them.
    """
    with ExitStack() as claims:
        for first in range(20_000, 32_700, 100):
            if claim := _listening(first):
                claims.enter_context(claim)
                for probe in filter(None, map(_listening, range(first + 1, first + 100))):
                    with probe:
                        _, port = probe.getsockname()
                    yield port


_PORTS = _unused_ports()


def free_port():
    """Never the same one twice."""
    return next(_PORTS)


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, folder, *arguments, program=BIN / "hardtack-server", env=()):
        self.folder, self.data, self.port = Path(folder), Path(folder) / "data", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [program, "--data", self.data, "--port", str(self.port), *arguments]
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("HARDTACK_")}
        self.env |= {"HARDTACK_HOST_KEY": HOST_KEY, "HARDTACK_RATE_LIMIT": "0", **dict(env)}
        self.process, self.children = None, []

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "out").open("w") as out, (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, stdout=out, stderr=log, cwd=self.folder
            )
        until(lambda: self._is_up() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.children += psutil.Process(self.process.pid).children(recursive=True)
        return self

    def _is_up(self):
        # A demo's links are printed after the line in the log.
        is_printing = "--demo" in self.command and "To start a campaign" not in self.out
        return '"listening"' in self.log and not is_printing

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def out(self):
        return (self.folder / "out").read_text()

    @property
    def redis_url(self):
        return f"unix://{(self.data / 'redis' / 'socket').readlink()}"

    def redis(self):
        return redis.Redis.from_url(self.redis_url, protocol=2)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        for child in self.children:
            with suppress(psutil.Error):
                child.kill()


class RedisServer:
    """A Redis that the test runs itself, for `--redis`."""

    program, login = "redis-server", {}
    """`login` is what the test's own client needs to get in."""

    def __init__(self, folder, *arguments):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        durable = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        self.arguments = ("--bind", "127.0.0.1", "--port", str(self.port), *durable, *arguments)

    def client(self):
        return redis.Redis("127.0.0.1", self.port, protocol=2, retry=None, **self.login)

    def _answers(self):
        with suppress(redis.RedisError), self.client() as client:
            return client.ping()

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        self.process = subprocess.Popen(
            [self.program, *self.arguments], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        until(self._answers)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


def command(type, **fields):
    """A trailing underscore is dropped, for `as_`."""
    fields = {name.rstrip("_"): value for name, value in fields.items()}
    return {"id": secrets.token_hex(16), "type": type, **fields}


async def as_host(http, server, method, path, data=None):
    async def body():
        yield data

    headers = {"Authorization": f"Bearer {HOST_KEY}"}
    async with http.request(
        method, f"{server.url}/v1/{path}", data=data and body(), headers=headers
    ) as r:
        content = await r.read()
        return r.status, json.loads(content) if r.content_type.endswith("json") else content


class Seat:
    """One member's HTTP access."""

    def __init__(self, http, url, campaign, member, token, link=""):
        self.http, self.url, self.campaign = http, url, campaign
        self.member, self.token, self.link = member, token, link

    @classmethod
    async def found(cls, http, server, ruleset="desperate", **charter):
        async with http.post(
            f"{server.url}/v1/campaigns",
            json={"name": "Test", "ruleset": ruleset, **charter},
            headers={"Authorization": f"Bearer {HOST_KEY}"},
        ) as response:
            made = await response.json()
        assert response.status == 201, made
        return cls(http, server.url, made["id"], made["member"], made["token"], made["link"])

    def on(self, server):
        return Seat(self.http, server.url, self.campaign, self.member, self.token, self.link)

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}", **options.pop("headers", {})}
        url = f"{self.url}/v1/campaigns/{self.campaign}/{path}"
        return self.http.request(method, url, headers=headers, **options)

    async def call(self, method, path, **options):
        async with self.request(method, path, **options) as response:
            return response.status, await response.json(content_type=None)

    async def get(self, path, **query):
        status, body = await self.call("GET", path, params={k: str(v) for k, v in query.items()})
        assert status == 200, body
        return body

    async def view(self, name, **query):
        return await self.get(f"views/{name}", **query)

    async def invite(self, name, role="player"):
        status, made = await self.call("POST", "members", json={"name": name, "role": role})
        assert status == 201, made
        return Seat(self.http, self.url, self.campaign, made["id"], made["token"], made["link"])

    async def attempt(self, type, /, **fields):
        return await self.call("POST", "commands", json=command(type, **fields))

    async def send(self, type, /, **fields):
        status, entry = await self.attempt(type, **fields)
        assert status == 200, entry
        return entry

    async def head(self):
        return (await self.get("entries", limit=0))["head"]

    async def export(self):
        async with self.request("GET", "export") as response:
            assert response.status == 200
            return await response.read()

    async def log(self):
        return [json.loads(line) for line in (await self.export()).split(b"\n") if line]

    async def socket(self, **wishes):
        """A websocket, subscribed and live."""
        socket = await self.dial(**wishes)
        await socket.until("live")
        return socket

    async def dial(self, **wishes):
        socket = Socket(await self.http.ws_connect(f"{self.url}/v1/ws"), self.campaign)
        await socket.say("subscribe", token=self.token, **wishes)
        return socket


class Socket:
    def __init__(self, ws, campaign):
        self.ws, self.campaign, self.entries, self.frames = ws, campaign, [], []

    async def say(self, op, **fields):
        await self.ws.send_json({"op": op, "campaign": self.campaign, **fields})

    async def receive(self):
        async with asyncio.timeout(PATIENCE):
            frame = await self.ws.receive_json()
        self.frames.append(frame)
        self.entries += frame["entries"] if frame["op"] == "entries" else []
        return frame

    async def until(self, op):
        while (frame := await self.receive())["op"] != op:
            assert frame["op"] != "error", frame
        return frame

    async def up_to(self, seq):
        while not self.entries or self.entries[-1]["seq"] < seq:
            await self.until("entries")

    async def send(self, type, /, **fields):
        """Gives the command's entry, which must have come before its ack."""
        await self.say("command", command=command(type, **fields))
        seq = (await self.until("ack"))["seq"]
        return next(entry for entry in reversed(self.entries) if entry["seq"] == seq)

    async def view(self, name, **query):
        await self.say("get", id="g", path=f"views/{name}", query=query)
        return (await self.until("result"))["body"]


def events(entry, type):
    return [event for event in entry["events"] if event["type"] == type]
