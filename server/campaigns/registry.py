"""The campaigns in memory, and keeping each level with its log, whoever writes to it."""

import asyncio
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

import structlog
from msgspec.structs import replace
from redis.exceptions import OutOfMemoryError

from domain.log.record import Record
from domain.log.scribe import FOUNDER, Charter, Scribe, Written
from domain.model.state import State
from domain.model.table import Table
from domain.text.refusal import Refused, require
from server.campaigns.campaign import Campaign, Seat, StaleSeat, unknown_token
from server.campaigns.tasks import Tasks
from server.runtime import metrics
from server.runtime.clock import Clock
from server.runtime.fair import DOOR, give_way, going_first
from server.storage import keys
from server.storage.history import History, decoded
from server.storage.logs import PAGE, Batch, Logs
from server.storage.vault import ADDRESS, Pass, Vault, fingerprint, new_scribe
from server.storage.withdrawals import held_to, notes, retractions
from server.storage.writer import Script

log = structlog.get_logger()

IDLE_SECONDS = 600
ID = re.compile(r"[a-z0-9]{1,32}")

# Deleting is how a host makes room, so a full Redis must allow it.
_UNLINK = Script("redis.call('UNLINK', unpack(KEYS))", allow_oom=True)


def new_id() -> str:
    return secrets.token_hex(6)


class Campaigns:
    def __init__(self, logs: Logs, clock: Clock, tasks: Tasks) -> None:
        self.logs, self.clock, self.tasks = logs, clock, tasks
        self.vault, self.history = Vault(logs.writer), History(logs)
        # A campaign stays for as long as anything uses it, so there are never two of it.
        self._loaded = WeakValueDictionary[str, Campaign]()
        self._warm: dict[str, Campaign] = {}
        self.alarms: dict[str, str] = {}
        """When each campaign that has a deadline next needs the server, in memory or not."""
        self.watchers: list[Callable[[Campaign], None]] = []
        self._loading: dict[str, asyncio.Task[Campaign]] = {}

    async def found(self, charter: Charter, id: str | None = None) -> tuple[str, str]:
        """Gives the campaign's id and a referee's token. One that has the id already is kept."""
        charter, id = charter.settled(), id or new_id()
        scribe = new_scribe()
        token = await self.vault.issue(id, Pass(FOUNDER))
        await self.logs.writer.command("SADD", keys.CAMPAIGNS, id)
        await self._append(id, 0, "", scribe.found(charter, self.clock.stamp()), scribe)
        if not await self.logs.length(id):
            raise Refused("unavailable", "The campaign could not be stored. Try again.")
        log.info("campaign created", campaign=id, ruleset=charter.ruleset)
        return id, token

    async def seat(self, id: str, token: str) -> Seat:
        """An unknown campaign and a wrong token get the same answer, and load nothing."""
        known, print = self._loaded.get(id), fingerprint(token)
        admits = known.passes.get(print) if known else None
        if admits is None and ID.fullmatch(id):
            await give_way(id if known else DOOR)
            admits = await self.vault.look_up(id, print)
        if admits is None:
            raise unknown_token()
        campaign = await self.get(id)
        if print not in campaign.passes:
            epoch = campaign.epoch
            await give_way(id)
            await self.refresh(campaign)  # They may have joined through another server.
            if epoch != campaign.epoch:
                return await self.seat(id, token)
            campaign.passes[print] = admits
        seat = Seat(campaign, admits, campaign.epoch)
        seat.require_valid()
        return seat

    async def seat_at_remains(self, id: str, token: str) -> Seat:
        """For reading what is left of a campaign that is too damaged to load."""
        admits = await self.vault.look_up(id, fingerprint(token))
        if admits is None:
            raise unknown_token()
        state, vault = await self.history.salvaged(id), await self.vault.fields(id)
        table = replace(
            state.table,
            members={key: held_to(each, vault) for key, each in state.table.members.items()},
            published_in=0,  # Its withdrawal may be among what was lost.
            retracted=state.table.retracted | {seq for seq, _ in retractions(vault)},
        )
        remains = Campaign(id, replace(state, table=table), new_scribe(), lambda _: None)
        remains.is_salvaged = True
        seat = Seat(remains, admits, remains.epoch)
        seat.require_valid()
        return seat

    async def note_withdrawals(self, id: str, before: Table, after: Table) -> None:
        known = before.everyone
        changed = (each for key, each in after.everyone.items() if known.get(key, each) != each)
        posts = await self.logs.entries(id, sorted(after.retracted - before.retracted))
        fields = notes(changed, {each.seq: each.sent_by[1] for each in posts})
        if before.published_in not in (0, after.published_in):
            fields[f"{ADDRESS}{before.published_in}"] = b""
        if fields:
            await self.vault.note(id, fields)

    async def note_damage(self, id: str, problem: str | None) -> None:
        """What a check of the whole log found, for every server to tell its referees and host."""
        if campaign := self._loaded.get(id):
            campaign.damage = problem
        if problem is None:
            metrics.forget_damage(id)
            await self.logs.redis.unlink(keys.key(id, keys.DAMAGE))
            return
        metrics.note_damage(id)
        log.error(
            "a campaign is damaged", campaign=id, problem=problem, cure="hardtack host repair"
        )
        with suppress(OutOfMemoryError):
            await self.logs.redis.set(keys.key(id, keys.DAMAGE), problem)

    async def damage_of(self, ids: list[str]) -> list[str | None]:
        pipe = self.logs.redis.pipeline(transaction=False)
        for id in ids:
            pipe.get(keys.key(id, keys.DAMAGE))
        return [each.decode() if each else None for each in await pipe.execute()]

    async def seat_by_ticket(self, id: str, ticket: str) -> Seat:
        admits = await self.vault.look_up_ticket(id, ticket) if ID.fullmatch(id) else None
        if admits is None:
            raise Refused("unauthorized", "That is no ticket, or it has run out. Get a new one.")
        campaign = await self.get(id)
        return Seat(campaign, admits, campaign.epoch)

    def in_memory(self) -> list[Campaign]:
        return list(self._loaded.values())

    async def ids(self) -> list[str]:
        found = self.logs.redis.sscan_iter(keys.CAMPAIGNS, count=1000)
        return sorted({id.decode() async for id in found})

    async def is_known(self, id: str) -> bool:
        return bool(ID.fullmatch(id) and await self.logs.redis.sismember(keys.CAMPAIGNS, id))

    async def require_known(self, id: str) -> None:
        require(await self.is_known(id), "There is no such campaign on this server.", "not_found")

    def forget(self, id: str, why: Refused | None = None) -> None:
        """Drop it from memory, with everyone who is seated at it."""
        self._warm.pop(id, None)
        self.alarms.pop(id, None)
        self.history.forget(id)
        if campaign := self._loaded.pop(id, None):
            campaign.epoch += 1
            campaign.cut_off(why or StaleSeat())

    async def delete(self, id: str) -> None:
        parts = (keys.LOG, *keys.BESIDE_THE_LOG, *keys.DISPOSABLE)
        await self.logs.writer.run(_UNLINK, [keys.key(id, part) for part in parts], ())
        for listing in (keys.CAMPAIGNS, *keys.LISTINGS.values()):
            await self.logs.redis.srem(listing, id)
        self.forget(id, unknown_token())
        log.info("campaign deleted", campaign=id)

    async def named(self, id: str) -> Campaign:
        """For the host, who may be told what exists."""
        await self.require_known(id)
        campaign = await self.get(id)
        await self.refresh(campaign)
        return campaign

    async def get(self, id: str) -> Campaign:
        campaign = self._loaded.get(id)
        if campaign is None:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
                self._loading[id].add_done_callback(lambda _: self._loading.pop(id))
            campaign = await asyncio.shield(self._loading[id])
        campaign.used = time.monotonic()
        self._warm[id] = campaign
        return campaign

    async def _load(self, id: str) -> Campaign:
        length = await self.logs.whole_length(id)
        if not length:
            raise unknown_token()
        await self.history.drop_other_builds(id)
        state = await self.history.state_at(id, length)
        state, scribe = await self._with_dice(id, state)
        campaign = Campaign(id, state, scribe, self._changed)
        (campaign.damage,) = await self.damage_of([id])
        self._loaded[id] = campaign
        self._changed(campaign)
        return campaign

    def _changed(self, campaign: Campaign) -> None:
        for watcher in self.watchers:
            watcher(campaign)
        if alarm := campaign.state.table.deadlines.alarm:
            self.alarms[campaign.id] = alarm
        else:
            self.alarms.pop(campaign.id, None)

    async def refresh(self, campaign: Campaign) -> None:
        """Afterwards its state holds every entry that any server had acknowledged."""
        if campaign.is_salvaged:
            return
        known = campaign.state
        page = await self.logs.read(campaign.id, known.seq - 1, 2)
        if len(page) != 1 or Record.read(page[0]).hash != known.hash:
            await self.catch_up(campaign)

    async def catch_up(self, campaign: Campaign) -> None:
        async with campaign.catching_up:
            with going_first():
                await self._catch_up(campaign)

    async def _catch_up(self, campaign: Campaign) -> None:
        more = True
        while more:
            known = campaign.state
            page = await self.logs.read(campaign.id, known.seq - 1, PAGE)
            if not page or Record.read(page[0]).hash != known.hash:
                await self._start_over(campaign)
                return
            written, state = [], known
            for data, entry in zip(page[1:], decoded(page[1:], known), strict=True):
                state = await self.history.replayed(campaign.id, state, [entry], {})
                written.append(Written(Record.read(data), state))
            if state.table.dice_key != known.table.dice_key:
                # A repair ends in a rekey, and may have changed what we folded before it.
                self.history.forget(campaign.id)
                state = await self.history.state_at(campaign.id, state.seq)
                written[-1] = Written(written[-1].record, state)
            await self._use_secret_of(campaign, state.table)
            campaign.advance(written)
            more = len(page) == PAGE

    async def _use_secret_of(self, campaign: Campaign, table: Table) -> None:
        if table.dice_key != campaign.scribe.key:
            _, campaign.scribe = await self._with_dice(campaign.id, State(table=table))

    async def _with_dice(self, id: str, state: State) -> tuple[State, Scribe]:
        """A dice secret that is lost or corrupt costs nothing but a rekey."""
        if scribe := await self.vault.scribe(id, state.table):
            return state, scribe
        log.error("a campaign's dice secret was lost or corrupt, and is replaced", campaign=id)
        state = (await self.rekey(id, "the dice secret was lost")).state
        return await self._with_dice(id, state)

    async def _start_over(self, campaign: Campaign) -> None:
        """Redis has come back with less than it acknowledged."""
        id, length = campaign.id, await self.logs.whole_length(campaign.id)
        if not length:
            self.forget(id, unknown_token())
            raise unknown_token()
        log.error(
            "the log has lost entries, or was restored",
            campaign=id,
            had=campaign.state.seq,
            has=length,
        )
        written = await self.rekey(id, "the log was rolled back")
        await self._use_secret_of(campaign, written.state.table)
        campaign.passes.clear()
        campaign.issued.clear()
        campaign.epoch += 1
        campaign.cut_off(StaleSeat())
        campaign.state = written.state
        self._changed(campaign)

    async def rekey(self, id: str, reason: str) -> Written:
        """Seeds that a lost or copied entry has shown must never be rolled again."""
        for _ in range(20):
            state = await self.history.state_at(id, await self.logs.length(id))
            scribe = new_scribe()
            written = scribe.rekey(state, reason, self.clock.stamp())
            await self.logs.reindex(id, state)
            if await self._append(id, state.seq, state.hash, written, scribe):
                return written
        raise Refused("unavailable", "The campaign is too busy to be given new dice. Try again.")

    async def _append(self, id: str, seq: int, hash: str, written: Written, dice: Scribe) -> bool:
        return await self.logs.append([Batch(id, seq, hash, [], [written])], dice) == [b"ok"]

    def watch(self) -> None:
        self.tasks.every(1, self._hear_news)
        self.tasks.every(10, self._check_heads)
        self.tasks.every(2, self.logs.writer.look_around)

    async def _hear_news(self) -> None:
        async with self.logs.redis.pubsub() as channel:
            await channel.subscribe(keys.NEWS)
            while True:
                message = await channel.get_message(ignore_subscribe_messages=True, timeout=4)
                sender, *ids = message["data"].decode().split() if message else [""]
                for id in ids if sender != self.logs.server_id else ():
                    if (campaign := self._loaded.get(id)) and campaign.listeners:
                        self.tasks.start(self.catch_up(campaign))

    async def _check_heads(self) -> None:
        """News is at most once, so it is only ever a shortcut. Idle campaigns leave memory here."""
        stale = time.monotonic() - IDLE_SECONDS
        self._warm = {id: each for id, each in self._warm.items() if each.used > stale}
        watched = [each for each in self._loaded.values() if each.listeners]
        for start in range(0, len(watched), PAGE):
            some = watched[start : start + PAGE]
            heads = await self.logs.indexed([each.id for each in some], "head")
            for campaign, head in zip(some, heads, strict=True):
                if head != campaign.state.hash:
                    self.tasks.start(self.refresh(campaign))
        loaded = self.in_memory()
        for start in range(0, len(loaded), PAGE):
            some = loaded[start : start + PAGE]
            for campaign, damage in zip(
                some, await self.damage_of([c.id for c in some]), strict=True
            ):
                campaign.damage = damage
