"""A whole log, written beside its place and then put there in one step."""

from collections.abc import AsyncIterable
from contextlib import suppress

from redis.asyncio import Redis

from server.storage import keys
from server.storage.history import BUILD, BUILD_FIELD, Snapshot
from server.storage.keys import key
from server.storage.vault import fresh

# What a crash leaves half written clears itself away.
_STAGING_SECONDS = 24 * 3600

_ADD_ENTRIES = """#!lua
for place = 3, #ARGV do
  redis.call('XADD', KEYS[1], (ARGV[2] + place - 2) .. '-0', 'entry', ARGV[place])
end
redis.call('EXPIRE', KEYS[1], ARGV[1])
"""

_INSTALL = """#!lua
redis.call('RENAME', KEYS[1], KEYS[2])
redis.call('PERSIST', KEYS[2])
redis.call('UNLINK', unpack(KEYS, 5))
if redis.call('PERSIST', KEYS[3]) == 1 then redis.call('RENAME', KEYS[3], KEYS[4]) end
"""


class Staging:
    def __init__(self, redis: Redis, campaign: str) -> None:
        self.redis, self.campaign = redis, campaign
        self._log = key(campaign, f"incoming:{fresh()}")
        self._snapshots = f"{self._log}:{keys.SNAPSHOTS}"

    async def fill(
        self, pages: AsyncIterable[list[bytes]], snapshots: AsyncIterable[Snapshot]
    ) -> None:
        add, seq = self.redis.register_script(_ADD_ENTRIES), 0
        try:
            async for page in pages:
                await add([self._log], [_STAGING_SECONDS, seq, *page])
                seq += len(page)
            await self.redis.hset(self._snapshots, BUILD_FIELD, BUILD)
            await self.redis.expire(self._snapshots, _STAGING_SECONDS)
            async for field, value in snapshots:
                await self.redis.hset(self._snapshots, field, value)
        except BaseException:
            with suppress(Exception):
                await self.discard()
            raise

    async def install(self) -> None:
        """In place of all that the campaign had."""
        log, snapshots = key(self.campaign, keys.LOG), key(self.campaign, keys.SNAPSHOTS)
        others = (key(self.campaign, part) for part in (*keys.BESIDE_THE_LOG, *keys.DISPOSABLE))
        names = (self._log, log, self._snapshots, snapshots, *others)
        await self.redis.register_script(_INSTALL)(names)

    async def discard(self) -> None:
        await self.redis.unlink(self._log, self._snapshots)
