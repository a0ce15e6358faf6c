"""Webhooks and devices in Redis, and the lease that lets one server at a time send for each."""

from typing import Any, Generic, Protocol, TypeVar

from msgspec import json

from server.notices.hooks import Progress
from server.storage import keys
from server.storage.keys import key
from server.storage.writer import Writer

LEASE_SECONDS = 30

# A sender that was paused past its lease, or whose target was reset, must not move the cursor.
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


class _Named(Protocol):
    @property
    def id(self) -> str: ...


Target = TypeVar("Target", bound=_Named)


class Store(Generic[Target]):
    def __init__(self, writer: Writer, kind: type[Target], part: str) -> None:
        self._kind = kind
        self._part, self._listing = part, keys.LISTINGS[part]
        self.writer, self.redis = writer, (redis := writer.redis)
        self._save, self._release = redis.register_script(_SAVE), redis.register_script(_RELEASE)

    async def campaigns(self) -> set[str]:
        return {id.decode() async for id in self.redis.sscan_iter(self._listing, count=1000)}

    async def all(self, campaign: str) -> list[tuple[Target, Progress]]:
        stored: Any = await self.redis.hgetall(key(campaign, self._part))
        return [
            (json.decode(target, type=self._kind), json.decode(progress, type=Progress))
            for id, target in sorted(stored.items())
            if (progress := stored.get(id + PROGRESS.encode()))
        ]

    async def one(self, campaign: str, id: str) -> tuple[Target, Progress] | None:
        stored: Any = await self.redis.hmget(key(campaign, self._part), [id, id + PROGRESS])
        if not all(stored):
            return None
        return json.decode(stored[0], type=self._kind), json.decode(stored[1], type=Progress)

    async def add(self, campaign: str, target: Target, progress: Progress) -> None:
        await self.writer.command("SADD", self._listing, campaign)
        fields = (target.id, json.encode(target), target.id + PROGRESS, json.encode(progress))
        await self.writer.command("HSET", key(campaign, self._part), *fields)
        # The removal of the last other one may have struck the campaign off meanwhile.
        await self.writer.command("SADD", self._listing, campaign)

    async def remove(self, campaign: str, id: str) -> None:
        """A campaign that is left with none costs nothing again."""
        name = key(campaign, self._part)
        await self.writer.command("HDEL", name, id, id + PROGRESS)
        if not await self.redis.exists(name):
            await self.writer.command("SREM", self._listing, campaign)
            if await self.redis.exists(name):
                await self.writer.command("SADD", self._listing, campaign)

    async def reset(self, campaign: str, id: str, progress: Progress) -> None:
        field = id + PROGRESS, json.encode(progress)
        await self.writer.command("HSET", key(campaign, self._part), *field)

    async def lease(self, campaign: str, id: str, holder: str) -> bool:
        name = key(campaign, f"lease:{id}")
        earlier = await self.redis.set(name, holder, LEASE_SECONDS, nx=True, get=True)
        return earlier in (None, holder.encode())

    async def save(self, campaign: str, id: str, holder: str, old: Progress, new: Progress) -> bool:
        """It renews the lease too. False if the sender should stop."""
        names = (key(campaign, self._part), key(campaign, f"lease:{id}"))
        change = (id + PROGRESS, json.encode(old), json.encode(new))
        return bool(await self._save(names, (holder, *change, LEASE_SECONDS)))

    async def release(self, campaign: str, id: str, holder: str) -> None:
        await self._release((key(campaign, f"lease:{id}"),), (holder,))
