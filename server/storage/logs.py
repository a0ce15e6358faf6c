"""The streams: appending to them safely, and reading them."""

import secrets
from collections.abc import AsyncIterator, Sequence
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from msgspec import MsgspecError, Raw, Struct, json, msgpack

from domain.log.record import Record
from domain.log.scribe import Scribe, Written
from domain.model.state import State
from domain.text.refusal import Refused
from server.runtime.fair import give_way
from server.storage import keys
from server.storage.connection import is_sharded
from server.storage.keys import key
from server.storage.writer import Argument, Script, Writer

PAGE = 250

Verdict = Literal[b"ok", b"conflict", b"damaged", b"failover"] | list[bytes | None]
"""A list means that some ids were used before: it has the `seq` of each, or None."""

_APPEND = Script((files(__package__) / "append.lua").read_text())

EXTENT_OF = """
local function extent_of(log)
  if redis.call('TYPE', log).ok ~= 'stream' then return {0, 0} end
  local info = redis.call('XINFO', 'STREAM', log)
  for place = 1, #info, 2 do
    if info[place] == 'last-generated-id' then
      return {redis.call('XLEN', log), tonumber(info[place + 1]:match('%d+'))}
    end
  end
end
"""
_EXTENT = f"#!lua flags=no-writes\n{EXTENT_OF}\nreturn extent_of(KEYS[1])"

_SET_HEAD = """#!lua
if redis.call('XLEN', KEYS[1]) == tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[2], 'head', ARGV[2], 'alarm', ARGV[3])
end
"""

CANCELLED = b"cancelled"
"""In the index of command ids, in place of an entry's number."""
UNINDEXED = b"unindexed"

_CANCEL = Script("""
if redis.call('HGET', KEYS[1], 'head') ~= ARGV[1] then return 'unindexed' end
redis.call('HSETNX', KEYS[1], ARGV[2], 'cancelled')
return redis.call('HGET', KEYS[1], ARGV[2])
""")

_READ_EACH = """#!lua flags=no-writes
local found = {}
for _, seq in ipairs(ARGV) do
  local row = redis.call('XRANGE', KEYS[1], seq, seq)[1]
  if row then found[#found + 1] = row[2][2] end
end
return found
"""


class Batch(Struct):
    """What one campaign wants to append, and the head that it was decided against."""

    campaign: str
    seq: int
    hash: str
    asked: list[str]
    """Refused commands are here too: a refusal is wrong if the command was accepted before."""
    written: list[Written]


def receipt(actor: str, command_id: str) -> str:
    return f"{actor}:{command_id}"


def _standing(state: State) -> tuple[str, str]:
    """What the index says of the head: its hash, and its alarm, for servers that hold no state."""
    return state.hash, state.table.deadlines.alarm or ""


def damaged(why: str) -> Refused:
    return Refused(
        "damaged",
        f"This campaign's log is damaged: {why}. Tell the host, who can mend it with "
        "“hardtack host repair”.",
    )


class _Numbered(Struct):
    seq: int
    events: list[Raw]
    hash: str
    id: str
    at: str
    actor: str


_numbered = json.Decoder(_Numbered).decode


def is_legible(seq: int, data: bytes) -> bool:
    """Whether it is one line of JSON with the frame of that entry. It may still be untrue."""
    try:
        return b"\n" not in data and _numbered(data.decode()).seq == seq
    except (MsgspecError, UnicodeError, RecursionError):
        return False


class Extent(NamedTuple):
    held: int
    last: int
    """The highest `seq` that it has ever held."""


class Logs:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.redis, self.is_sharded = writer, writer.redis, is_sharded(writer.redis)
        self.server_id = secrets.token_hex(8)

    async def append(self, batches: Sequence[Batch], dice: Scribe | None = None) -> list[Verdict]:
        """On a Cluster, and with new `dice`, one batch at a time."""
        names: list[str] = []
        packed, entries = [], []
        for each in batches:
            names += key(each.campaign, keys.LOG), key(each.campaign, keys.COMMANDS)
            receipts = []
            for new in each.written:
                receipts.append(receipt(*new.record.sent_by))
                entries.append(new.record.data)
            head = each.hash if each.seq else ""
            new_head, alarm = _standing(each.written[-1].state) if each.written else ("", "")
            packed.append((each.campaign, each.seq, head, each.asked, receipts, new_head, alarm))
        arguments: list[Argument] = [keys.NEWS, self.server_id, msgpack.encode(packed)]
        arguments.append(int(self.is_sharded))
        if dice:  # In one step, so that no failover can keep the entry and lose its secret.
            names.append(key(batches[0].campaign, keys.VAULT))
            arguments += (keys.dice_field(dice.key), dice.secret.hex())
        else:
            arguments += ("", "")
        # Apart from the rest, since Lua copies and hashes every string that it unpacks.
        arguments += entries
        verdicts: list[Verdict] = await self.writer.run(_APPEND, names, arguments)
        return verdicts

    async def length(self, campaign: str) -> int:
        return await self.redis.xlen(key(campaign, keys.LOG))

    async def extent(self, campaign: str) -> Extent:
        return Extent(*await self.redis.eval(_EXTENT, 1, key(campaign, keys.LOG)))

    async def whole_length(self, campaign: str) -> int:
        """It refuses a log from which an entry has been deleted."""
        count, last = await self.extent(campaign)
        if count != last:
            async for _ in self.pages(campaign, 0, count):  # It names the gap, if it meets one.
                pass
            raise damaged(f"entry {count + 1} is missing")
        return count

    async def indexed(self, campaigns: Sequence[str], field: str) -> list[str | None]:
        """The `head` or the `alarm` of each; None where the index is gone."""
        pipe = self.redis.pipeline(transaction=False)
        for campaign in campaigns:
            pipe.hget(key(campaign, keys.COMMANDS), field)
        return [
            each.decode() if isinstance(each, bytes) else None for each in await pipe.execute(False)
        ]

    async def read(self, campaign: str, after: int, limit: int) -> list[bytes]:
        if limit < 1:
            return []
        rows: Any = await self.redis.xrange(key(campaign, keys.LOG), after + 1, "+", limit)
        if rows and rows[-1][0] != b"%d-0" % (after + len(rows)):
            gaps = (seq for seq, row in enumerate(rows, after + 1) if row[0] != b"%d-0" % seq)
            raise damaged(f"entry {next(gaps)} is missing")
        return [fields.get(b"entry", b"") for _, fields in rows]

    async def entry(self, campaign: str, seq: int) -> Record | None:
        rows = await self.read(campaign, seq - 1, 1)
        return Record.read(rows[0]) if rows else None

    async def entries(self, campaign: str, seqs: Sequence[int]) -> list[Record]:
        log, records = key(campaign, keys.LOG), list[Record]()
        for start in range(0, len(seqs), PAGE):
            # Sent whole: a Cluster loads a script on every shard, and another may be down.
            found = await self.redis.eval(_READ_EACH, 1, log, *seqs[start : start + PAGE])
            await give_way(campaign)
            records += map(Record.read, found)
        return records

    async def pages(self, campaign: str, after: int, upto: int) -> AsyncIterator[list[bytes]]:
        """Each page ends on a multiple of `PAGE`, and other tables play between pages."""
        while after < upto:
            page = await self.read(campaign, after, min(upto - after, PAGE - after % PAGE))
            if not page:
                raise Refused("history_changed", f"The log now ends at entry {after}.")
            await give_way(campaign)
            yield page
            after += len(page)

    async def remains(
        self, campaign: str, after: int, upto: int
    ) -> AsyncIterator[list[tuple[int, bytes]]]:
        """Like `pages`, with each `seq`, but it steps over what is missing."""
        log, start = key(campaign, keys.LOG), str(after + 1)
        redis: Any = self.redis
        while upto and (rows := await redis.xrange(log, start, upto, PAGE)):
            await give_way(campaign)
            yield [(int(id.partition(b"-")[0]), row.get(b"entry", b"")) for id, row in rows]
            start = f"({rows[-1][0].decode()}"

    async def reindex(self, campaign: str, state: State) -> None:
        """Rebuild the index of command ids, unless it is up to date. Appends wait for its head."""
        index, seq = key(campaign, keys.COMMANDS), state.seq
        if await self.redis.hget(index, "head") == state.hash.encode():
            return
        if await self.length(campaign) != seq:
            return
        async for page in self.pages(campaign, 0, seq):
            records = map(Record.read, page)
            await self.redis.hset(index, mapping={receipt(*r.sent_by): r.seq for r in records})
        await self.redis.eval(_SET_HEAD, 2, key(campaign, keys.LOG), index, seq, *_standing(state))

    async def cancel(self, campaign: str, head: str, receipt: str) -> bytes:
        """Use up a command's id. Gives what is filed under it, if the index is at that head."""
        index = key(campaign, keys.COMMANDS)
        filed: bytes = await self.writer.run(_CANCEL, [index], [head, receipt])
        return filed

    async def forget_receipt(self, campaign: str, receipt: str) -> None:
        await self.redis.hdel(key(campaign, keys.COMMANDS), receipt)
