"""An export on this machine, read with no server."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import click
from msgspec import json

import hardtack
from domain.catalogue.deciding import context_for
from domain.log.entry import decode_entry
from domain.model.state import State
from domain.text.refusal import Refused
from hardtack import Hit, Json
from hardtack.bundles import folder_for, is_zip, unpacked_to
from hardtack.files import whole_or_absent
from hardtack_cli.commands.subcommand import sitting
from hardtack_cli.local import seats
from hardtack_cli.local.backups import images_in
from hardtack_cli.local.transfers import bar, scratch
from projections.exports.holders import holder_of
from projections.exports.naming import file_stem
from projections.exports.transcripts import ENDINGS, Format, transcript
from projections.exports.transcripts.bundles import write_zip
from projections.exports.transcripts.pictures import FOLDER, Pictures, mentioned_in
from projections.history.archive import AS_IT_IS, Archive, Replayer, Unreadable
from projections.history.chapters import Contents
from projections.history.hits import Reading
from projections.history.replay import frame
from projections.history.search import Search
from projections.history.threads import SceneList, Selection, Threads, usual_threads
from projections.narration.narrator import Narrator
from projections.narration.posts import Edit, edits_in
from projections.statistics.luck import Luck

_SEARCHED_AT_ONCE = 500


def as_json(value: object) -> Any:
    return json.decode(json.encode(value))


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise click.FileError(str(path), f"{error.strerror}.") from None
    with file:
        if not file.seekable():
            raise click.FileError(str(path), "It is a pipe. Save it to a file first.")
        try:
            yield Archive(file)
        except Unreadable as error:
            raise click.FileError(str(path), str(error)) from None
        except Refused as refusal:
            raise hardtack.Error(refusal.code, refusal.detail) from None


@asynccontextmanager
async def downloaded(seat: seats.Seat) -> AsyncIterator[Path]:
    with scratch() as path:
        async with sitting(seat) as campaign:
            with bar("Downloading") as progress:
                await campaign.export(path, progress=progress)
        yield path


class Export:
    """It answers as `hardtack.Past` does."""

    def __init__(self, archive: Archive, file: Path, reader: str | None) -> None:
        self.replayer, self.now, size = Replayer(archive), State(), file.stat().st_size
        with bar("Reading") as progress:
            for _, _, state in self.replayer.walk(0):
                self.now = state
                progress(archive.position, size)
        if not self.now.seq:
            raise Unreadable("The file has no entries in it.")
        self.reader = context_for(self.now, AS_IT_IS).member(reader) if reader else AS_IT_IS
        self._images: dict[str, Path] = {}
        self.missing: set[str] = set()
        """The images that a transcript has wanted, and not had."""

    @cached_property
    def _edits(self) -> dict[int, Edit]:
        """The latest of each post."""
        records, now = self.replayer.archive.records(0), self.now.table
        return {edit.post: edit for each in records for edit in edits_in(each, self.reader, now)}

    def take_images(self, source: Path, scratch: Path) -> None:
        """An export holds only their hashes."""
        records = self.replayer.archive.records(0)
        mentioned = {hash for record in records for hash in mentioned_in(record.data)}
        self._images |= images_in(source, scratch, mentioned)

    def _image(self, hash: str) -> bytes | None:
        if hash in self._images:
            return self._images[hash].read_bytes()
        self.missing.add(hash)
        return None

    async def about(self) -> Json:
        table = self.now.table
        me = holder_of(self.replayer.archive, table) if self.reader is AS_IT_IS else self.reader
        return {"name": table.name, "me": as_json(me)}

    async def chapters(self) -> list[Json]:
        contents = Contents(self.now.table)
        contents.add(line.entry() for line in self.replayer.archive.lines())
        return list(as_json(contents.chapters))

    def _selection(self, thread: Threads | None, scene: str | None, outside: bool) -> Selection:
        known = SceneList(self.reader, self.now.table)
        if scene:
            known.add(self.replayer.archive.records(0))
        return Selection.of(thread, scene, outside, known.scenes)

    async def frames(self, after: int = 0, limit: int = 20) -> list[Json]:
        reader, now, edits = self.reader, self.now.table, self._edits
        return [
            as_json(frame(before, record, state, reader, now, not place, edits.get(record.seq)))
            for place, (before, record, state) in enumerate(
                self.replayer.walk(after, after + limit)
            )
        ]

    async def search(
        self,
        text: str | None = None,
        *,
        who: str | None = None,
        type: str | None = None,
        thread: Threads | None = None,
        scene: str | None = None,
        outside: bool = False,
    ) -> AsyncGenerator[Hit, None]:
        reader, now = self.reader, self.now.table
        wanted = Search.of(context_for(self.now, reader), text, who, type)
        selection, earlier = self._selection(thread, scene, outside), self.replayer.archive.record
        for last in range(self.now.seq, 0, -_SEARCHED_AT_ONCE):
            steps = [*self.replayer.walk(max(last - _SEARCHED_AT_ONCE, 0), last)]
            for before, record, _ in reversed(steps):
                edit = self._edits.get(record.seq)
                hit = Reading(before, record, reader, now, edit).hit(wanted)
                if hit and selection.holds(before, record, reader, now, earlier):
                    shown = record.shown_to(reader, now)
                    told = Narrator(before, reader).tell(decode_entry(shown), edit=edit)
                    yield Hit.read(json.decode(shown) | {"text": told} | as_json(hit))

    async def luck(self, *, first: int, last: int) -> Json:
        counted = Luck(self.replayer.state_at(first - 1), self.reader)
        for record in self.replayer.archive.records(first - 1, last):
            counted.add(decode_entry(record.shown_to(self.reader, self.now.table)))
        return dict(as_json(counted.report()))

    async def transcript(
        self,
        path: Path,
        format: Format,
        *,
        first: int,
        last: int,
        mechanics: bool,
        working: bool,
        images: bool,
        thread: Threads | None = None,
        scene: str | None = None,
        outside: bool = False,
    ) -> None:
        is_beside = images and format != "html" and not is_zip(path)
        pictures = Pictures(self._image, folder_for(path).name if is_beside else FOLDER)
        told = transcript(
            self.replayer,
            first,
            last,
            self.reader,
            self.now.table,
            pictures,
            format,
            mechanics,
            working,
            selection=self._selection(usual_threads(thread, mechanics), scene, outside),
        )
        if is_beside or is_zip(path):
            me = (await self.about())["me"]
            stem = file_stem(self.now.table.name, me["name"], me["role"], (first, last))
            with unpacked_to(path) as file:
                write_zip(file, f"{stem}.{ENDINGS[format]}", told, pictures)
        else:
            with whole_or_absent(path) as file:
                file.writelines(piece.encode() for piece in told)
