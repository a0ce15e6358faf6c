"""Pictures, stored by hash beside the log."""

from hashlib import sha256
from typing import Any

import filetype
from msgspec import Struct
from redis.asyncio import Redis

from domain.refusal import Refused, require
from server.storage import keys
from server.storage.keys import key

MAX_IMAGE_BYTES = 4 * 1024 * 1024
MAX_CAMPAIGN_BYTES = 256 * 1024 * 1024
# Not SVG, which can hold a script.
KINDS = ("image/png", "image/jpeg", "image/gif", "image/webp")


class Image(Struct):
    hash: str
    type: str
    size: int


def media_type(data: bytes) -> str:
    kind: str | None = filetype.guess_mime(data)
    if kind is None or kind not in KINDS:
        raise Refused("malformed", "An image must be a PNG, a JPEG, a GIF or a WebP.")
    return kind


class Images:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis

    async def put(self, campaign: str, member: str, data: bytes) -> Image:
        image, images = (
            Image(sha256(data).hexdigest(), media_type(data), len(data)),
            key(campaign, keys.IMAGES),
        )
        used = int(await self.redis.hget(images, "bytes") or 0)
        room = MAX_CAMPAIGN_BYTES >> 20
        require(
            used + image.size <= MAX_CAMPAIGN_BYTES,
            f"A campaign holds {room} MiB of images.",
            "over_limit",
        )
        if await self.redis.hsetnx(images, image.hash, data):
            await self.redis.hincrby(images, "bytes", image.size)
        await self.redis.hset(images, f"{image.hash}:{member}", "")
        return image

    async def uploaded_by(
        self, campaign: str, member: str, hashes: tuple[str, ...]
    ) -> tuple[str, ...]:
        """One posts only what one has uploaded, or a hash would be as good as its picture."""
        if not hashes:
            return ()
        found = await self.redis.hmget(
            key(campaign, keys.IMAGES), [f"{h}:{member}" for h in hashes]
        )
        return tuple(hash for hash, mark in zip(hashes, found, strict=True) if mark is not None)

    async def get(self, campaign: str, hash: str) -> bytes | None:
        data: Any = await self.redis.hget(key(campaign, keys.IMAGES), hash)
        return data  # type: ignore[no-any-return]
