"""Temporary files, through which long jobs reach a worker process in flat memory."""

import asyncio
import tempfile
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from domain.text.refusal import require


@asynccontextmanager
async def spooled(
    folder: Path, chunks: AsyncIterable[bytes], limit: int | None = None, what: str = "A file"
) -> AsyncIterator[Path]:
    with tempfile.NamedTemporaryFile(dir=folder) as file:
        size = 0
        async for chunk in chunks:
            size += len(chunk)
            require(
                not limit or size <= limit,
                f"{what} is {(limit or 0) >> 20:,} MiB at most.",
                "over_limit",
            )
            await asyncio.to_thread(file.write, chunk)
        file.flush()
        yield Path(file.name)


async def chunks_of(path: Path) -> AsyncIterator[bytes]:
    with path.open("rb") as file:
        while chunk := await asyncio.to_thread(file.read, 256 * 1024):
            yield chunk
