"""What lives beside a log and never in it: token hashes and dice secrets."""

import os
import secrets
from contextlib import suppress
from hashlib import sha256
from typing import Any

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from domain.log.scribe import Scribe
from domain.model.table import LURKER, Table
from domain.text.refusal import require
from server.storage import keys
from server.storage.keys import key
from server.storage.writer import Script, Writer

TICKET_SECONDS = 3600
MAX_READ_ONLY_TOKENS = 100
TOKEN = "token:"
ADDRESS = "address:"
"""Before the entry that published a public address. It holds the token, or nothing if withdrawn."""
INSTALLED = "installed"
"""A field that is new each time that a campaign is restored, repaired, forked or imported."""


class Pass(Struct, frozen=True, omit_defaults=True):
    """What a token admits its bearer as."""

    member: str
    revocations: int = 0
    """It is good while this is still the member's count, or for a lurker `published_in`."""
    read_only: bool = False
    below_referee: bool = False
    """It stays out of the referees' secrets, even if its member becomes one."""


_unused: list[str] = []
os.register_at_fork(after_in_child=_unused.clear)


def fresh() -> str:
    """A move takes several, so one call to the system fetches many."""
    try:
        return _unused.pop()
    except IndexError:
        first, *rest = os.urandom(4096).hex(" ", 16).split()
        _unused.extend(rest)
        return first


def new_scribe() -> Scribe:
    return Scribe(secrets.token_hex(8), secrets.token_bytes(32), fresh)


def fingerprint(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _new_token() -> tuple[str, str]:
    """With the field that the vault keeps it under."""
    token = f"ht_{secrets.token_urlsafe(32)}"
    return token, f"{TOKEN}{fingerprint(token)}"


_ISSUE_COUNTED = Script("""
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then return 1 end
if tonumber(redis.call('HGET', KEYS[1], ARGV[3]) or 0) >= tonumber(ARGV[4]) then return 0 end
redis.call('HINCRBY', KEYS[1], ARGV[3], 1)
return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
""")


_ISSUE_ONCE = Script("""
if redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) == 1 then
  redis.call('HSET', KEYS[1], ARGV[3], ARGV[4])
end
return redis.call('HGET', KEYS[1], ARGV[1])
""")


class Vault:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.redis = writer, writer.redis

    async def issue(self, campaign: str, admits: Pass) -> str:
        token, field = _new_token()
        await self.writer.command("HSET", key(campaign, keys.VAULT), field, json.encode(admits))
        return token

    async def issue_read_only(self, campaign: str, admits: Pass) -> str:
        """A revocation voids those issued so far, so the count starts again with each."""
        (token, field), count = _new_token(), f"read_only:{admits.member}:{admits.revocations}"
        stored = json.encode(replace(admits, read_only=True))
        require(
            await self.writer.run(
                _ISSUE_COUNTED,
                [key(campaign, keys.VAULT)],
                [field, stored, count, MAX_READ_ONLY_TOKENS],
            ),
            f"A member has {MAX_READ_ONLY_TOKENS} read-only tokens at most. "
            "Reissue your own token to void them all.",
            "over_limit",
        )
        return token

    async def address(self, campaign: str, entry: int) -> str:
        """The lurkers' token, made when first asked for. It is public, so it is kept to show."""
        (token, field), admits = _new_token(), Pass(LURKER.id, entry, read_only=True)
        values = (f"{ADDRESS}{entry}", token, field, json.encode(admits))
        kept: bytes = await self.writer.run(_ISSUE_ONCE, [key(campaign, keys.VAULT)], values)
        return kept.decode()

    async def passes(self, campaign: str) -> set[Pass]:
        """Of every token that has been issued, good or not."""
        found = set()
        for field, value in (await self.fields(campaign)).items():
            if field.startswith(TOKEN):
                with suppress(MsgspecError, UnicodeError):
                    found.add(json.decode(value, type=Pass))
        return found

    async def look_up(self, campaign: str, fingerprint: str) -> Pass | None:
        stored = await self.redis.hget(key(campaign, keys.VAULT), f"{TOKEN}{fingerprint}")
        return json.decode(stored, type=Pass) if stored else None

    async def note(self, campaign: str, fields: dict[str, bytes]) -> None:
        pairs = (each for pair in fields.items() for each in pair)
        await self.writer.command("HSET", key(campaign, keys.VAULT), *pairs)

    async def fields(self, campaign: str) -> dict[str, bytes]:
        stored: Any = await self.redis.hgetall(key(campaign, keys.VAULT))
        return {field.decode(errors="replace"): value for field, value in stored.items()}

    async def _ticket_key(self, campaign: str, ticket: str) -> str:
        """A restore voids tickets, since it may give their members' ids to other people."""
        installed: Any = await self.redis.hget(key(campaign, keys.VAULT), INSTALLED)
        return key(campaign, f"ticket:{(installed or b'').hex()}{fingerprint(ticket)}")

    async def ticket(self, campaign: str, admits: Pass, secret: str | None = None) -> str:
        ticket = f"htt_{secret or secrets.token_urlsafe(24)}"
        name = await self._ticket_key(campaign, ticket)
        await self.redis.set(name, json.encode(replace(admits, read_only=True)), TICKET_SECONDS)
        return ticket

    async def look_up_ticket(self, campaign: str, ticket: str) -> Pass | None:
        stored = await self.redis.get(await self._ticket_key(campaign, ticket))
        return json.decode(stored, type=Pass) if stored else None

    async def scribe(self, campaign: str, table: Table) -> Scribe | None:
        """None if the dice secret is gone, or is not the one that the log is committed to."""
        field = keys.dice_field(table.dice_key)
        secret: Any = await self.redis.hget(key(campaign, keys.VAULT), field)
        with suppress(ValueError):
            scribe = Scribe(table.dice_key, bytes.fromhex((secret or b"").decode()), fresh)
            return scribe if secret and scribe.made(table) else None
        return None
