"""Each reader's text of a campaign, ready to search, in stretches stamped with their sources."""

import sys
import zlib
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from msgspec import Struct, msgpack
from redis.exceptions import OutOfMemoryError

import projections
from projections.history.search import Row, vocabulary
from server.storage import keys
from server.storage.history import BUILD
from server.storage.keys import key
from server.storage.logs import Logs

KEPT_SECONDS = 14 * 24 * 3600
MAX_VOCABULARY_BYTES = 128 * 1024
"""A larger one would take the event loop too long to look through, so it is not kept."""

_PUT = """#!lua
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[2], unpack(ARGV, 2))
  redis.call('EXPIRE', KEYS[2], ARGV[1])
end
"""

_decode_rows = msgpack.Decoder(list[Row]).decode


def _wording() -> bytes:
    """All the code that turns an entry into folded words."""
    made_by = (BUILD, sys.version, version("markdown-it-py"), version("anyascii"))
    digest = sha256(repr(made_by).encode() + Path(__file__).read_bytes())
    for path in sorted(Path(projections.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.digest()


_WORDING = _wording()


def stamp_of(*sources: object) -> bytes:
    return sha256(_WORDING + msgpack.encode(sources)).digest()


class Packed(Struct):
    vocabulary: bytes
    rows: bytes


def packed(rows: list[Row]) -> Packed:
    words = vocabulary(rows)
    kept = words if len(words) <= MAX_VOCABULARY_BYTES else b""
    return Packed(kept, zlib.compress(msgpack.encode(rows)))


def unpacked_rows(rows: bytes) -> list[Row]:
    return _decode_rows(zlib.decompress(rows))


class Place(Struct, frozen=True):
    field: str
    stamp: bytes
    """What is stored there is used only if it was made under the same stamp."""

    def opened(self, stored: bytes | None) -> bytes | None:
        return stored[len(self.stamp) :] if stored and stored.startswith(self.stamp) else None


class SearchIndex:
    """One hash. Nothing in it is ever corrected: it is passed over, and written again."""

    def __init__(self, logs: Logs) -> None:
        self.redis: Any = logs.redis

    async def vocabularies(self, campaign: str, places: Sequence[Place]) -> list[bytes | None]:
        fields = [f"{each.field}:words" for each in places]
        stored = await self.redis.hmget(key(campaign, keys.SEARCH), fields)
        return list(map(Place.opened, places, stored))

    async def rows(self, campaign: str, place: Place) -> bytes | None:
        return place.opened(await self.redis.hget(key(campaign, keys.SEARCH), place.field))

    async def put(self, campaign: str, place: Place, made: Packed) -> None:
        names = key(campaign, keys.LOG), key(campaign, keys.SEARCH)
        words = f"{place.field}:words", place.stamp + made.vocabulary
        with suppress(OutOfMemoryError):  # A full store must not stop anyone reading.
            await self.redis.eval(
                _PUT, 2, *names, KEPT_SECONDS, place.field, place.stamp + made.rows, *words
            )
