"""Discord's global rate limit, which every server that shares this Redis keeps together."""

from math import ceil

from redis.asyncio import Redis

from server.notices.discord_api import endpoint
from server.notices.hooks import Hook

PAUSED = "Discord has asked this server to pause all its webhooks. This one will go on by itself."


def _key(hook: Hook) -> str:
    """By origin, so a receiver that only claims to be Discord pauses just what is sent to it."""
    url = endpoint(hook.url)
    return f"hardtack:paused:{url.scheme}://{url.raw_host}:{url.port}"


class Pauses:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def start(self, hook: Hook, seconds: float) -> None:
        """It may lengthen a pause, and never shortens one."""
        name, milliseconds = _key(hook), ceil(seconds * 1000)
        if not await self._redis.set(name, 1, px=milliseconds, nx=True):
            await self._redis.pexpire(name, milliseconds, gt=True)

    async def seconds_left(self, hook: Hook) -> float:
        if hook.kind != "discord":
            return 0
        milliseconds: int = await self._redis.pttl(_key(hook))
        return max(0, milliseconds) / 1000
