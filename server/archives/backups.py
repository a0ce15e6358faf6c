"""A backup is JSON Lines of our own, so it restores on any Redis or Valkey, of any version."""

import tempfile
from codecs import BOM_UTF8
from collections.abc import AsyncIterable, AsyncIterator
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from typing import IO, Annotated, Literal

from msgspec import Meta, MsgspecError, Raw, Struct, json

from domain.refusal import Refused, require
from server import metrics
from server.archives.copies import install, pages_of, staged
from server.archives.spool import spooled
from server.campaigns import ID
from server.hall import Hall
from server.storage import keys
from server.storage.keys import key

MAX_BACKUP_BYTES = 64 * 1024**3
MAX_LINE_BYTES = 32 * 1024 * 1024


class Part(Struct, tag_field="part"):
    pass


class Start(Part, tag="backup"):
    format: Literal[1]
    at: str


class Opens(Part, tag="campaign"):
    id: Annotated[str, Meta(pattern=rf"^{ID.pattern}$(?!\n)")]


class Kept(Part, tag="kept"):
    """One field of what is stored beside a log."""

    within: str
    field: str
    value: bytes


class Logged(Part, tag="entry"):
    entry: Raw


class End(Part, tag="end"):
    lines: int
    """How many came before, so that a backup that is cut short or has lost a line shows."""


_decode = json.Decoder(Start | Opens | Kept | Logged | End).decode


def line_of(part: Part) -> bytes:
    return json.encode(part) + b"\n"


async def backup(hall: Hall, ids: list[str]) -> AsyncIterator[bytes]:
    yield line_of(Start(1, hall.campaigns.clock.stamp()))
    lines = 1
    for id in ids:
        async for parts in campaign_parts(hall, id):
            lines += len(parts)
            yield b"".join(map(line_of, parts))
    yield line_of(End(lines))


async def campaign_parts(hall: Hall, id: str) -> AsyncIterator[list[Part]]:
    if not await hall.logs.length(id):
        return
    yield [Opens(id)]
    # Tokens first: one issued meanwhile would be for a member that this log lacks.
    for part in (keys.VAULT, keys.WEBHOOKS):
        async for kept in _fields(hall, id, part):
            yield [kept]
    async for page in hall.logs.pages(id, 0, await hall.logs.length(id)):
        yield [Logged(Raw(entry)) for entry in page]
    async for kept in _fields(hall, id, keys.IMAGES):
        yield [kept]


async def _fields(hall: Hall, id: str, part: str) -> AsyncIterator[Kept]:
    async for field, value in hall.logs.redis.hscan_iter(key(id, part), count=4):
        # A restore makes new dice, so a stolen backup need not give the old ones away.
        if not field.startswith(b"dice:"):
            yield Kept(part, field.decode(), value)


def copy_campaign(source: Path, id: str, out: IO[bytes]) -> None:
    """Write a backup of one campaign from a backup of many, or raise `LookupError`."""
    opens = line_of(Opens(id))
    with source.open("rb") as file:
        start = file.readline()
        if opens not in file:  # Finding it leaves the file at the campaign's next line.
            raise LookupError(id)
        out.write(start + opens)
        for count, line in enumerate(file, 2):
            try:
                is_over = isinstance(_decode(line), Opens | End)
            except (MsgspecError, UnicodeError):
                break
            if is_over:
                out.write(line_of(End(count)))
                return
            out.write(line)
    raise LookupError(id)


def sort_out(source: Path, folder: Path) -> list[str]:
    """Split a backup into a `.log` and a `.kept` file for each campaign, and give their ids."""
    ids: list[str] = []
    files: dict[type, IO[bytes]] = {}
    count, ended = 0, False
    with source.open("rb") as file, ExitStack() as open_files:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES), b""), 1):
            if not (line := line.removeprefix(BOM_UTF8).strip()):
                continue
            try:
                part = _decode(line)
            except (MsgspecError, RecursionError, UnicodeError) as error:
                raise Refused(
                    "malformed", f"Line {number} is no part of a backup: {error}."
                ) from None
            misplaced = ended or (count == 0) != isinstance(part, Start)
            match part:
                case Opens() if not misplaced and part.id not in ids:
                    ids.append(part.id)
                    open_files.close()
                    for kind, suffix in ((Logged, "log"), (Kept, "kept")):
                        files[kind] = open_files.enter_context(
                            (folder / f"{part.id}.{suffix}").open("wb")
                        )
                case Logged() if not misplaced and ids:
                    files[Logged].write(bytes(part.entry) + b"\n")
                case Kept() if not misplaced and ids and part.within in keys.BESIDE_THE_LOG:
                    files[Kept].write(line + b"\n")
                case End() if not misplaced:
                    require(
                        part.lines == count, "The backup has lost or gained lines.", "malformed"
                    )
                    ended = True
                case _:
                    is_start = isinstance(part, Start) and not misplaced
                    require(is_start, f"Line {number} is out of place in a backup.", "malformed")
            count += 1
    require(ended, f"The backup is cut short after {count:,} lines.", "malformed")
    return ids


class Restored(Struct):
    campaigns: list[str]


async def restore(hall: Hall, body: AsyncIterable[bytes], replace: bool) -> Restored:
    """Every campaign in it is checked, and written aside, before any is touched."""
    async with AsyncExitStack() as stack:
        source = await stack.enter_async_context(spooled(hall.scratch, body, MAX_BACKUP_BYTES))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=hall.scratch)))
        ids, stagings = await hall.workshop.run(sort_out, source, folder), {}
        for id in ids:
            is_free = replace or not await hall.logs.length(id)
            require(is_free, f"Campaign {id} is on this server. Ask to replace it, or delete it.")
        for id in ids:
            try:
                stagings[id] = await staged(hall, id, folder / f"{id}.log", decide_again=False)
            except Refused as refusal:
                raise Refused(refusal.code, f"Campaign {id}: {refusal}") from None
            stack.push_async_callback(stagings[id].discard)
        for id in ids:
            hall.campaigns.forget(id)
            await install(hall, stagings[id], "the campaign was restored")
            async for page in pages_of(folder / f"{id}.kept"):
                for kept in (json.decode(line, type=Kept) for line in page):
                    await hall.logs.redis.hset(key(id, kept.within), kept.field, kept.value)
            hall.campaigns.forget(id)
            await hall.campaigns.get(id)
            metrics.forget_damage(id)
            if await hall.webhooks.store.all(id):
                await hall.logs.redis.sadd(keys.HOOKED, id)
    return Restored(ids)
