"""The story as a page draws it, transcripts, and luck."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Raw, Struct, json, msgpack
from msgspec.structs import asdict, astuple

from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model.table import Member
from domain.text.refusal import require
from domain.text.words import Name, Seq
from projections.exports.naming import file_stem
from projections.exports.transcripts import ENDINGS, Format, transcript
from projections.exports.transcripts.bundles import write_zip
from projections.exports.transcripts.pictures import FOLDER, Pictures, mentioned_in
from projections.history.archive import Archive, Replayer
from projections.history.threads import Selection, Threads, usual_threads
from projections.narration.posts import Edit, edits_in
from projections.narration.story import passage
from projections.statistics.luck import Luck, LuckReport
from server.api.edits import edits_among, edits_of
from server.api.past import exported
from server.api.shapes import RawPassage
from server.api.threads import Filtered, narrowed, selected, selection_for
from server.campaigns.campaign import Seat
from server.campaigns.job_pool import Run
from server.campaigns.presenting import Cursor
from server.runtime.spool import spooled
from server.services import Services
from server.storage.history import unpacked

MAX_PASSAGES = 200
MAX_STORY_BYTES = 768 * 1024
MAX_WORDINGS = 10
MAX_TEXT_BYTES = 512 * 1024


class StoryQuery(Filtered):
    after: Cursor | None = None
    before: Annotated[Cursor | None, Meta(description="Page backwards from this entry")] = None
    limit: Annotated[int, Meta(ge=0, description=f"At most {MAX_PASSAGES} come at once")] = 100
    earlier: Annotated[bool, Meta(description="False leaves out posts' earlier wordings")] = True


class Story(Struct):
    passages: list[RawPassage]
    """One for each entry, in order."""
    head: int
    more: bool
    """Another page follows, in the direction that was asked for."""


async def story(services: Services, seat: Seat, query: StoryQuery) -> Story:
    """A page of the log as posts, rolls and remarks, ready to draw."""
    what = "story", *astuple(query)
    return await services.readings.read(seat, what, partial(_story, services, query))


async def _story(services: Services, query: StoryQuery, seat: Seat) -> Story:
    selection, now = await selection_for(services, seat, query), seat.campaign.state
    last = now.seq if query.before is None else min(now.seq, query.before - 1)
    backwards = query.after is None and query.before is not None
    span, limit = range((query.after or 0) + 1, last + 1), min(query.limit, MAX_PASSAGES)
    page, more = await selected(services, seat, selection, span, limit, backwards)
    edits: dict[int, list[Edit]] = {}
    async for record in edits_among(services, seat, [record for _, record in page], now.seq):
        for edit in edits_in(record, seat.member, now.table):
            edits[edit.post] = [*edits.get(edit.post, ()), edit][-MAX_WORDINGS:]
    found, size = list[Raw](), 0
    # What is cut is the far end, from which the next page will go on.
    for state, record in reversed(page) if backwards else page:
        reworded = edits.get(record.seq, ())
        tell = partial(
            passage, state, record, seat.member, now.table, reworded, True, query.earlier
        )
        told = json.encode(await services.rendering.done(seat.campaign.id, tell))
        size += len(told)
        if size > MAX_STORY_BYTES and found:
            break
        found.append(Raw(told))
    return Story(found[::-1] if backwards else found, now.seq, more or len(found) < len(page))


class RangeQuery(Struct, forbid_unknown_fields=True):
    first: Seq = 1
    last: Annotated[Seq | None, Meta(description="By default, the latest entry")] = None

    def within(self, head: int) -> tuple[int, int]:
        require(self.first <= head, f"The log ends at entry {head}.", "not_found")
        require(
            self.first <= (self.last or head),
            "The first entry comes after the last.",
            "malformed",
            about=("first", "last"),
        )
        return self.first, min(self.last or head, head)


async def luck(services: Services, seat: Seat, query: RangeQuery) -> LuckReport:
    """Each member's faces against expectation, of the rolls that you may see."""
    first, last = query.within(seat.campaign.state.seq)
    async with services.job_pool.long(seat) as run:
        start = msgpack.encode(await services.state_at(seat, first - 1))
        await services.logs.whole_length(seat.campaign.id)
        async with spooled(services.scratch, exported(services, seat, first - 1, last)) as path:
            return await run(_count_luck, path, start, seat.member)


def _count_luck(path: Path, start: bytes, reader: Member) -> LuckReport:
    counted = Luck(unpacked(start), reader)
    with path.open("rb") as file:
        for line in file:
            counted.add(decode_entry(line))
    return counted.report()


class TranscriptQuery(RangeQuery, forbid_unknown_fields=True):
    format: Format = "markdown"
    mechanics: Annotated[bool, Meta(description="False leaves posts and turning points")] = True
    working: Annotated[bool, Meta(description="HTML always has it, folded away")] = False
    thread: Annotated[
        Threads | None, Meta(description="By default both, or without `mechanics` the story")
    ] = None
    scene: Annotated[Name | None, Meta(description="Only what happened in this scene")] = None
    outside: Annotated[bool, Meta(description="Only what happened in no scene")] = False


class DownloadQuery(TranscriptQuery, forbid_unknown_fields=True):
    zip: Annotated[bool, Meta(description="As a zip, with the images that it points at")] = False
    folder: Annotated[
        str,
        Meta(
            max_length=255, pattern=r"^[^./\\\x00-\x1f]+$(?!\n)", description="Where its images lie"
        ),
    ] = FOLDER


class Transcript(Struct):
    text: Annotated[str, Meta(description=f"{MAX_TEXT_BYTES >> 10} KiB at most")]


async def transcript_text(services: Services, seat: Seat, query: TranscriptQuery) -> Transcript:
    """A range as one document. HTTP gives it as a download, of any size and with its images."""
    plain = DownloadQuery(**asdict(query))
    async with transcribed(services, seat, plain, MAX_TEXT_BYTES) as (path, _):
        return Transcript(await asyncio.to_thread(path.read_text, "utf-8"))


class _Order(Struct):
    """What a worker needs besides the entries. States cross to it packed."""

    query: DownloadQuery
    name: str
    reader: Member
    now: bytes
    known: dict[int, bytes]
    limit: int | None
    selection: Selection
    walked: tuple[int, int]
    cited: dict[int, bytes] = {}
    """Entries from before the range that those in it are about."""

    @property
    def embeds(self) -> bool:
        """One photo would put a page over the websocket's limit."""
        return self.query.format == "html" and self.limit is None


@asynccontextmanager
async def transcribed(
    services: Services, seat: Seat, query: DownloadQuery, limit: int | None = None
) -> AsyncIterator[tuple[Path, str]]:
    """The file, and what to call it. The job's turn ends before the file is read."""
    with ExitStack() as stack:
        async with services.job_pool.long(seat) as run:
            folder = stack.enter_context(services.scratch_folder())
            name = await _write_transcript(services, seat, query, limit, folder, run)
        yield folder / "out", name


async def _write_transcript(
    services: Services, seat: Seat, query: DownloadQuery, limit: int | None, folder: Path, run: Run
) -> str:
    thread = usual_threads(query.thread, query.mechanics)
    wanted = Filtered(thread=thread, scene=query.scene, outside=query.outside)
    selection, now = await selection_for(services, seat, wanted), seat.campaign.state
    asked = query.within(now.seq)
    first, last = await narrowed(services, seat, selection, *asked)
    targets = {to for to, entry in now.table.rewinds if to < first <= entry <= last}
    states = {seq: await services.state_at(seat, seq) for seq in {first - 1, *targets}}
    known, reader = {seq: msgpack.encode(state) for seq, state in states.items()}, seat.member
    stem = file_stem(now.table.name, reader.name, reader.role, asked)
    order = _Order(
        query,
        f"{stem}.{ENDINGS[query.format]}",
        reader,
        msgpack.encode(now),
        known,
        limit,
        selection,
        (first, last),
    )
    faces = (
        each.portrait for state in states.values() for each in state.seen_by(reader).creatures()
    )
    hashes = {each for each in faces if each}

    async def entries() -> AsyncIterator[bytes]:
        async for page in _with_later_edits(services, seat, first, last, now.seq):
            hashes.update(mentioned_in(page))
            if first > 1 and not selection.is_whole:
                records = map(Record.read, page.splitlines())
                cited = await services.threads.cited(seat.campaign.id, records)
                order.cited |= {seq: each.data for seq, each in cited.items() if seq < first}
            yield page

    async with spooled(services.scratch, entries()) as source:
        # A worker has no Redis. It takes from these only what its reader is shown.
        fetch = services.images.get if query.zip or order.embeds else services.images.start
        for hash in hashes:
            if data := await fetch(seat.campaign.id, hash):
                await asyncio.to_thread((folder / hash).write_bytes, data)
        await run(_transcribe, source, folder / "out", folder, order)
    return f"{stem}.zip" if query.zip else order.name


async def _with_later_edits(
    services: Services, seat: Seat, first: int, last: int, head: int
) -> AsyncIterator[bytes]:
    """Whole entries, since state is folded from them. The transcript seals what it tells."""
    async for page in services.logs.pages(seat.campaign.id, first - 1, last):
        yield b"".join(line + b"\n" for line in page)
    if last < head:
        async for record in edits_of(services, seat, first, last, head):
            if record.seq > last:
                yield record.data + b"\n"


def _transcribe(source: Path, target: Path, images: Path, order: _Order) -> None:
    now, query = unpacked(order.now), order.query
    first, last = query.within(now.seq)
    known = {seq: unpacked(state) for seq, state in order.known.items()}
    too_long = (
        f"A transcript over the websocket is {MAX_TEXT_BYTES >> 10} KiB at most. "
        "Ask for fewer entries, or download it by HTTP."
    )

    def read(hash: str) -> bytes | None:
        return (images / hash).read_bytes() if (images / hash).exists() else None

    pictures = Pictures(read, query.folder, order.embeds)
    with source.open("rb") as file, target.open("wb") as out:
        replayer, size = Replayer(Archive(file, order.walked[0] - 1), known), 0
        parts = transcript(
            replayer,
            first,
            last,
            order.reader,
            now.table,
            pictures,
            query.format,
            query.mechanics,
            query.working,
            selection=order.selection,
            cited={seq: Record.read(data) for seq, data in order.cited.items()},
            walked=order.walked,
        )
        if query.zip:
            write_zip(out, order.name, parts, pictures)
            return
        for part in parts:
            size += out.write(part.encode())
            require(not order.limit or size <= order.limit, too_long, "over_limit")
