"""A campaign's text, ready to search, in stretches stamped with their sources.

A stretch has a layer for everyone, and one for each audience that reads any of it otherwise.
A search opens only its reader's two, so its speed does not show whether a sealed word matches.
"""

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

_BRIEF_BYTES = 32 * 1024

EVERYONE = ""

_PUT = """#!lua
if redis.call('EXISTS', KEYS[1]) == 1 then
  for at = 2, #ARGV, 2 do redis.call('HSET', KEYS[2], ARGV[at], ARGV[at + 1]) end
  redis.call('EXPIRE', KEYS[2], ARGV[1])
end
"""

Overlay = list[tuple[int, str | None, str]]
"""A row's fields. Its text is None where that is everyone's."""
Layers = tuple[bytes | None, bytes | None]
"""Everyone's, and one audience's."""

_decode_rows = msgpack.Decoder(list[Row]).decode
_decode_overlay = msgpack.Decoder(Overlay).decode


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


def packed(layers: dict[str, list[Row]]) -> dict[str, Packed]:
    """`layers` has everyone's rows, and by audience those that it reads in their place."""
    common = {row.seq: row for row in layers[EVERYONE]}
    made = {EVERYONE: _packed(layers[EVERYONE], layers[EVERYONE])}
    for audience in layers.keys() - {EVERYONE}:
        overlay: Overlay = [
            (row.seq, None if row.text == common[row.seq].text else row.text, row.tags)
            for row in layers[audience]
        ]
        further = [Row(seq, text or "", tags) for seq, text, tags in overlay]
        made[audience] = _packed(further, overlay)
    return made


def _packed(rows: list[Row], stored: list[Row] | Overlay) -> Packed:
    words = vocabulary(rows)
    kept = words if len(words) <= MAX_VOCABULARY_BYTES else b""
    return Packed(kept, zlib.compress(msgpack.encode(stored), 1))


def is_brief(rows: bytes) -> bool:
    """Any search of them is quick enough for the event loop."""
    unpacking = zlib.decompressobj()
    unpacking.decompress(rows, _BRIEF_BYTES)
    return unpacking.eof


def unpacked_rows(common: bytes, own: bytes | None) -> list[Row]:
    rows = {row.seq: row for row in _decode_rows(zlib.decompress(common))}
    for seq, text, tags in _decode_overlay(zlib.decompress(own)) if own else ():
        rows[seq] = Row(seq, rows[seq].text if text is None else text, tags)
    return list(rows.values())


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

    async def vocabularies(
        self, campaign: str, places: Sequence[Place], audience: str
    ) -> list[bytes | None]:
        """None for a stretch that is yet to be made. Empty for one that has too many words."""
        return [
            common and (b"" if own == b"" else b"%s %s" % (common, own or b""))
            for common, own in await self._layers(campaign, places, audience, "words")
        ]

    async def rows(self, campaign: str, place: Place, audience: str) -> Layers:
        return (await self._layers(campaign, [place], audience, "rows"))[0]

    async def _layers(
        self, campaign: str, places: Sequence[Place], audience: str, part: str
    ) -> list[Layers]:
        names = [f"{each.field}:{who}:{part}" for each in places for who in (EVERYONE, audience)]
        stored = await self.redis.hmget(key(campaign, keys.SEARCH), names)
        return [
            (place.opened(common), place.opened(own))
            for place, common, own in zip(places, stored[::2], stored[1::2], strict=True)
        ]

    async def put(self, campaign: str, place: Place, made: dict[str, Packed]) -> None:
        """All the layers at once, so one that is missing is one that has nothing to add."""
        names, fields = (key(campaign, keys.LOG), key(campaign, keys.SEARCH)), list[str | bytes]()
        for who, layer in made.items():
            fields += f"{place.field}:{who}:words", place.stamp + layer.vocabulary
            fields += f"{place.field}:{who}:rows", place.stamp + layer.rows
        with suppress(OutOfMemoryError):  # A full store must not stop anyone reading.
            await self.redis.eval(_PUT, 2, *names, KEPT_SECONDS, *fields)
