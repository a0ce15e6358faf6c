"""Putting campaigns back from a backup, and mending a damaged one."""

import asyncio
import shutil
from collections.abc import AsyncIterable, Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

from msgspec import Meta, MsgspecError, Struct, msgpack
from msgspec.structs import replace
from redis.exceptions import ResponseError

from domain.catalogue.deciding import rules_of
from domain.model.table import Table
from domain.text.refusal import Refused, require
from domain.text.words import Name, listed
from projections.exports.repair import Mended
from server.archives.backups import checked, dumped
from server.archives.carry_over import carried
from server.archives.copies import admitted, open_up, seal_off, stage
from server.archives.folder import files_with, keep_copy
from server.archives.format import MAX_BACKUP_BYTES, Kept, Section
from server.archives.jobs import mend_section, outline
from server.archives.reading import sort_out
from server.campaigns.tasks import as_refusal
from server.runtime import metrics
from server.runtime.spool import spooled
from server.services import Services
from server.storage import keys
from server.storage.connection import FAILURES
from server.storage.staging import Staging


class RestoreQuery(Struct, forbid_unknown_fields=True):
    campaign: Annotated[Name | None, Meta(description="Only this one, by its id")] = None
    replace: Annotated[bool, Meta(description="Even in place of one that is here")] = False
    repair: Annotated[bool, Meta(description="Mend a damaged one, with loss if need be")] = False
    preview: Annotated[bool, Meta(description="Say what would happen, and do nothing")] = False


class Returning(Struct, kw_only=True):
    id: str
    name: str
    entries: int
    problem: str | None = None
    """Why it is left out."""
    is_damaged: bool = False
    """In the backup, so that `repair` may help."""
    is_here: bool = False
    discards: int = 0
    """How many entries the server has that the backup does not."""
    last_played: str | None = None
    """On the server."""
    copy: str | None = None
    """The server's file of the campaign as it was before."""
    lost: list[int] = []
    """Entries that `repair` could keep only in part."""


class Restored(Struct):
    campaigns: list[str]
    """The ids of those that were put back."""
    details: list[Returning]


class Repaired(Mended):
    copy: str | None = None
    """The server's file of the campaign as it was before. It is null if nothing was wrong."""


class _Return:
    """One campaign on its way back: checked, then written aside, then put in its place."""

    def __init__(self, services: Services, section: Section, scratch: Path) -> None:
        self.services, self.section, self.id, self._scratch = services, section, section.id, scratch
        self._admitted = self._folder()

    def _folder(self) -> Path:
        return Path(mkdtemp(dir=self._scratch))

    async def look_at(self, live: Section | None = None) -> Returning:
        self.live = live or await dumped(self.services, self.id, self._folder())
        ours = await self.services.job_pool.run(outline, self.section, self.live)
        theirs = await self.services.job_pool.run(outline, self.live)
        self._shared = ours.shared
        return Returning(
            id=self.id,
            name=ours.name,
            entries=ours.last,
            is_here=bool(theirs.last),
            discards=theirs.last - ours.shared,
            last_played=theirs.last_played or None,
        )

    async def mend(self, backups: list[Path]) -> Mended:
        sources = [*backups, *files_with(self.services, self.id)]
        return await self.services.job_pool.run(mend_section, self.section, sources, self._folder())

    async def check(self) -> None:
        self._state = await admitted(self.services, self.section, self._admitted)

    async def _table_now(self) -> Table:
        try:
            return (await self.services.campaigns.named(self.id)).state.table
        except (Refused, MsgspecError, ResponseError):
            return (await self.services.campaigns.history.salvaged(self.id)).table

    async def write_aside(self, stack: AsyncExitStack, reason: str) -> None:
        logs = self.section, msgpack.encode(self._state), self.live, await self._table_now()
        kept = await self.services.job_pool.run(carried, *logs, self._shared)
        self._staging = await stack.enter_async_context(Staging(self.services.logs.writer, self.id))
        await stage(self._staging, self._admitted)
        for part in self.section.parts():
            if isinstance(part, Kept) and part.within == keys.IMAGES:
                await self._staging.put(keys.IMAGES, part.field, part.value)
        for name, fields in kept.fields.items():
            for field, value in fields.items():
                await self._staging.put(name, field, value)
        await self.services.pushes.keyring.adopt(kept.push_keys)
        self._dice = await seal_off(
            self.services, self._staging, self._state, reason, kept.commands
        )

    async def install(self, why: Refused | None = None) -> str | None:
        """Gives the file in which the campaign that it replaced is kept."""
        copy = str(await keep_copy(self.services, self.live)) if self.live.entries else None
        await self._staging.install(self._dice, in_place_of=self.live.entries)
        self.services.campaigns.forget(self.id, why)
        metrics.forget_damage(self.id)
        with suppress(Refused, *FAILURES):  # It is in place, and its first reader loads it too.
            await open_up(self.services, self.id)
        return copy


async def restore(services: Services, body: AsyncIterable[bytes], asked: RestoreQuery) -> Restored:
    """Each campaign comes back whole or is left as it was, and the answer says which."""
    async with AsyncExitStack() as stack:
        source = await stack.enter_async_context(spooled(services.scratch, body, MAX_BACKUP_BYTES))
        folder = stack.enter_context(services.scratch_folder())
        sections = await services.job_pool.run(sort_out, source, folder, asked.campaign)
        missing = f"The backup has no campaign “{asked.campaign}”."
        require(sections or asked.campaign is None, missing, "not_found")
        returns = [_Return(services, each, folder) for each in sections]
        if not (asked.replace or asked.preview):
            await _require_room(services, sections)
        details = [await each.look_at() for each in returns]
        failures: list[Refused] = []

        async def each_left(step: Callable[[_Return, Returning], Awaitable[None]]) -> None:
            """One campaign's failure neither stops the rest, nor hides what was done to them."""
            for each, detail in zip(returns, details, strict=True):
                if detail.problem is not None:
                    continue
                try:
                    await step(each, detail)
                except Exception as error:
                    why = as_refusal(error)
                    detail.problem, detail.is_damaged = why.detail, why.code == "tampered"
                    advice = f" {_MEND}" if detail.is_damaged else ""
                    about = "repair" if detail.is_damaged else ()
                    failures.append(Refused(why.code, f"Campaign {each.id}: {why}{advice}", about))

        async def check(each: _Return, detail: Returning) -> None:
            if asked.repair and each.section.log.stat().st_size:
                each.section.flaw, detail.lost = None, (await each.mend([])).lost
            await each.check()

        async def put_back(each: _Return, detail: Returning) -> None:
            async with AsyncExitStack() as aside:
                await each.write_aside(aside, "the campaign was restored")
                detail.copy = await each.install()

        await each_left(check)
        if asked.preview:
            return Restored([], details)
        await each_left(put_back)
    if failures and len(failures) == len(details):
        raise failures[0]
    return Restored([each.id for each in details if each.problem is None], details)


_MEND = "Use another backup, or restore it with a repair, to keep all that can be kept."


async def _require_room(services: Services, sections: list[Section]) -> None:
    async def named(these: list[Section]) -> str:
        names = [f"{(await services.job_pool.run(outline, e)).name} ({e.id})" for e in these[:5]]
        return listed([*names, f"{len(these) - 5:,} more"] if these[5:] else names, "and")

    absent = [each for each in sections if not (await services.logs.extent(each.id)).last]
    if here := [each for each in sections if each not in absent]:
        advice = (
            f"Not on it: {await named(absent)}. Restore one alone, by naming it as the campaign."
            if absent
            else "To go back to the backup and discard later play, ask to replace it."
        )
        about = "campaign" if absent else "replace"
        raise Refused("illegal", f"Already on this server: {await named(here)}. {advice}", about)


async def repair(
    services: Services, id: str, body: AsyncIterable[bytes], accept_loss: bool
) -> Repaired:
    """`body` is a backup to take good entries from, beside the server's own. It may be empty."""
    async with AsyncExitStack() as stack:
        given = await stack.enter_async_context(spooled(services.scratch, body, MAX_BACKUP_BYTES))
        folder = stack.enter_context(services.scratch_folder())
        if given.stat().st_size:
            found = await services.job_pool.run(sort_out, given, Path(mkdtemp(dir=folder)), id)
            require(found, "That backup does not have this campaign.", "not_found")
        live = await dumped(services, id, folder)
        require(live.entries, "Its log is gone. Restore it from a backup.", "not_found")
        if not await checked(services, live) and await _loads(services, id):
            return Repaired([], [])
        section = replace(live, folder=Path(mkdtemp(dir=folder)))
        for old, new in ((live.log, section.log), (live.rest, section.rest)):
            await asyncio.to_thread(shutil.copy, old, new)
        mending = _Return(services, section, folder)
        mended = await mending.mend([given] if given.stat().st_size else [])
        if mended.lost and not accept_loss:
            raise Refused(
                "tampered",
                f"No backup here has a good copy of entry {mended.lost[0]}. If you have one "
                "elsewhere, give it. Otherwise the repair keeps all later play, and what is left "
                f"of {_entries(mended)}. Every member is then told that the history has changed.",
            )
        await mending.look_at(live)
        await mending.check()
        await mending.write_aside(stack, "the campaign was repaired")
        # Where every hash still holds, a subscriber need only come back.
        why = None if mended.lost else Refused("unavailable", "The campaign has been repaired.")
        return Repaired(mended.recovered, mended.lost, await mending.install(why))


def _entries(mended: Mended) -> str:
    more = len(mended.lost) - 1
    return f"that entry and of {more:,} that lean on it" if more else "that entry"


async def _loads(services: Services, id: str) -> bool:
    """It raises for a campaign that a newer version has played."""
    try:
        rules_of((await services.campaigns.named(id)).state.table)
    except Refused as refusal:
        if refusal.code != "damaged":
            raise
        return False
    return True
