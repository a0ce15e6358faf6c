"""An index of entries by mark. It catches up when it is asked, so play never pays for it."""

import asyncio
from typing import Any, ClassVar
from weakref import WeakValueDictionary

from domain.log.record import Record
from projections.views.marks import CONFIDANT, marks
from server.storage import keys
from server.storage.history import BUILD
from server.storage.keys import key
from server.storage.logs import Logs


def member_of(mark: str, seq: int) -> str:
    return f"{mark}\0{seq:012}"


class Index:
    """One sorted set, in byte order. Its cursor is a member too, so both go or stay together."""

    part: ClassVar[str]
    build: ClassVar[str] = BUILD
    """An index that other code made is made again."""

    def __init__(self, logs: Logs) -> None:
        self.logs, self.redis = logs, logs.redis
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def _filed(self, campaign: str, after: int, page: list[bytes]) -> list[tuple[str, int]]:
        """The marks that a page of the log adds, each with the `seq` that bears it."""
        raise NotImplementedError

    async def _catch_up(self, campaign: str, upto: int) -> None:
        index = key(campaign, self.part)
        # Readers take turns, or each would build the whole of an old campaign's index.
        async with self._turns.setdefault(campaign, asyncio.Lock()):
            cursor = await self._cursor(campaign)
            async for page in self.logs.pages(campaign, cursor, upto):
                filed = [member_of(*each) for each in await self._filed(campaign, cursor, page)]
                cursor += len(page)
                place = f"\0{cursor:012} {self.build} {Record.read(page[-1]).hash}"
                await self.redis.zadd(index, dict.fromkeys([*filed, place], 0))
                await self.redis.zremrangebylex(index, "-", f"({place}")

    async def _cursor(self, campaign: str) -> int:
        index = key(campaign, self.part)
        places: Any = await self.redis.zrevrangebylex(index, "(\x01", "-", 0, 1)
        for place in places:
            seq, build, hash = place[1:].decode().split()
            record = await self.logs.entry(campaign, int(seq))
            if build == self.build and record and record.hash == hash:
                return int(seq)
        await self.redis.unlink(index)
        return 0


class Marks(Index):
    part = keys.MARKS

    async def _filed(self, campaign: str, after: int, page: list[bytes]) -> list[tuple[str, int]]:
        filed = [(mark, seq) for seq, entry in enumerate(page, after + 1) for mark in marks(entry)]
        confiding = (Record.read(entry) for entry in page if b'"audience":["' in entry)
        # Under no entry's number, so that each member is filed once.
        return filed + [(CONFIDANT + id, 0) for each in confiding for id in each.confidants]

    async def confidants(self, campaign: str, upto: int) -> set[str]:
        """Every other member who is no referee reads the whole log as a lurker does."""
        filed = await self.filed(campaign, CONFIDANT, f"{CONFIDANT}\U0010ffff", upto)
        return {mark.removeprefix(CONFIDANT) for mark, _ in filed}

    async def latest(self, campaign: str, mark: str, upto: int, limit: int) -> list[Record]:
        """The last few entries that bear a mark, oldest first."""
        await self._catch_up(campaign, upto)
        found = await self.redis.zrevrangebylex(
            key(campaign, keys.MARKS),
            f"[{member_of(mark, upto)}",
            f"[{member_of(mark, 0)}",
            0,
            limit,
        )
        return await self.logs.entries(campaign, [int(each[-12:]) for each in reversed(found)])

    async def between(self, campaign: str, low: str, high: str, upto: int) -> list[int]:
        """The `seq` of every entry with a mark from `low` to `high`, in order."""
        return sorted({seq for _, seq in await self.filed(campaign, low, high, upto)})

    async def filed(self, campaign: str, low: str, high: str, upto: int) -> list[tuple[str, int]]:
        """Each mark from `low` to `high` with a `seq` that bears it, by mark and then by `seq`."""
        await self._catch_up(campaign, upto)
        found: Any = await self.redis.zrangebylex(
            key(campaign, keys.MARKS), f"[{member_of(low, 0)}", f"[{member_of(high, upto)}"
        )
        pairs = ((each[:-13].decode(), int(each[-12:])) for each in found)
        return [(mark, seq) for mark, seq in pairs if seq <= upto]
