"""Starting a server's parts in order, and stopping them in reverse."""

import asyncio
import os
import resource
import shlex
import shutil
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path

import structlog
import uvloop
from aiohttp import web

from domain.catalogue.discovery import GAMES
from domain.catalogue.stacking import faults
from server import demo
from server.api.app import application
from server.archives import daily
from server.runtime import logging
from server.runtime.clock import Clock
from server.runtime.settings import CannotStart, Settings, clear_scratch, own_folder
from server.runtime.workers import collect_seldom, die_with_parent, workers
from server.services import Services
from server.storage.logs import Logs
from server.storage.private_redis import private_redis
from server.storage.vetting import Watch, connect

log = structlog.get_logger()

MAX_OPEN_FILES = 10_240
"""The most that macOS will grant, whatever it says its ceiling is."""


@asynccontextmanager
async def _serving(
    settings: Settings, url: str, listener: socket.socket, clock: Clock
) -> AsyncIterator[Services]:
    """What every worker runs."""
    async with AsyncExitStack() as stack:
        writer = await connect(url, settings)
        stack.push_async_callback(writer.redis.aclose)
        public_url = settings.public_url or _local_url(settings.host, listener)
        services = Services(Logs(writer), settings, public_url, clock)
        services.open()
        stack.push_async_callback(services.close)

        # aiohttp's access log would print query strings.
        runner = web.AppRunner(application(services), access_log=None, shutdown_timeout=5)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener, backlog=2048).start()
        stack.push_async_callback(services.journal.drain)
        yield services


@asynccontextmanager
async def running(settings: Settings, clock: Clock) -> AsyncIterator[Services]:
    async with AsyncExitStack() as stack:
        stack.enter_context(own_folder(settings.data))
        clear_scratch(settings)
        listener = stack.enter_context(_listen(settings))
        url = settings.redis or await stack.enter_async_context(
            private_redis(settings.data / "redis")
        )
        services = await stack.enter_async_context(_serving(settings, url, listener, clock))
        if settings.backups:
            daily.watch(services)
        services.tasks.every(60, Watch(services.logs.redis, settings.allow_unsynced_redis).look)
        services.tasks.every(6 * 3600, services.expire_uploads)
        await stack.enter_async_context(
            workers(settings.workers - 1, _work, settings, url, listener)
        )
        samples = await demo.samples(services, settings.data) if settings.demo else {}
        local = _local_url(settings.host, listener)
        log.info("listening", url=local, data=str(settings.data))
        if samples or sys.stdout.isatty():
            print(_welcome(services, settings, local, samples), flush=True)
        yield services


async def _until_stopped(server: AbstractAsyncContextManager[Services]) -> None:
    stop = asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(each, stop.set)
    async with server:
        collect_seldom()
        await stop.wait()


def serve(settings: Settings) -> None:
    # The usual allowance of 1,024 open files is less than one busy evening's sockets.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MAX_OPEN_FILES)), hard))
    logging.configure()
    for fault in faults():
        log.error("broken plug-in", detail=fault)
    uvloop.run(_until_stopped(running(settings, Clock())))
    log.info("stopped")


def _work(settings: Settings, url: str, listener: socket.socket) -> None:
    die_with_parent()
    logging.configure()
    uvloop.run(_until_stopped(_serving(settings, url, listener, Clock())))


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CannotStart(
            f"Cannot listen on {settings.host} port {settings.port}: {why}. "
            "Choose another --host or --port."
        ) from None


def _local_url(host: str, listener: socket.socket) -> str:
    port = listener.getsockname()[1]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _welcome(
    services: Services, settings: Settings, local: str, samples: dict[str, demo.Sample]
) -> str:
    beside = shlex.quote(str(Path(sys.argv[0]).with_name("hardtack")))
    program = "hardtack" if shutil.which("hardtack") else beside
    lines = ["", f"Hardtack is running at {local}. Ctrl-C stops it.", ""]
    for ruleset, sample in samples.items():
        lines.append(f"Demo: {sample.name} ({ruleset}). Open either seat in a browser:")
        for name, token in list(sample.tokens.items())[:2]:
            lines.append(f"  {name:<9} {services.link(sample.id, token)}")
        lines.append("")
    if samples:
        lines += ["Or in another terminal:", f"  {program} join 'LINK'", f"  {program} play", ""]
    new = f"{program} new 'My campaign' --ruleset {next(iter(GAMES))} --server {local}"
    if not os.environ.get("HARDTACK_HOST_KEY"):
        new = f"HARDTACK_DATA={shlex.quote(str(settings.data.resolve()))} {new}"
    lines += ["To start a campaign of your own:", f"  {new}"]
    return "\n".join([*lines, ""])
