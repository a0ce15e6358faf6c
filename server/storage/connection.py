"""Connecting to one Redis, a Sentinel set or a Cluster, and refusing any that could lose a log."""

from typing import Any, cast
from urllib.parse import unquote, urlsplit

import structlog
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError, ResponseError

from server.settings import CannotStart

log = structlog.get_logger()

FAILURES = (RedisError, RedisClusterException)
MAX_CONNECTIONS = 1024
"""To one node of a Cluster or a Sentinel set, whose pools refuse where a lone Redis's waits."""


def _fixed() -> dict[str, Any]:
    """The shape of replies depends on these, so they outrank the URL.

    One retry gets past a connection that died while idle, and is safe since appends check the head.
    """
    return {"protocol": 2, "decode_responses": False, "retry": Retry(NoBackoff(), 1)}


def _client(url: str) -> Redis:
    parts = urlsplit(url)
    scheme, _, topology = parts.scheme.partition("+")
    if not topology:
        pool = BlockingConnectionPool.from_url(url, max_connections=32, timeout=10)
        pool.connection_kwargs.update(_fixed())
        return Redis.from_pool(pool)
    hosts = [urlsplit(f"//{each}") for each in parts.netloc.rpartition("@")[2].split(",")]
    nodes = [(each.hostname, each.port) for each in hosts if each.hostname and each.port]
    if scheme not in ("redis", "rediss") or len(nodes) < len(hosts):
        raise ValueError(f"write it as redis+{topology}://HOST:PORT,HOST:PORT")
    entry: dict[str, Any] = {
        "username": unquote(parts.username or "") or None,
        "password": unquote(parts.password or "") or None,
        **({"ssl": True} if scheme == "rediss" else {}),
    }
    options: dict[str, Any] = entry | _fixed() | {"max_connections": MAX_CONNECTIONS}
    if topology == "cluster":
        seeds = [ClusterNode(*node) for node in nodes]
        # The seeds are kept, so that any one that is still up can say where the slots now are.
        cluster = RedisCluster(startup_nodes=seeds, dynamic_startup_nodes=False, **options)
        return cast(Redis, cluster)  # It has every command that we use on a campaign's keys.
    if topology == "sentinel" and (name := parts.path.strip("/")):
        watching = entry | {"protocol": 2, "socket_timeout": 1, "retry": Retry(NoBackoff(), 0)}
        sentinel = Sentinel(nodes, sentinel_kwargs=watching)
        return cast(Redis, sentinel.master_for(unquote(name), **options))
    raise ValueError("the forms are redis://…, redis+cluster://… and redis+sentinel://…/NAME")


def is_sharded(redis: object) -> bool:
    return isinstance(redis, RedisCluster)


async def on_every_primary(redis: Any, *command: str | int) -> list[Any]:
    if not is_sharded(redis):
        return [await redis.execute_command(*command)]
    await redis.initialize()
    return [await redis.execute_command(*command, target_nodes=n) for n in redis.get_primaries()]


async def connect(url: str) -> tuple[Redis, bool]:
    """Also says whether a replica could take its place."""
    try:
        redis = _client(url)
    except ValueError as error:
        raise CannotStart(f"--redis is not a Redis URL: {error}") from None
    try:
        nodes = await on_every_primary(redis, "INFO")
        for info in nodes:
            _vet(info, is_sharded(redis))
        await _warn_unless_synced(redis)
    except (*FAILURES, CannotStart) as error:
        await redis.aclose()
        if isinstance(error, CannotStart):
            raise
        raise CannotStart(f"Cannot reach Redis: {error}") from None
    return redis, "+" in urlsplit(url).scheme or bool(nodes[0]["connected_slaves"])


def _vet(info: dict[str, Any], expects_cluster: bool) -> None:
    if int(str(info["redis_version"]).partition(".")[0]) < 7:
        raise CannotStart(f"Hardtack needs Redis 7.0 or later, not {info['redis_version']}.")
    if info["redis_mode"] == "sentinel":
        raise CannotStart("That is a Sentinel. Use --redis redis+sentinel://HOST:PORT,…/NAME.")
    if info["cluster_enabled"] and not expects_cluster:
        raise CannotStart("That is a node of a Cluster. Use --redis redis+cluster://HOST:PORT,….")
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


async def _warn_unless_synced(redis: Redis) -> None:
    try:
        answers = await on_every_primary(redis, "CONFIG GET", "appendfsync")
    except ResponseError:  # Managed services block CONFIG.
        answers = [{"appendfsync": "unknown"}]
    for fsync in {each["appendfsync"] for each in answers} - {"always"}:
        log.warning("a power cut can lose acknowledged commands", appendfsync=fsync, want="always")
