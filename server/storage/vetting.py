"""Refusing, as the server starts, any Redis that could lose a log."""

import asyncio
import re
from typing import Any
from urllib.parse import urlsplit

import structlog
from redis.asyncio import Redis
from redis.asyncio.sentinel import MasterNotFoundError
from redis.exceptions import AuthenticationError, BusyLoadingError, NoPermissionError, ResponseError

from server.runtime.settings import CannotStart, Settings
from server.storage import keys
from server.storage.connection import FAILURES, client, is_sharded, on_every_primary
from server.storage.writer import Writer

log = structlog.get_logger()

_MAY = "#!lua flags=no-writes\nreturn redis.acl_check_cmd(unpack(ARGV))"
_ANY = keys.key("any", keys.LOG)
_RIGHTS = f"It needs the keys “~hardtack:*”, the channel “&{keys.NEWS}” and the commands “+@all”."
_NEEDS = (
    ("SUBSCRIBE", keys.NEWS),
    ("PUBLISH", keys.NEWS, ""),
    ("PUBSUB", "NUMSUB", keys.NEWS),
    ("WAIT", "1", "1"),
    ("XADD", _ANY, "1", "entry", ""),
    ("XINFO", "STREAM", _ANY),
    ("RENAME", _ANY, _ANY),
    ("UNLINK", _ANY),
    ("HSET", _ANY, "", ""),
    ("ZADD", _ANY, "0", ""),
    ("SADD", _ANY, ""),
    ("SET", _ANY, ""),
)
_SYNCED = {"appendfsync": "always", "no-appendfsync-on-rewrite": "no"}


async def connect(url: str, settings: Settings) -> Writer:
    try:
        redis = client(url)
    except (ValueError, TypeError) as error:
        raise CannotStart(f"--redis is not a Redis URL: {error}") from None
    try:
        nodes = await _once_loaded(redis)
        for info in nodes:
            _vet_kind(info, is_sharded(redis))
        await _vet_user(redis)
        for danger in await dangers(redis, settings.allow_unsynced_redis):
            raise CannotStart(danger)
    except (*FAILURES, CannotStart) as error:
        await redis.aclose()
        if isinstance(error, CannotStart):
            raise
        raise CannotStart(_why_unreached(error)) from None
    if settings.allow_unsynced_redis:
        log.warning("--allow-unsynced-redis is on, so a crash may lose acknowledged commands")
    is_replicated = "+" in urlsplit(url).scheme or bool(nodes[0].get("connected_slaves"))
    writer = Writer(redis, is_replicated, settings.replica_patience)
    await writer.look_around()
    return writer


def _why_unreached(error: Exception) -> str:
    if isinstance(error, MasterNotFoundError):  # Its own text lists every option of every client.
        causes = dict.fromkeys(re.findall(r"\w+Error\([^)]*\)", str(error)))
        return (
            f"No Sentinel gave a primary of that name ({', '.join(causes) or 'none knows it'}). If "
            "they have a password of their own, add “?sentinel_password=…” to the URL."
        )
    if isinstance(error, NoPermissionError):
        return f"Redis refuses this user: {error}. {_RIGHTS}"
    doing = "log in to" if isinstance(error, AuthenticationError) else "reach"
    return f"Cannot {doing} Redis: {error}"


async def _once_loaded(redis: Redis) -> list[dict[str, Any]]:
    """Until it has read its files, Redis says that it has none."""
    has_waited = False
    while True:
        try:
            nodes = await on_every_primary(redis, "INFO")
            if not any(info.get("loading") for info in nodes):
                return nodes
        except BusyLoadingError:
            pass
        if not has_waited:
            log.info("Redis is still loading its files, so the server waits")
        has_waited = await asyncio.sleep(0.2, True)


def _vet_kind(info: dict[str, Any], expects_cluster: bool) -> None:
    if int(str(info["redis_version"]).partition(".")[0]) < 7:
        raise CannotStart(f"Hardtack needs Redis 7.0 or later, not {info['redis_version']}.")
    if "sentinel_masters" in info:
        raise CannotStart("That is a Sentinel. Use --redis redis+sentinel://HOST:PORT,…/NAME.")
    if info.get("cluster_enabled") and not expects_cluster:
        raise CannotStart("That is a node of a Cluster. Use --redis redis+cluster://HOST:PORT,….")
    if info["role"] != "master":
        raise CannotStart("That Redis is a replica, which takes no writes. Name its primary.")


async def _vet_user(redis: Redis) -> None:
    for command in _NEEDS:
        if not all(await on_every_primary(redis, "EVAL", _MAY, 0, *command)):
            raise CannotStart(f"This Redis user may not send “{' '.join(command[:2])}”. {_RIGHTS}")


async def dangers(redis: Redis, may_be_unsynced: bool) -> list[str]:
    """Each is a sentence for the host, with the cure."""
    nodes, found = await on_every_primary(redis, "INFO"), []
    for policy in {info["maxmemory_policy"] for info in nodes} - {"noeviction"}:
        found.append(
            f"This Redis may evict what a campaign needs: its maxmemory-policy is {policy}. "
            "Set “maxmemory-policy noeviction”."
        )
    if not may_be_unsynced and (cause := await _why_unsynced(redis, nodes)):
        found.append(f"{cause} To accept that risk instead, pass --allow-unsynced-redis.")
    return found


async def _why_unsynced(redis: Redis, nodes: list[dict[str, Any]]) -> str | None:
    if not all(info.get("aof_enabled") for info in nodes):
        return (
            "This Redis would forget campaigns when it stops. Run “CONFIG SET appendonly yes” on "
            "it, and put “appendonly yes” and “appendfsync always” in its configuration."
        )
    for name, wanted in _SYNCED.items():
        try:
            answers = await on_every_primary(redis, "CONFIG GET", name)
        except ResponseError:  # Managed services block CONFIG.
            answers = [{}]
        for value in {each.get(name) for each in answers} - {wanted}:
            return (
                f"A crash could lose acknowledged commands: this Redis has “{name} {value}”. "
                f"Set “{name} {wanted}”."
                if value
                else f"This Redis will not say, by CONFIG GET, whether it has “{name} {wanted}”. "
                "Without that, a crash could lose acknowledged commands."
            )
    return None


class Watch:
    """A setting can change, and a failover can bring a node with others. Play is not stopped."""

    def __init__(self, redis: Redis, may_be_unsynced: bool) -> None:
        self._redis, self._may_be_unsynced, self._told = redis, may_be_unsynced, list[str]()

    async def look(self) -> None:
        found = await dangers(self._redis, self._may_be_unsynced)
        for danger in found if found != self._told else ():
            log.error("Redis is no longer safe", why=danger)
        self._told = found
