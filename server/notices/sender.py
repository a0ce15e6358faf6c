"""Taking each webhook through the log, an entry at a time."""

import asyncio
import random
import time
from datetime import timedelta

import aiohttp
import structlog
from msgspec import UNSET, Raw, json
from msgspec.structs import replace

from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model.state import State
from domain.model.table import Table
from domain.table.times import stamp
from domain.text.refusal import Refused
from projections.narration import discord
from projections.narration.narrator import Narrator
from server.campaigns.campaign import Campaign
from server.campaigns.presenting import presented
from server.campaigns.registry import Campaigns
from server.notices.answers import Answer
from server.notices.hooks import MAX_HOOKS, Hook, Progress
from server.notices.pauses import PAUSED, Pauses
from server.notices.post import client, post
from server.notices.skips import LONGEST_RUN, Skip, Skips
from server.notices.store import Store
from server.runtime.fair import give_way
from server.runtime.fair_queue import FairQueue
from server.runtime.slices import in_slices
from server.storage.vault import fresh

log = structlog.get_logger()

BACK_OFF = (1, 5, 30, 120, 600, 3600, 4 * 3600, 12 * 3600, 24 * 3600, 24 * 3600, 24 * 3600)
"""Seconds before each retry. After the last, the webhook is switched off."""
LONGEST_GUESS = 3600
"""Seconds. The most that a 429 with no stated wait holds a webhook up."""
SWEEP_SECONDS = 5
MAX_SENDERS = 1000
MAX_SLOW_SENDERS = 200
"""Beside those. A webhook is among them from a slow answer until a quick one."""
SLOW_SECONDS = 2
"""It is also how long a sender keeps its place before it goes to the back of the line."""
# Shorter than a lease by more than a request can take.
_WAIT_IN_PLACE = 5


class Webhooks:
    def __init__(self, campaigns: Campaigns, may_go_private: bool) -> None:
        self.campaigns, self.may_go_private = campaigns, may_go_private
        self.store = Store(campaigns.logs.writer)
        self._pauses = Pauses(campaigns.logs.redis)
        self._hooked: set[str] = set()
        self._nudged: set[str] = set()
        self._sending: set[tuple[str, str]] = set()
        self._slow: set[tuple[str, str]] = set()
        self._prompt_places = FairQueue(MAX_SENDERS, per_campaign=MAX_HOOKS, per_asker=1)
        self._slow_places = FairQueue(MAX_SLOW_SENDERS, per_campaign=MAX_HOOKS, per_asker=1)
        self._readers = FairQueue(4, per_campaign=1, per_asker=1)
        """For finding a place in the log. The next webhook of a campaign often finds it known."""
        self._http: aiohttp.ClientSession | None = None

    def watch(self) -> None:
        self.campaigns.watchers.append(self._on_change)
        self.campaigns.tasks.every(SWEEP_SECONDS, self._sweep)

    async def close(self) -> None:
        if self._http:
            await self._http.close()

    def _on_change(self, campaign: Campaign) -> None:
        if campaign.id in self._hooked:
            self.nudge(campaign.id)

    def nudge(self, campaign: str) -> None:
        self._hooked.add(campaign)
        if campaign not in self._nudged:
            self._nudged.add(campaign)
            self.campaigns.tasks.start(self._start_senders(campaign))

    async def _sweep(self) -> None:
        """For retries that have come due, and for whatever another server has dropped."""
        self._hooked = await self.store.campaigns()
        self._slow = {each for each in self._slow if each[0] in self._hooked}
        for campaign in tuple(self._hooked):
            await self._start_senders(campaign)

    async def _start_senders(self, campaign: str) -> None:
        self._nudged.discard(campaign)
        head, now = await self.campaigns.logs.length(campaign), self.campaigns.clock.stamp()
        hooks = await self.store.all(campaign)
        await give_way(campaign)
        for hook, progress in hooks:
            is_due = (
                progress.cursor < head
                and not progress.disabled
                and (progress.retry_at or "") <= now
            )
            if is_due and (campaign, hook.id) not in self._sending:
                self._sending.add((campaign, hook.id))
                self.campaigns.tasks.start(self._send(campaign, hook.id))

    async def _send(self, id: str, hook_id: str) -> None:
        holder, goes_on = fresh(), False
        places = self._slow_places if (id, hook_id) in self._slow else self._prompt_places
        try:
            async with places.turn(id, hook_id):
                await give_way(id)
                if await self.store.lease(id, hook_id, holder):
                    try:
                        goes_on = await self._drain(await self.campaigns.get(id), hook_id, holder)
                    finally:
                        await self.store.release(id, hook_id, holder)
        except Refused as refusal:
            log.warning("a webhook cannot read its campaign", campaign=id, why=refusal.detail)
        finally:
            self._sending.discard((id, hook_id))
        if goes_on:
            self.nudge(id)  # Its turn may have run out, or an entry come as it ended.

    async def _drain(self, campaign: Campaign, hook_id: str, holder: str) -> bool:
        """True unless it stopped at a failure."""
        async with self._readers.turn(campaign.id):
            found, history = await self.store.one(campaign.id, hook_id), self.campaigns.history
            await self.campaigns.refresh(campaign)
            if not found or found[1].cursor >= campaign.state.seq:
                return False
            hook, progress = found
            before = await history.state_at(campaign.id, progress.cursor)
        turn_ends = time.monotonic() + SLOW_SECONDS
        while not progress.disabled and (progress.retry_at or "") <= self.campaigns.clock.stamp():
            record = await self.campaigns.logs.entry(campaign.id, progress.cursor + 1)
            if record is None or time.monotonic() > turn_ends:
                return True
            await give_way(campaign.id)
            await self.campaigns.refresh(campaign)  # A retraction or a revocation reaches back.
            after = await history.replayed(campaign.id, before, [decode_entry(record.data)], {})
            new, wait = await self._deliver(campaign, hook, progress, (before, record, after))
            if not await self.store.save(campaign.id, hook.id, holder, progress, new):
                return True
            before, progress = after if new.cursor > progress.cursor else before, new
            if wait > _WAIT_IN_PLACE:
                break
            if wait:
                await asyncio.sleep(wait + 0.002)
                # It may have been removed, or sent back, meanwhile.
                if not await self.store.save(campaign.id, hook.id, holder, progress, progress):
                    return True
        return False

    async def _deliver(
        self, campaign: Campaign, hook: Hook, progress: Progress, step: tuple[State, Record, State]
    ) -> tuple[Progress, float]:
        """Send the next message, if this entry has one. Gives how long to wait after it."""
        table, record = campaign.state.table, step[1]
        if why := hook.lapsed(table):
            return _switched_off(progress, why), 0
        bodies = await in_slices(campaign.id, _bodies, campaign.id, hook, table, *step)
        if _readers_differ(table, campaign.state.table):
            return progress, 0  # It changed while this waited, so it is told again.
        if progress.part >= len(bodies):
            return _moved(progress, record.seq, 0), 0
        if wait := await self._pauses.seconds_left(hook):
            return self._waiting(replace(progress, problem=PAUSED), wait)
        self._http = self._http or client(self.may_go_private)
        id = f"{campaign.id}_{record.seq}_{record.hash[:16]}"
        began = time.monotonic()
        answer = await post(self._http, hook, id, bodies[progress.part])
        is_slow = time.monotonic() - began > SLOW_SECONDS
        (self._slow.add if is_slow else self._slow.discard)((campaign.id, hook.id))
        if answer.problem:
            log.info("a webhook failed", campaign=campaign.id, webhook=hook.id, why=answer.problem)
        progress, wait = _after(progress, answer, len(bodies), self.campaigns.clock.stamp())
        if answer.is_global:
            await self._pauses.start(hook, wait)
        return self._waiting(progress, wait)

    def _waiting(self, progress: Progress, wait: float) -> tuple[Progress, float]:
        if progress.disabled or not wait:
            return progress, 0
        until = self.campaigns.clock.now() + timedelta(seconds=wait)
        return replace(progress, retry_at=stamp(until)), wait


def _after(progress: Progress, answer: Answer, parts: int, now: str) -> tuple[Progress, float]:
    """Where an answer leaves a webhook, and how many seconds it should then wait."""
    held, wait = replace(progress, problem=answer.problem), answer.wait
    match answer.outcome:
        case "delivered":
            skips = replace(progress.skips, run=0) if progress.skips else UNSET
            return replace(_next_message(progress, parts), delivered_at=now, skips=skips), wait
        case "rejected":
            return _skipping(progress, answer.problem or "", parts), wait
        case "slow_down" if wait:
            return held, wait
        case "slow_down":
            limited = progress.limited or 0
            return replace(held, limited=limited + 1), min(_back_off(limited), LONGEST_GUESS)
        case "failed" if progress.failures < len(BACK_OFF):
            wait = max(wait, _back_off(progress.failures))
            return replace(held, failures=progress.failures + 1), wait
        case _:
            return _switched_off(progress, answer.problem), 0


def _readers_differ(old: Table, new: Table) -> bool:
    return old is not new and (old.members, old.retracted) != (new.members, new.retracted)


def _back_off(retries: int) -> float:
    return BACK_OFF[min(retries, len(BACK_OFF) - 1)] * random.uniform(0.8, 1.2)


def _skipping(progress: Progress, why: str, parts: int) -> Progress:
    skips = (progress.skips or Skips()).adding(Skip(progress.cursor + 1, progress.part, why))
    if skips.run < LONGEST_RUN:
        return replace(_next_message(progress, parts), skips=skips)
    # Nothing was delivered during the run, so going back to its start repeats nothing.
    first, last = skips.latest[-skips.run], skips.latest[-1]
    return _switched_off(
        replace(_moved(progress, first.entry - 1, first.part), skips=skips.without_run()),
        f"Discord rejected {skips.run} entries in a row, so it holds at entry {first.entry}. {why} "
        f"Ask for redelivery to try them again, or after entry {last.entry} to pass them by.",
    )


def _next_message(progress: Progress, parts: int) -> Progress:
    entries, part = divmod(progress.part + 1, parts)
    return _moved(progress, progress.cursor + entries, part)


def _moved(progress: Progress, cursor: int, part: int) -> Progress:
    """The trouble with one message does not count against the next."""
    return Progress(cursor, part, delivered_at=progress.delivered_at, skips=progress.skips)


def _switched_off(progress: Progress, why: str | None) -> Progress:
    return replace(progress, disabled=True, retry_at=None, problem=why)


def _bodies(
    id: str, hook: Hook, table: Table, before: State, record: Record, after: State
) -> list[bytes]:
    reader = hook.reader(table)
    if hook.kind == "discord":
        entry = decode_entry(record.shown_to(reader, table))
        made = discord.messages(before, entry, after, reader, hook.mentions, hook.personal)
        return [json.encode(each) for each in made]
    data = presented(record.shown_to(reader, table), Narrator(before, reader), hook.types)
    payload = {"campaign": id, "entry": Raw(data or b"null")}
    return [json.encode({"type": "entry", "timestamp": record.at, "data": payload})] if data else []
