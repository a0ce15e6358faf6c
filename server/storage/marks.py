"""An index of entries by mark. It catches up when it is asked, so play never pays for it."""

from typing import Any

from domain.log.record import Record
from projections.views.marks import marks
from server.storage import keys
from server.storage.history import BUILD
from server.storage.keys import key
from server.storage.logs import Logs


def _member(mark: str, seq: int) -> str:
    return f"{mark}\0{seq:012}"


class Marks:
    """One sorted set, in byte order. Its cursor is a member too, so both go or stay together."""

    def __init__(self, logs: Logs) -> None:
        self.logs, self.redis = logs, logs.redis

    async def latest(self, campaign: str, mark: str, upto: int, limit: int) -> list[Record]:
        """The last few entries that bear a mark, oldest first."""
        await self._catch_up(campaign, upto)
        found = await self.redis.zrevrangebylex(
            key(campaign, keys.MARKS), f"[{_member(mark, upto)}", f"[{_member(mark, 0)}", 0, limit
        )
        return await self.logs.entries(campaign, [int(each[-12:]) for each in reversed(found)])

    async def between(self, campaign: str, low: str, high: str, upto: int) -> list[int]:
        """The `seq` of every entry with a mark from `low` to `high`, in order."""
        return sorted({seq for _, seq in await self.filed(campaign, low, high, upto)})

    async def filed(self, campaign: str, low: str, high: str, upto: int) -> list[tuple[str, int]]:
        """Each mark from `low` to `high` with a `seq` that bears it, by mark and then by `seq`."""
        await self._catch_up(campaign, upto)
        found: Any = await self.redis.zrangebylex(
            key(campaign, keys.MARKS), f"[{_member(low, 0)}", f"[{_member(high, upto)}"
        )
        pairs = ((each[:-13].decode(), int(each[-12:])) for each in found)
        return [(mark, seq) for mark, seq in pairs if seq <= upto]

    async def _catch_up(self, campaign: str, upto: int) -> None:
        index = key(campaign, keys.MARKS)
        cursor = await self._cursor(campaign)
        async for page in self.logs.pages(campaign, cursor, upto):
            filed = [_member(m, seq) for seq, e in enumerate(page, cursor + 1) for m in marks(e)]
            cursor += len(page)
            place = f"\0{cursor:012} {BUILD} {Record.read(page[-1]).hash}"
            await self.redis.zadd(index, dict.fromkeys([*filed, place], 0))
            await self.redis.zremrangebylex(index, "-", f"({place}")

    async def _cursor(self, campaign: str) -> int:
        index = key(campaign, keys.MARKS)
        places: Any = await self.redis.zrevrangebylex(index, "(\x01", "-", 0, 1)
        for place in places:
            seq, build, hash = place[1:].decode().split()
            record = await self.logs.entry(campaign, int(seq))
            if build == BUILD and record and record.hash == hash:
                return int(seq)
        await self.redis.unlink(index)
        return 0
