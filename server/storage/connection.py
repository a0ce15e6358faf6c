"""A client for one Redis, a Sentinel set or a Cluster, from its URL."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Any, cast
from urllib.parse import unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import AbstractConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError

from server.storage import keys

FAILURES = (RedisError, RedisClusterException)
MAX_CONNECTIONS = 1024
"""To one node of a Cluster or a Sentinel set, whose pools refuse where a lone Redis's waits."""


def _fixed() -> dict[str, Any]:
    """The shape of replies depends on these, so they outrank the URL.

    One retry gets past a connection that died while idle, so every write must be safe to repeat.
    """
    return {"protocol": 2, "decode_responses": False, "retry": Retry(NoBackoff(), 1)}


def client(url: str) -> Redis:
    """It raises `ValueError` or `TypeError` for a URL that it cannot use."""
    parts = urlsplit(url)
    scheme, _, topology = parts.scheme.partition("+")
    if not topology:
        pool = BlockingConnectionPool.from_url(url, max_connections=32, timeout=10)
        pool.connection_kwargs.update(_fixed())
        pool.make_connection()  # type: ignore[no-untyped-call]  # It refuses an unknown option.
        return Redis.from_pool(pool)
    login, at, hosts = parts.netloc.rpartition("@")
    places = [urlsplit(f"//{each}") for each in hosts.split(",")]
    nodes = [(each.hostname, each.port) for each in places if each.hostname and each.port]
    if scheme not in ("redis", "rediss") or len(nodes) < len(places):
        raise ValueError(f"write it as redis+{topology}://HOST:PORT,HOST:PORT")
    asked: dict[str, Any] = {**parse_url(f"redis://{login}{at}?{parts.query}")}
    asked |= {"max_connections": MAX_CONNECTIONS} | ({"ssl": True} if scheme == "rediss" else {})
    if topology == "cluster":
        seeds = [ClusterNode(*node) for node in nodes]
        # The seeds are kept, so that any one that is still up can say where the slots now are.
        cluster = RedisCluster(startup_nodes=seeds, dynamic_startup_nodes=False, **asked | _fixed())
        return cast(Redis, cluster)  # It has every command that we use on a campaign's keys.
    if topology == "sentinel" and (name := parts.path.strip("/")):
        return _through_sentinels(nodes, unquote(name), asked)
    raise ValueError("the forms are redis://…, redis+cluster://… and redis+sentinel://…/NAME")


def _through_sentinels(nodes: list[tuple[str, int]], name: str, asked: dict[str, Any]) -> Redis:
    """Sentinels may have a login of their own, the primary's, or none. Each is tried in turn."""
    fields = ("username", "password")
    own = {field: asked.pop(f"sentinel_{field}", None) for field in fields}
    primarys = {field: asked.get(field) for field in fields}
    logins = [own] if own["password"] or not primarys["password"] else [primarys, own]
    watching = {option: value for option, value in asked.items() if option.startswith("ssl")}
    watching |= {"protocol": 2, "socket_timeout": 1, "retry": Retry(NoBackoff(), 0)}
    sentinel = Sentinel([])
    sentinel.sentinels = [
        Redis(host=h, port=p, **watching | each) for each in logins for h, p in nodes
    ]
    primary = cast(Redis, sentinel.master_for(name, **asked | _fixed()))
    primary.connection_pool.make_connection()  # type: ignore[no-untyped-call]
    return primary


def is_sharded(redis: object) -> bool:
    return isinstance(redis, RedisCluster)


async def on_every_primary(redis: Any, *command: str | int) -> list[Any]:
    if not is_sharded(redis):
        return [await redis.execute_command(*command)]
    await redis.initialize()
    return [await redis.execute_command(*command, target_nodes=n) for n in redis.get_primaries()]


def _node_names() -> Iterator[str]:
    """Enough of them that one falls in every slot of a Cluster."""
    return (keys.key(f"node-{number}", keys.REPLICA) for number in range(200_000))


def node_key(redis: Any, beside: str) -> str:
    """A key of the primary's own, on the one that holds another key."""
    if not is_sharded(redis):
        return next(_node_names())
    node = redis.get_node_from_key(beside)
    return next(name for name in _node_names() if redis.get_node_from_key(name) == node)


async def node_keys(redis: Any) -> list[str]:
    """That of each primary."""
    if not is_sharded(redis):
        return [next(_node_names())]
    await redis.initialize()
    found: dict[object, str] = {}
    for name in _node_names():
        found.setdefault(redis.get_node_from_key(name), name)
        if len(found) >= len(redis.get_primaries()):
            break
    return [*found.values()]


class Lender:
    """Lends one connection to the primary that has a key, for commands that must share one."""

    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._spare: AbstractConnection | None = None
        """Kept between loans, since the pool's locks and checks cost as much as a short script.

        One that died while idle fails its next loan. A Sentinel's pool must see every connection,
        to close them when the primary changes, so it gets them all back.
        """

    @asynccontextmanager
    async def held(self, key: str) -> AsyncIterator[AbstractConnection]:
        redis = self._redis
        if is_sharded(redis):
            await redis.initialize()
            node = redis.get_node_from_key(key)
            connection = node.acquire_connection()
            try:
                yield connection
            finally:
                node.release(connection)
            return
        pool, connection, self._spare = redis.connection_pool, self._spare, None
        connection = connection or await pool.get_connection()
        try:
            yield connection
            if self._spare is None and isinstance(pool, BlockingConnectionPool):
                self._spare = connection
        finally:
            if self._spare is not connection:
                await pool.release(connection)


async def dial_again(redis: Any) -> None:
    """Open connections keep the node that they dialled, whatever its address means by now."""
    if not is_sharded(redis):
        await redis.connection_pool.disconnect()
