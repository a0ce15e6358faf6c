"""Worker processes that run one function at a time, and are stopped when nobody wants its result.

The standard library's pools can neither stop a job that has begun nor replace a single worker.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from domain.text.refusal import Refused
from server.runtime.workers import collect_seldom, die_with_parent

T = TypeVar("T")

PROMPT_SECONDS = 1.0
"""Of CPU. Somebody is waiting, so a job gives way to other work only once it has had this much."""
_GIVING_WAY = 10
_MAX_IDLE = 4
_MAX_THREADS = 32


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGVTALRM, lambda *_: os.nice(_GIVING_WAY))
    die_with_parent()
    collect_seldom()
    usual = os.nice(0)
    with suppress(EOFError, ConnectionError):
        while True:
            job, arguments = pipe.recv()
            signal.setitimer(signal.ITIMER_VIRTUAL, PROMPT_SECONDS)
            result = failure = None
            try:
                result = job(*arguments)
            except Exception as error:
                error.add_note(traceback.format_exc())
                failure = error
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            # No process may raise its priority again, so one that has given way is not kept.
            pipe.send((result, failure, os.nice(0) == usual))
            del job, arguments, result, failure


def _started(pipe: Connection, preload: list[str]) -> BaseProcess:
    """A fork server imports everything once, and has no threads. On macOS no fork is safe."""
    process: BaseProcess
    if sys.platform == "linux":
        # Or it would look for those modules in whatever folder the host started the server in.
        os.environ["PYTHONSAFEPATH"] = "1"
        multiprocessing.set_forkserver_preload(preload)
        process = multiprocessing.get_context("forkserver").Process(target=_serve, args=(pipe,))
        process.daemon = True
        with suppress(OSError, EOFError):  # It needs a socket in the system's temporary folder.
            process.start()
            return process
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=(pipe,), daemon=True)
    process.start()
    return process


class _Worker:
    """Its process ends when this is dropped, since the pipe then closes."""

    def __init__(self, preload: list[str]) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        with theirs:
            self.process = _started(theirs, preload)

    def ask(self, job: Callable[..., Any], arguments: Any) -> tuple[Any, Exception | None, bool]:
        """The result, the failure, and whether the worker may be used again."""
        try:
            self.pipe.send((job, arguments))
            result, failure, is_fit = self.pipe.recv()
        except (EOFError, OSError):
            return None, Refused("unavailable", "A worker process stopped. Try again."), False
        return result, failure, is_fit


class Processes:
    """It starts as many as are asked for at once. Its callers set the limit."""

    def __init__(self, preload: list[str]) -> None:
        self._preload = preload
        self._idle: list[_Worker] = []
        self._threads = ThreadPoolExecutor(_MAX_THREADS)

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        in_thread = asyncio.get_running_loop().run_in_executor
        # An idle worker has something to read only if it has died.
        self._idle = [each for each in self._idle if not each.pipe.poll()]
        if self._idle:
            worker = self._idle.pop()
        else:
            worker = await in_thread(self._threads, _Worker, self._preload)
        answer = in_thread(self._threads, worker.ask, job, arguments)
        result: T
        try:
            result, failure, is_fit = await asyncio.shield(answer)
        except asyncio.CancelledError:
            worker.process.kill()
            await answer  # It must write no more by the time that its files are deleted.
            raise
        if is_fit and len(self._idle) < _MAX_IDLE:
            self._idle.append(worker)
        if failure:
            raise failure
        return result

    def close(self) -> None:
        self._idle.clear()
        self._threads.shutdown(wait=False, cancel_futures=True)
