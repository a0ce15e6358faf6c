"""Writes that must last. Each is acknowledged only once a replica has it, where there is one."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha1
from importlib.resources import files
from typing import Any

import structlog
from hiredis import pack_command
from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection

from domain.text.refusal import Refused
from server.runtime.logging import is_news
from server.storage.connection import FAILURES, Lender, dial_again, is_sharded, node_key, node_keys

log = structlog.get_logger()

WAIT_MILLISECONDS = 2000
"""Less than redis-py's socket timeout."""

_FRAME = (files(__package__) / "write.lua").read_text()
_MISDIRECTED = (exceptions.ReadOnlyError, exceptions.AskError, exceptions.TryAgainError)

Argument = bytes | str | int


class Script:
    """Lua that is safe to repeat, since a reply can be lost. It may read `reign`."""

    def __init__(self, work: str, allow_oom: bool = False) -> None:
        flags = "allow-cross-slot-keys,allow-oom" if allow_oom else "allow-cross-slot-keys"
        self.text = f"#!lua flags={flags}\n{_FRAME.replace('-- WORK', work)}"
        self.sha = sha1(self.text.encode(), usedforsecurity=False).hexdigest()


_COMMAND = Script("return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))")

_NOTHING = Script("")


def _unconfirmed() -> Refused:
    return Refused(
        "unavailable",
        "The server's store has lost touch with its replica, so nothing can be kept safely just "
        "now. Send the same thing again in a while.",
    )


class Writer:
    def __init__(self, redis: Redis, is_replicated: bool, patience: int) -> None:
        self.redis, self._is_replicated, self._patience = redis, is_replicated, patience
        self._lender = Lender(redis)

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
        is_write = script is not _NOTHING
        async with self._lender.held(names[0]) as connection:
            memory = node_key(self.redis, names[0])
            own = memory, self._patience, int(self._is_replicated), int(is_write)
            call = (len(names), *names, *arguments, *own)
            try:
                replica, *result = await _ask(connection, "EVALSHA", script.sha, *call)
            except exceptions.NoScriptError:
                replica, *result = await _ask(connection, "EVAL", script.text, *call)
            is_awaited = is_write and replica == b"online"
            if is_awaited and not await _ask(connection, "WAIT", 1, WAIT_MILLISECONDS):
                raise _unconfirmed()
        if replica == b"given up":
            log.warning("Redis still has no replica, so commands are acknowledged without one")
        elif replica == b"away":
            if is_news("replica"):
                log.error(
                    "Redis has lost its replica. Commands are refused until it is back, or for as "
                    "long as --replica-patience",
                    seconds=self._patience,
                )
            raise _unconfirmed()
        return result[0] if result else None

    async def look_around(self) -> None:
        """For what no write has met: a replica that comes or goes, or a demoted primary."""
        for name in await node_keys(self.redis):
            with suppress(Refused, *FAILURES):
                if self._is_replicated or await self._has_replication():
                    await self.run(_NOTHING, [name], ())

    async def _has_replication(self) -> bool:
        info = await self.redis.info("replication")
        return bool(info["role"] != "master" or info["repl_backlog_active"])

    async def require_writable(self) -> None:
        """Redis refuses a script that may write when it is full, read-only or short of replicas."""
        for name in await node_keys(self.redis):
            await self.run(_NOTHING, [name], ())
        if not is_sharded(self.redis):  # Those that are open say nothing of the next.
            fresh = self.redis.connection_pool.make_connection()  # type: ignore[no-untyped-call]
            await fresh.connect()
            await fresh.disconnect()


async def _ask(connection: AbstractConnection, *command: Argument) -> Any:
    # redis-py would end in the same call, after looking over each of a trip's arguments in Python.
    packed = pack_command(command)  # type: ignore[arg-type]  # Its stub allows only one item.
    await connection.send_packed_command(packed)
    return await connection.read_response()
