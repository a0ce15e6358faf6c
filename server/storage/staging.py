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

_ADD_SNAPSHOT = """#!lua
redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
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
        seq = 0
        try:
            async for page in pages:
                await self._add(_ADD_ENTRIES, self._log, seq, *page)
                seq += len(page)
            await self._add(_ADD_SNAPSHOT, self._snapshots, BUILD_FIELD, BUILD)
            async for snapshot in snapshots:
                await self._add(_ADD_SNAPSHOT, self._snapshots, *snapshot)
        except BaseException:
            with suppress(Exception):
                await self.discard()
            raise

    async def _add(self, script: str, name: str, *values: bytes | str | int) -> None:
        await self.redis.eval(script, 1, name, _STAGING_SECONDS, *values)

    async def install(self) -> None:
        """In place of all that the campaign had."""
        log, snapshots = key(self.campaign, keys.LOG), key(self.campaign, keys.SNAPSHOTS)
        others = (key(self.campaign, part) for part in (*keys.BESIDE_THE_LOG, *keys.DISPOSABLE))
        names = (self._log, log, self._snapshots, snapshots, *others)
        await self.redis.eval(_INSTALL, len(names), *names)

    async def discard(self) -> None:
        await self.redis.unlink(self._log, self._snapshots)
