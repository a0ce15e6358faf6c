"""A Redis of the server's own, with its files in the data folder and no network port."""

import asyncio
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil
import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError

from server.settings import CannotStart

log = structlog.get_logger()

PROGRAMS = ("redis-server", "valkey-server")
CONFIG = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
    "save": "",
    "logfile": "redis.log",
}


@asynccontextmanager
async def private_redis(folder: Path) -> AsyncIterator[str]:
    """Gives its URL. The caller must hold the data folder's lock."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise CannotStart(
            "No redis-server is on PATH. Install it (`sudo apt install redis-server` or "
            "`brew install redis`), or pass --redis URL."
        )
    _clear_out(folder)
    # A socket's path holds about 100 bytes, which a data folder or TMPDIR can exceed.
    with tempfile.TemporaryDirectory(prefix="hardtack-", dir="/tmp") as private:
        socket = Path(private, "redis.sock")
        (folder / "socket").symlink_to(socket)
        process = _start(program, folder, socket)

        async def keep_alive() -> None:
            nonlocal process
            while await asyncio.sleep(0.5, True):
                if process.poll() is not None:
                    log.error(
                        "Redis stopped, and is being restarted", log=str(folder / "redis.log")
                    )
                    process = _start(program, folder, socket)

        keeper = None
        try:
            await _until_ready(process, folder, socket)
            keeper = asyncio.create_task(keep_alive())
            yield f"unix://{socket}"
        finally:
            if keeper:
                keeper.cancel()
            process.terminate()
            await asyncio.to_thread(process.wait)


def _start(program: str, folder: Path, socket: Path) -> subprocess.Popen[bytes]:
    config = CONFIG | {"unixsocket": str(socket)}
    return subprocess.Popen(
        [program, *(word for name, value in config.items() for word in (f"--{name}", value))],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C must reach the server first, so that it can finish.
    )


async def _until_ready(process: subprocess.Popen[bytes], folder: Path, socket: Path) -> None:
    async with Redis.from_url(f"unix://{socket}") as redis:
        while process.poll() is None:
            with suppress(RedisError):  # Not listening yet, or still loading its files.
                await redis.ping()
                return
            await asyncio.sleep(0.01)
    raise CannotStart(f"Redis stopped as it started. Its reasons are in {folder / 'redis.log'}.")


def _clear_out(folder: Path) -> None:
    """Stop a Redis that outlived a killed server, so that two never write the same files."""
    folder.mkdir(mode=0o700, exist_ok=True)
    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if process.info["name"] in PROGRAMS and _works_in(process, folder):
                log.info("stopping the Redis that a killed server left", pid=process.pid)
                process.terminate()
                while process.status() != psutil.STATUS_ZOMBIE:
                    with suppress(psutil.TimeoutExpired):
                        process.wait(0.05)
    link = folder / "socket"
    if link.is_symlink():
        with suppress(OSError):
            link.readlink().unlink(missing_ok=True)
            link.readlink().parent.rmdir()
        link.unlink()


def _works_in(process: psutil.Process, folder: Path) -> bool:
    return Path(process.cwd()) == folder.resolve()
