"""Pictures, stored by hash beside the log."""

from collections import defaultdict
from datetime import timedelta
from hashlib import sha256
from typing import Any

from msgspec import Struct

from domain.model.table import Member
from domain.table.times import stamp
from domain.text.refusal import Refused
from server.pictures.formats import media_type
from server.runtime.clock import Clock
from server.storage import keys
from server.storage.keys import key
from server.storage.marks import Marks
from server.storage.writer import Script

MAX_CAMPAIGN_BYTES = 256 * 1024 * 1024
UNUSED_FOR = timedelta(days=7)
"""A post can sit as a draft for days."""
FRESH_FOR = timedelta(hours=1)


class Image(Struct):
    hash: str
    type: str
    size: int


class Held(Struct):
    hash: str
    size: int
    uploaded_by: list[str]
    uploaded_at: str | None
    """The latest time. It is null for an image that is older than such records."""
    in_use: bool
    """A post or a portrait shows it, or once did."""


class Album(Struct):
    images: list[Held]
    bytes: int
    limit: int = MAX_CAMPAIGN_BYTES


# Beside each image: `HASH:MEMBER` for when that member uploaded it, and `HASH:used` once it is
# known to be in the log. `bytes` is the size of them all.
_USED = "used"

_PUT = Script("""
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  if (redis.call('HGET', KEYS[1], 'bytes') or 0) + #ARGV[2] > tonumber(ARGV[5]) then return 0 end
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  redis.call('HINCRBY', KEYS[1], 'bytes', #ARGV[2])
end
redis.call('HSET', KEYS[1], ARGV[1] .. ':' .. ARGV[3], ARGV[4])
return 1
""")

_CLAIM = Script("""
local found = {}
for place = 3, #ARGV do
  local field = ARGV[place] .. ':' .. ARGV[1]
  if redis.call('HEXISTS', KEYS[1], field) == 1 then
    redis.call('HSET', KEYS[1], field, ARGV[2])
    found[#found + 1] = ARGV[place]
  end
end
return found
""")

# It spares an image that somebody has uploaded or claimed after ARGV[2].
_DELETE = Script(
    """
local fields = {ARGV[1]}
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  if field:sub(1, 65) == ARGV[1] .. ':' then
    if redis.call('HGET', KEYS[1], field) > ARGV[2] then return end
    fields[#fields + 1] = field
  end
end
redis.call('HINCRBY', KEYS[1], 'bytes', 0 - redis.call('HSTRLEN', KEYS[1], ARGV[1]))
redis.call('HDEL', KEYS[1], unpack(fields))
""",
    allow_oom=True,
)

_DESCRIBE = """#!lua flags=no-writes
local found = {}
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  local size = #field == 64 and redis.call('HSTRLEN', KEYS[1], field)
  found[#found + 1] = {field, size or redis.call('HGET', KEYS[1], field)}
end
return found
"""

_START = """#!lua flags=no-writes
return (redis.call('HGET', KEYS[1], ARGV[1]) or ''):sub(1, 64)
"""


class Images:
    def __init__(self, marks: Marks, clock: Clock) -> None:
        self.marks, self.clock = marks, clock
        self.writer, self.redis = marks.logs.writer, marks.redis

    async def put(self, campaign: str, member: Member, data: bytes) -> Image:
        """In a full campaign, unused uploads make way: a player's for a referee's, or any stale."""
        image = Image(sha256(data).hexdigest(), media_type(data), len(data))

        async def fits() -> bool:
            arguments = (image.hash, data, member.id, self.clock.stamp(), MAX_CAMPAIGN_BYTES)
            return bool(await self.writer.run(_PUT, [key(campaign, keys.IMAGES)], arguments))

        if await fits():
            return image
        stale = stamp(self.clock.now() - FRESH_FOR)
        for held in await self._unused(campaign):
            gives_way = member.is_referee and member.id not in held.uploaded_by
            if gives_way or (held.uploaded_at or "") < stale:
                await self.delete(campaign, held.hash, held.uploaded_at or "")
                if await fits():
                    return image
        raise Refused(
            "over_limit",
            f"A campaign holds {MAX_CAMPAIGN_BYTES >> 20} MiB of images. A referee can delete "
            "some, and uploads that nothing shows make way after an hour.",
        )

    async def claim(self, campaign: str, member: str, hashes: tuple[str, ...]) -> tuple[str, ...]:
        """Those that the member has uploaded, which cannot now expire before their command lands.

        One posts only what one has uploaded, or a hash would be as good as its picture.
        """
        if not hashes:
            return ()
        arguments = (member, self.clock.stamp(), *hashes)
        found = await self.writer.run(_CLAIM, [key(campaign, keys.IMAGES)], arguments)
        return tuple(each.decode() for each in found)

    async def is_uploader(self, campaign: str, member: str, hash: str) -> bool:
        return await self.redis.hexists(key(campaign, keys.IMAGES), f"{hash}:{member}")

    async def has(self, campaign: str, hash: str) -> bool:
        return len(hash) == 64 and await self.redis.hexists(key(campaign, keys.IMAGES), hash)

    async def get(self, campaign: str, hash: str) -> bytes | None:
        data: Any = await self.redis.hget(key(campaign, keys.IMAGES), hash)
        return data  # type: ignore[no-any-return]

    async def start(self, campaign: str, hash: str) -> bytes | None:
        """Enough of it to tell its kind."""
        return await self.redis.eval(_START, 1, key(campaign, keys.IMAGES), hash) or None

    async def delete(self, campaign: str, hash: str, unless_after: str = "9999") -> None:
        await self.writer.run(_DELETE, [key(campaign, keys.IMAGES)], [hash, unless_after])

    async def album(self, campaign: str) -> Album:
        """The largest first."""
        name, sizes, notes = key(campaign, keys.IMAGES), {}, defaultdict[str, dict[str, str]](dict)
        for field, value in await self.redis.eval(_DESCRIBE, 1, name):
            hash, _, member = field.decode().partition(":")
            if member:
                notes[hash][member] = value.decode()
            elif isinstance(value, int):
                sizes[hash] = value
        images = []
        for hash, size in sorted(sizes.items(), key=lambda pair: -pair[1]):
            in_use = notes[hash].pop(_USED, None) is not None or await self._is_used(campaign, hash)
            latest = max(notes[hash].values(), default="") or None
            images.append(Held(hash, size, sorted(notes[hash]), latest, in_use))
        return Album(images, sum(sizes.values()))

    async def _is_used(self, campaign: str, hash: str) -> bool:
        head = await self.marks.logs.whole_length(campaign)
        if is_used := bool(await self.marks.latest(campaign, f"image:{hash}", head, 1)):
            await self.redis.hset(key(campaign, keys.IMAGES), f"{hash}:{_USED}", "")
        return is_used

    async def _unused(self, campaign: str) -> list[Held]:
        """The oldest first."""
        unused = (held for held in (await self.album(campaign)).images if not held.in_use)
        return sorted(unused, key=lambda held: held.uploaded_at or "")

    async def expire(self, campaign: str) -> None:
        expired = stamp(self.clock.now() - UNUSED_FOR)
        for held in await self._unused(campaign):
            if held.uploaded_at is None:  # A draft may be waiting on it, so its week starts now.
                for member in held.uploaded_by:
                    await self.claim(campaign, member, (held.hash,))
            elif held.uploaded_at < expired:
                await self.delete(campaign, held.hash, held.uploaded_at)
