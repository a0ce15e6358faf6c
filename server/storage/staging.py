"""A whole campaign, written beside its place and then put there in one step."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self

from domain.log.scribe import Scribe
from domain.text.refusal import Refused, require
from server.storage import keys
from server.storage.connection import FAILURES
from server.storage.history import BUILD, BUILD_FIELD
from server.storage.keys import key
from server.storage.logs import EXTENT_OF
from server.storage.vault import INSTALLED, fresh
from server.storage.writer import Argument, Script, Writer

# What a crash leaves half written clears itself away.
_STAGING_SECONDS = 24 * 3600
_PARTS = (keys.LOG, *keys.BESIDE_THE_LOG, keys.SNAPSHOTS)

_ADD_ENTRIES = Script("""
for place = 3 + math.max(0, redis.call('XLEN', KEYS[1]) - ARGV[2]), #ARGV do
  redis.call('XADD', KEYS[1], (ARGV[2] + place - 2) .. '-0', 'entry', ARGV[place])
end
redis.call('EXPIRE', KEYS[1], ARGV[1])
""")

_ADD_FIELD = Script("""
redis.call('HSET', KEYS[1], ARGV[2], ARGV[3])
redis.call('EXPIRE', KEYS[1], ARGV[1])
""")

# KEYS: the staged parts, their places, and what is rebuilt. ARGV: the field of the new dice secret,
# the last entry of the log that is to be replaced, and the size of each part.
_INSTALL = Script(f"""{EXTENT_OF}
local parts = #ARGV - 2
if redis.pcall('HEXISTS', KEYS[parts + 2], ARGV[1]) == 1 then return 'ok' end -- A repeat.
if extent_of(KEYS[parts + 1])[2] ~= tonumber(ARGV[2]) then return 'moved' end
for n = 1, parts do
  local size = redis.call(n == 1 and 'XLEN' or 'HLEN', KEYS[n])
  if size ~= tonumber(ARGV[n + 2]) then return 'torn' end
end
redis.call('UNLINK', unpack(KEYS, parts + 1))
for n = 1, parts do
  if redis.call('PERSIST', KEYS[n]) == 1 then redis.call('RENAME', KEYS[n], KEYS[parts + n]) end
end
redis.call('HSET', KEYS[2 * parts + 1], 'reign', reign or '')
return 'ok'
""")


class Staging:
    """Use it in `async with`, which clears away whatever was not installed."""

    def __init__(self, writer: Writer, campaign: str) -> None:
        self.writer, self.campaign = writer, campaign
        prefix = key(campaign, f"incoming:{fresh()}")
        self._names = {part: f"{prefix}:{part}" for part in _PARTS}
        self._entries, self._fields = 0, set[tuple[str, str]]()

    async def __aenter__(self) -> Self:
        await self.put(keys.SNAPSHOTS, BUILD_FIELD, BUILD.encode())
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(*FAILURES):
            await self.writer.redis.unlink(*self._names.values())

    async def append(self, entries: Iterable[bytes]) -> None:
        page = [*entries]
        names, place = [self._names[keys.LOG]], (_STAGING_SECONDS, self._entries)
        await self.writer.run(_ADD_ENTRIES, names, [*place, *page])
        self._entries += len(page)

    async def entries(self, first: int, last: int) -> list[bytes]:
        rows: Any = await self.writer.redis.xrange(self._names[keys.LOG], first, last)
        return [fields[b"entry"] for _, fields in rows]

    async def put(self, part: str, field: str, value: bytes) -> None:
        await self.writer.run(_ADD_FIELD, [self._names[part]], [_STAGING_SECONDS, field, value])
        self._fields.add((part, field))

    async def install(self, dice: Scribe, in_place_of: int = 0) -> None:
        """It replaces a log only if that still ends at `in_place_of`."""
        secret, id = keys.dice_field(dice.key), self.campaign
        await self.put(keys.VAULT, secret, dice.secret.hex().encode())
        await self.put(keys.VAULT, INSTALLED, dice.key.encode())
        sizes = Counter(part for part, _ in self._fields) | Counter({keys.LOG: self._entries})
        # Listed first, so that no crash can leave a campaign that the backups do not know of.
        await self.writer.command("SADD", keys.CAMPAIGNS, id)
        for part, listing in keys.LISTINGS.items():
            if sizes[part]:
                await self.writer.command("SADD", listing, id)
        rebuilt = (part for part in keys.DISPOSABLE if part not in _PARTS)
        names = [*self._names.values(), *(key(id, part) for part in (*_PARTS, *rebuilt))]
        arguments: list[Argument] = [secret, in_place_of, *(sizes[part] for part in _PARTS)]
        try:
            verdict = await self.writer.run(_INSTALL, names, arguments)
            if verdict == b"torn":
                raise Refused(
                    "unavailable",
                    "Redis dropped part of the copy, so nothing was changed. Give it more memory "
                    "and “maxmemory-policy noeviction”, and try again.",
                )
            require(
                verdict == b"ok", "Somebody played meanwhile, so nothing was changed. Try again."
            )
        except (Refused, *FAILURES):
            with suppress(*FAILURES):
                if not await self.writer.redis.exists(key(id, keys.LOG), key(id, keys.VAULT)):
                    await self.writer.redis.srem(keys.CAMPAIGNS, id)
            raise
