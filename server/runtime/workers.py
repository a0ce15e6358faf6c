"""More servers in other processes, on the same port and the same Redis."""

import asyncio
import gc
import multiprocessing
import os
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from multiprocessing.process import BaseProcess
from typing import Any

import structlog

log = structlog.get_logger()


def die_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def collect_seldom() -> None:
    """State is immutable and has no cycles, so the collector's usual pace finds nothing.

    A collection stops every table, for about a microsecond an object. So the young are collected
    20,000 at most at a time, and everything only after a million more.
    """
    gc.freeze()
    gc.set_threshold(10_000, 0, 50)


@asynccontextmanager
async def workers(count: int, work: Callable[..., None], *arguments: Any) -> AsyncIterator[None]:
    """One that dies is started again."""

    def start() -> BaseProcess:
        process = multiprocessing.get_context("spawn").Process(target=work, args=arguments)
        process.start()
        return process

    async def keep_alive() -> None:
        while await asyncio.sleep(1, True):
            for place, process in enumerate(crew):
                if not process.is_alive():
                    log.error("a worker stopped, and is being restarted", code=process.exitcode)
                    crew[place] = start()

    crew = [start() for _ in range(count)]
    keeper = asyncio.create_task(keep_alive())
    try:
        yield
    finally:
        keeper.cancel()
        for process in crew:
            process.terminate()
        for process in crew:
            await asyncio.to_thread(process.join)
