"""Long sums, done in other processes at low priority so that no table waits for them."""

import asyncio
import multiprocessing
import os
import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from domain.text.refusal import Refused, require
from projections.statistics.odds import Encounter, Odds
from server.runtime.workers import settle_in_as_helper
from server.storage.history import unpacked

T = TypeVar("T")

MAX_WAITING = 32


class JobPool:
    def __init__(self, workers: int = 4) -> None:
        self._workers = min(workers, os.cpu_count() or 1)
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        require(self._waiting < MAX_WAITING, "The server is busy with long jobs.", "rate_limited")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self._workers, multiprocessing.get_context("spawn"), settle_in_as_helper
            )
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(job, *arguments))
        except BrokenProcessPool:
            self.close()
            raise Refused("unavailable", "A worker process stopped. Try again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            workers = list(self._pool._processes.values())
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.terminate()
        self._pool = None


def encounter_odds(state: bytes, start: dict[str, Any], fights: int, seconds: float) -> Odds:
    scratch = random.Random().random
    encounter = Encounter(unpacked(state), start)
    deadline = time.monotonic() + seconds
    return encounter.odds(
        fights, lambda sides: int(scratch() * sides) + 1, lambda: time.monotonic() < deadline
    )
