"""A Redis of the server's own, with its files in the data folder and no network port."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import threading
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil
import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError

from server.runtime.logging import is_news
from server.runtime.settings import CannotStart
from server.storage.redis_faults import cause_and_cure, lost_tail, require_manifest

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
}
_OWNER = "owner"
"""Beside the socket: a link to the folder whose Redis listens there."""


class Process:
    """Its output comes through a pipe, since a full disk would swallow the line that says so."""

    def __init__(self, program: str, folder: Path, socket: Path) -> None:
        self.program, self.folder, self.socket = program, folder, socket
        self._said: deque[str] = deque(maxlen=2000)
        config = CONFIG | {"unixsocket": str(socket)}
        self._process = subprocess.Popen(
            [program, *(word for name, value in config.items() for word in (f"--{name}", value))],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            restore_signals=False,  # A file past its size limit must be an error that it can name.
            start_new_session=True,  # Ctrl-C must reach the server first, so that it can finish.
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._said.append(line.decode(errors="replace").strip())
                if warning := lost_tail(self._said[-1]):
                    log.warning(warning, folder=str(self.folder))
                with suppress(OSError), (self.folder / "redis.log").open("ab") as file:
                    file.write(line)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def is_listening(self) -> bool:
        return self.is_running and self.socket.exists()

    async def why_stopped(self) -> str:
        await asyncio.to_thread(self._listener.join, 1)
        return cause_and_cure([*self._said], self.program, self.folder, self._process.returncode)

    async def is_ready(self) -> bool:
        """It waits until Redis has loaded its files, or has stopped."""
        async with Redis.from_url(f"unix://{self.socket}") as redis:
            while self.is_running:
                with suppress(RedisError):
                    return bool(await redis.ping())
                await asyncio.sleep(0.01)
        return False

    async def stop(self) -> None:
        self._process.terminate()
        await asyncio.to_thread(self._process.wait)


@asynccontextmanager
async def private_redis(folder: Path) -> AsyncIterator[str]:
    """Gives its URL. The caller must hold the data folder's lock."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise CannotStart(
            "No redis-server is on PATH. Install it (“sudo apt install redis-server” or "
            "“brew install redis”), or pass --redis URL."
        )
    require_manifest(folder := _cleared_out(folder))
    # A socket's path holds about 100 bytes, which a data folder or TMPDIR can exceed.
    with tempfile.TemporaryDirectory(prefix="hardtack-", dir="/tmp") as private:
        socket = Path(private, "redis.sock")
        (folder / "socket").symlink_to(socket)

        def start() -> Process:
            _claim(socket.parent, folder)
            return Process(program, folder, socket)

        process, keeper = start(), None

        async def keep_alive() -> None:
            nonlocal process
            while await asyncio.sleep(0.5, True):
                if process.is_listening:
                    continue
                was_running = process.is_running
                await process.stop()
                why = "Its socket was deleted." if was_running else await process.why_stopped()
                if is_news(why):
                    log.error("Redis stopped, and is being restarted", why=why)
                with suppress(OSError):
                    process = start()
                    await process.is_ready()

        try:
            if not await process.is_ready():
                raise CannotStart(await process.why_stopped())
            keeper = asyncio.create_task(keep_alive())
            yield f"unix://{socket}"
        finally:
            if keeper:
                keeper.cancel()
            await process.stop()


def _claim(private: Path, folder: Path) -> None:
    """Systems clear old files out of /tmp, so the folder may have to be made again."""
    private.mkdir(mode=0o700, exist_ok=True)
    if private.lstat().st_uid != os.geteuid():
        raise PermissionError(f"{private} belongs to somebody else")
    with suppress(FileExistsError):
        (private / _OWNER).symlink_to(folder)


def _cleared_out(folder: Path) -> Path:
    """Stop a Redis that outlived a killed server, so that two never write the same files."""
    folder.mkdir(mode=0o700, exist_ok=True)
    folder = folder.resolve()
    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if process.info["name"] in PROGRAMS and Path(process.cwd()) == folder:
                log.info("stopping the Redis that a killed server left", pid=process.pid)
                process.terminate()
                while process.status() != psutil.STATUS_ZOMBIE:
                    with suppress(psutil.TimeoutExpired):
                        process.wait(0.05)
    link = folder / "socket"
    with suppress(OSError):
        # In a copy of a data folder, the link leads to the socket of the original.
        if (link.readlink().parent / _OWNER).readlink() == folder:
            shutil.rmtree(link.readlink().parent)
    link.unlink(missing_ok=True)
    return folder
