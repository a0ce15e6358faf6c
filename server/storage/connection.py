"""Connecting to Redis, and refusing one that could lose a campaign."""

import structlog
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from server.settings import CannotStart

log = structlog.get_logger()


async def connect(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(url, max_connections=32, timeout=10)
    except ValueError as error:
        raise CannotStart(f"--redis is not a Redis URL: {error}") from None
    # These outrank the URL: the shape of replies depends on them. One retry gets past a
    # connection that died while idle, and is safe because an append checks the head.
    pool.connection_kwargs.update(protocol=2, decode_responses=False, retry=Retry(NoBackoff(), 1))
    redis = Redis.from_pool(pool)
    try:
        await _vet(redis)
    except (RedisError, CannotStart) as error:
        await redis.aclose()
        if isinstance(error, CannotStart):
            raise
        raise CannotStart(f"Cannot reach Redis: {error}") from None
    return redis


async def _vet(redis: Redis) -> None:
    info = await redis.info()
    if int(str(info["redis_version"]).partition(".")[0]) < 7:
        raise CannotStart(f"Hardtack needs Redis 7.0 or later, not {info['redis_version']}.")
    if info["maxmemory_policy"].startswith("allkeys"):
        raise CannotStart(
            f"This Redis may evict a whole campaign: its maxmemory-policy is "
            f"{info['maxmemory_policy']}. Set `maxmemory-policy noeviction`."
        )
    if not info["aof_enabled"]:
        raise CannotStart(
            "This Redis would forget campaigns when it stops. Run `CONFIG SET appendonly yes` on "
            "it, and put `appendonly yes` and `appendfsync always` in its configuration."
        )
    try:
        fsync = (await redis.config_get("appendfsync"))["appendfsync"]
    except ResponseError:  # Managed services block CONFIG.
        fsync = "unknown"
    if fsync != "always":
        log.warning("a power cut can lose acknowledged commands", appendfsync=fsync, want="always")
