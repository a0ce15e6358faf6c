"""Posts and pages are rendered once, and by a worker if they are large."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from projections.text.costly import NotReady, attempt
from server.campaigns.job_pool import JobPool
from server.runtime.once import Once
from server.runtime.slices import in_slices

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_BYTES = 16 * 1024 * 1024


class _Shelf:
    """It holds on to what one piece of work has needed, so that a full cache cannot starve it."""

    def __init__(self, once: Once) -> None:
        self._kept, self._held = once.kept, dict[bytes, Any]()

    def get(self, key: bytes) -> Any:
        if key not in self._held and key in self._kept:
            self._held[key] = self._kept[key]
        return self._held.get(key)

    def __setitem__(self, key: bytes, result: Any) -> None:
        self._held[key] = self._kept[key] = result


class Rendering:
    """Results are kept by a hash of all that they were made from, so any reader may have them."""

    def __init__(self, pool: JobPool) -> None:
        self._pool, self._once = pool, Once(MAX_BYTES)

    def now(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """It raises `NotReady` rather than hold up the loop."""
        return attempt(self._once.kept, work, *arguments)

    async def done(
        self, campaign: str, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """In the campaign's turn. `work` must be safe to start again."""
        shelf = _Shelf(self._once)
        while True:
            try:
                return await in_slices(campaign, partial(attempt, shelf, work, *arguments))
            except NotReady as lacking:
                run = partial(self._run, campaign, lacking.job, lacking.arguments)
                shelf[lacking.key] = await self._once.get(lacking.key, run)

    async def _run(self, campaign: str, job: Callable[..., Any], arguments: Any) -> Any:
        async with self._pool.quick(campaign) as run:
            return await run(job, *arguments)

    def close(self) -> None:
        self._once.close()
