"""Writes that must last. Each is acknowledged only once a replica has it, where there is one."""

import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any

import structlog
from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection

from domain.refusal import Refused
from server.storage import keys
from server.storage.connection import (
    FAILURES,
    dial_again,
    held,
    is_sharded,
    on_every_primary,
    primaries,
)

log = structlog.get_logger()

WAIT_MILLISECONDS = 2000
"""Less than redis-py's socket timeout."""

_FRAME = (files(__package__) / "write.lua").read_text()
_MISDIRECTED = (exceptions.ReadOnlyError, exceptions.AskError, exceptions.TryAgainError)

Argument = bytes | str | int


class Script:
    """Lua that is safe to repeat, since a reply can be lost. It may read `reign`."""

    def __init__(self, work: str, allow_oom: bool = False) -> None:
        shebang = "#!lua flags=allow-oom" if allow_oom else "#!lua"
        self.text = f"{shebang}\n{_FRAME.replace('-- WORK', work)}"
        self.sha = sha1(self.text.encode(), usedforsecurity=False).hexdigest()


_COMMAND = Script("return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))")


def _unconfirmed() -> Refused:
    return Refused(
        "unavailable",
        "The server's store has lost touch with its replica, so nothing can be kept safely just "
        "now. Send the same thing again in a while.",
    )


class Writer:
    def __init__(self, redis: Redis, is_replicated: bool, patience: float) -> None:
        self.redis, self._is_replicated, self._patience = redis, int(is_replicated), patience
        self._replica_seen: dict[bytes, float] = {}
        """By a primary's replication id. A replica that is cut off can still be promoted."""
        self._away: set[bytes] = set()

    async def command(self, name: str, key: str, *arguments: Argument) -> Any:
        return await self.run(_COMMAND, [key], [name, *arguments])

    async def run(self, script: Script, names: Sequence[str], arguments: Sequence[Argument]) -> Any:
        try:
            return await self._attempt(script, names, arguments)
        except (exceptions.ConnectionError, exceptions.TimeoutError, *_MISDIRECTED) as error:
            if isinstance(error, exceptions.ReadOnlyError):
                await dial_again(self.redis)
            elif is_sharded(self.redis):
                await self.redis.exists(names[0])  # The client learns where the slot now is.
        return await self._attempt(script, names, arguments)

    async def _attempt(
        self, script: Script, names: Sequence[str], arguments: Sequence[Argument]
    ) -> Any:
        own = b" ".join(self._awaited()), self._is_replicated
        call = (len(names) + 1, *names, keys.beside(names[0], "receipt"), *arguments, *own)
        async with held(self.redis, names[0]) as connection:
            try:
                id, replica, *result = await _ask(connection, "EVALSHA", script.sha, *call)
            except exceptions.NoScriptError:
                id, replica, *result = await _ask(connection, "EVAL", script.text, *call)
            if replica != b"none":
                self._note(id, has_replica=replica == b"online")
                if replica == b"away" or not await _ask(connection, "WAIT", 1, WAIT_MILLISECONDS):
                    raise _unconfirmed()
        return result[0] if result else None

    def _awaited(self) -> list[bytes]:
        since = time.monotonic() - self._patience
        return [id for id, seen in self._replica_seen.items() if seen > since]

    def _note(self, id: bytes, has_replica: bool) -> None:
        if has_replica:
            self._replica_seen[id] = time.monotonic()
            self._away.discard(id)
        elif id in self._awaited():
            if id not in self._away:
                log.error(
                    "Redis has lost its replica. Commands are refused until it is back, or for as "
                    "long as --replica-patience",
                    seconds=self._patience,
                )
            self._away.add(id)
        elif self._replica_seen.pop(id, None):
            log.warning("Redis still has no replica, so commands are acknowledged without one")
            self._away.discard(id)

    def remember(self, info: dict[str, Any]) -> None:
        """At start. Only a replica makes a primary that was never promoted keep a backlog."""
        had_one = info.get("repl_backlog_active") and info.get("second_repl_offset") == -1
        self._note(_id_in(info), bool(had_one) or _has_replica(info))

    async def look_around(self) -> None:
        """For what no write has met: a replica that comes and goes, or a demoted primary."""
        for node in await primaries(self.redis):
            with suppress(*FAILURES):
                info = await self.redis.execute_command("INFO", "replication", **node)  # type: ignore[no-untyped-call]
                if info["role"] == "master":
                    self._note(_id_in(info), _has_replica(info))
                else:
                    await dial_again(self.redis)

    async def require_writable(self) -> None:
        """Redis refuses a script that may write when it is full, read-only or short of replicas."""
        await on_every_primary(self.redis, "EVAL", "#!lua\nreturn 1", 0)
        for info in await on_every_primary(self.redis, "INFO", "replication"):
            if _id_in(info) in self._awaited() and not _has_replica(info):
                raise _unconfirmed()
        if not is_sharded(self.redis):  # Those that are open say nothing of the next.
            fresh = self.redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
            await fresh.connect()
            await fresh.disconnect()


async def _ask(connection: AbstractConnection, *command: Argument) -> Any:
    await connection.send_command(*command)
    return await connection.read_response()


def _id_in(info: dict[str, Any]) -> bytes:
    return str(info.get("master_replid")).encode()


def _has_replica(info: dict[str, Any]) -> bool:
    return any(isinstance(each, dict) and each.get("state") == "online" for each in info.values())
