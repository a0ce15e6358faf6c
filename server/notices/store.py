"""Webhooks in Redis, and the lease that lets one server at a time send for each."""

from typing import Any

from msgspec import json

from server.notices.hooks import Hook, Progress
from server.storage import keys
from server.storage.keys import key
from server.storage.writer import Writer

LEASE_SECONDS = 30

# A sender that was paused past its lease, or whose webhook was reset, must not move the cursor.
_SAVE = """#!lua
local now = redis.call('HGET', KEYS[1], ARGV[2])
if redis.call('GET', KEYS[2]) ~= ARGV[1] or (now ~= ARGV[3] and now ~= ARGV[4]) then return 0 end
redis.call('HSET', KEYS[1], ARGV[2], ARGV[4])
return redis.call('EXPIRE', KEYS[2], ARGV[5])
"""
_RELEASE = """#!lua
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
"""
PROGRESS = ":progress"


class Store:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.redis = writer, (redis := writer.redis)
        self._save, self._release = redis.register_script(_SAVE), redis.register_script(_RELEASE)

    async def campaigns(self) -> set[str]:
        return {id.decode() async for id in self.redis.sscan_iter(keys.HOOKED, count=1000)}

    async def all(self, campaign: str) -> list[tuple[Hook, Progress]]:
        stored: Any = await self.redis.hgetall(key(campaign, keys.WEBHOOKS))
        return [
            (json.decode(hook, type=Hook), json.decode(progress, type=Progress))
            for id, hook in sorted(stored.items())
            if (progress := stored.get(id + PROGRESS.encode()))
        ]

    async def one(self, campaign: str, id: str) -> tuple[Hook, Progress] | None:
        stored: Any = await self.redis.hmget(key(campaign, keys.WEBHOOKS), [id, id + PROGRESS])
        if not all(stored):
            return None
        return json.decode(stored[0], type=Hook), json.decode(stored[1], type=Progress)

    async def add(self, campaign: str, hook: Hook, progress: Progress) -> None:
        await self.writer.command("SADD", keys.HOOKED, campaign)
        fields = (hook.id, json.encode(hook), hook.id + PROGRESS, json.encode(progress))
        await self.writer.command("HSET", key(campaign, keys.WEBHOOKS), *fields)

    async def remove(self, campaign: str, id: str) -> None:
        await self.writer.command("HDEL", key(campaign, keys.WEBHOOKS), id, id + PROGRESS)

    async def reset(self, campaign: str, id: str, progress: Progress) -> None:
        field = id + PROGRESS, json.encode(progress)
        await self.writer.command("HSET", key(campaign, keys.WEBHOOKS), *field)

    async def lease(self, campaign: str, id: str, holder: str) -> bool:
        name = key(campaign, f"lease:{id}")
        earlier = await self.redis.set(name, holder, LEASE_SECONDS, nx=True, get=True)
        return earlier in (None, holder.encode())

    async def save(self, campaign: str, id: str, holder: str, old: Progress, new: Progress) -> bool:
        """It renews the lease too. False if the sender should stop."""
        names = (key(campaign, keys.WEBHOOKS), key(campaign, f"lease:{id}"))
        change = (id + PROGRESS, json.encode(old), json.encode(new))
        return bool(await self._save(names, (holder, *change, LEASE_SECONDS)))

    async def release(self, campaign: str, id: str, holder: str) -> None:
        await self._release((key(campaign, f"lease:{id}"),), (holder,))
