"""The write path: decide every waiting command, append them in one round trip, then show them."""

import asyncio
from collections.abc import Iterator
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace

from domain.catalogue.deciding import rules_of
from domain.engine.reading import Request, read_request
from domain.engine.stages import Staged
from domain.log.entry import decode_entry
from domain.log.record import Record, canonical
from domain.log.scribe import Written
from domain.model.entry import Citation
from domain.model.state import State
from domain.model.story import Action
from domain.text.refusal import Refused, require
from server.campaigns.campaign import Campaign, Pending, Seat
from server.campaigns.lateness import Seen
from server.campaigns.registry import Campaigns
from server.campaigns.tasks import PASSING, as_refusal
from server.runtime import metrics
from server.runtime.fair import going_first
from server.runtime.slices import Unfinished, in_step
from server.storage.images import Images
from server.storage.logs import CANCELLED, PAGE, UNINDEXED, Batch, Verdict, damaged, receipt

# One busy table must not hold up the others, nor one round trip hold up the sockets.
MAX_PER_CAMPAIGN = 32
MAX_PER_TRIP = 256
TRIP_SECONDS = 0.01
"""After this long, a campaign that has a command in the trip keeps its next for another."""
DRAIN_SECONDS = 5
# As PostgreSQL's `commit_siblings` and `commit_delay`: see `_gather`.
SIBLINGS = 4
MAX_GATHER_SECONDS = 0.01
LULL_SECONDS = 0.001
CANCEL_TRIES = 5


class Decided(Struct):
    pending: Pending
    request: Request
    receipt: str
    outcome: Written | Refused


class Share(Struct):
    """One campaign's part of a trip."""

    campaign: Campaign
    head: State
    decided: list[Decided] = []
    asked: list[str] = []
    """The receipt of each that is decided."""
    written: list[Written] = []
    cited: Citation | None = None
    """What its next command needs from the log."""

    def batch(self) -> Batch:
        return Batch(self.campaign.id, self.head.seq, self.head.hash, self.asked, self.written)


def _answer(pending: Pending, outcome: Record | Refused) -> None:
    if isinstance(outcome, Refused):
        metrics.COMMANDS_REFUSED.labels(outcome.code).inc()
        if outcome.code == "damaged":
            metrics.note_damage(pending.seat.campaign.id)
    pending.reply(outcome)


class Journal:
    def __init__(self, campaigns: Campaigns, images: Images) -> None:
        self.campaigns, self.logs, self.tasks = campaigns, campaigns.logs, campaigns.tasks
        self.images = images
        self._ready: dict[Campaign, None] = {}
        self._paused: set[Campaign] = set()
        self._wake = asyncio.Event()
        self._is_draining = self._is_appending = False
        self.in_flight = 0
        """Commands that are decided, and wait for Redis."""

    def submit(self, pending: Pending) -> None:
        if self._is_draining:
            why = Refused("unavailable", "The server is stopping. Send it again shortly.")
            _answer(pending, why)
            return
        pending.seat.campaign.queue.append(pending)
        self._line_up(pending.seat.campaign)

    async def send(self, seat: Seat, body: object, seen: Seen | None = None) -> Record:
        answer: asyncio.Future[Record | Refused] = asyncio.get_running_loop().create_future()
        self.submit(Pending(seat, body, answer.set_result, seen))
        outcome = await asyncio.shield(answer)
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

    async def seen(self, campaign: Campaign, seq: int | None, is_strict: bool) -> Seen | None:
        if seq is None:
            require(not is_strict, "“Strict” goes with “seen”.", "malformed", "strict")
            return None
        if (latest := campaign.latest)[0] == seq:
            return Seen(*latest, is_strict)
        record = await self.logs.entry(campaign.id, seq)
        return Seen(seq, record.at if record else "", is_strict)

    async def cancel(self, seat: Seat, id: str) -> Record | None:
        """Gives the command's entry if it has one. Otherwise it never will have."""
        campaign, asked = seat.campaign, receipt(seat.member.id, id)
        for _ in range(CANCEL_TRIES):
            filed = await self.logs.cancel(campaign.id, campaign.state.hash, asked)
            if filed == CANCELLED:
                return None
            if filed == UNINDEXED:
                await self._level(campaign)
            elif record := await self._filed(campaign, asked, filed):
                return record
        raise Refused("unavailable", "The campaign is busy. Try again shortly.")

    def _line_up(self, campaign: Campaign) -> None:
        if campaign.queue and campaign not in self._paused:
            self._ready[campaign] = None
            self._wake.set()

    async def run(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            self._is_appending = True
            await self._round_trip()
            self._is_appending = False

    async def drain(self) -> None:
        """Take no more commands, and give those in hand a while to be stored and answered."""
        self._is_draining = True
        for _ in range(DRAIN_SECONDS * 100):
            await asyncio.sleep(0.01)
            if not (self._ready or self._paused or self._is_appending):
                return

    async def _round_trip(self) -> None:
        began = monotonic()
        at, until = self.campaigns.clock.stamp(), began + TRIP_SECONDS
        shares, work = [Share(campaign, campaign.state) for campaign in self._take()], []
        long = in_step({each.campaign: self._decide(each, at, until) for each in shares})
        for share in shares:
            campaign = share.campaign
            # A shard that is down must hold up only its own campaigns.
            if campaign in long or not share.decided or self.logs.is_sharded:
                self._paused.add(campaign)
                self.tasks.start(self._go_alone(share, long.get(campaign)))
            else:
                work.append(share)
        if work:
            await self._append(work)
            if len(work) >= SIBLINGS:
                await self._gather(min(monotonic() - began, MAX_GATHER_SECONDS))

    async def _go_alone(self, share: Share, deciding: Unfinished[None] | None) -> None:
        """Its campaign waits for whatever it still needs. No other does."""
        campaign = share.campaign
        with going_first():
            if deciding:
                await deciding.finish(campaign.id)
            if share.decided:
                await self._append([share])
                return
            if share.cited:
                await self._fetch(campaign, campaign.queue[0], share.cited)
        self._paused.remove(campaign)
        self._line_up(campaign)

    def _take(self) -> Iterator[Campaign]:
        """Those that have waited longest, and fit in one trip."""
        room = MAX_PER_TRIP
        for campaign in tuple(self._ready):
            if room <= 0:
                self._wake.set()
                return
            del self._ready[campaign]
            if campaign not in self._paused:
                room -= min(len(campaign.queue), MAX_PER_CAMPAIGN)
                yield campaign

    async def _gather(self, seconds: float) -> None:
        """A trip costs as much as several commands, so while more keep coming, let it fill.

        Only straight after a trip that several campaigns shared, and for no longer than that took.
        So on a quiet server nobody waits.
        """
        await asyncio.sleep(0)  # The answers go out first, or the lull would be of our own making.
        until = monotonic() + seconds
        while monotonic() < until:
            waiting = len(self._ready)
            if sum(len(each.queue) for each in self._ready) >= MAX_PER_TRIP:
                return
            await asyncio.sleep(LULL_SECONDS)
            if len(self._ready) == waiting:
                return

    async def _append(self, shares: list[Share]) -> None:
        batches = [each.batch() for each in shares]
        commands, entries = sum(len(batch.asked) for batch in batches), 0
        self.in_flight += commands
        try:
            with metrics.APPEND_SECONDS.time():
                verdicts = await self.logs.append(batches)
        except Exception as error:
            # It may have been written. If so the next append conflicts, and catches up.
            refusal = as_refusal(error)
            for share in shares:
                self._paused.discard(share.campaign)
                self._refuse(share.campaign, [each.pending for each in share.decided], refusal)
            return
        finally:
            self.in_flight -= commands
        for share, batch, verdict in zip(shares, batches, verdicts, strict=True):
            campaign, decided = share.campaign, share.decided
            if verdict == b"ok":
                entries += len(batch.written)
                self._paused.discard(campaign)
                self._show(campaign, decided, batch.written)
            else:
                self._paused.add(campaign)
                self.tasks.start(self._recover(campaign, decided, verdict))
        metrics.ENTRIES.inc(entries)

    def _decide(self, share: Share, at: str, until: float) -> Staged[None]:
        """A command leaves the queue only once it is decided, so this can stop at any stage."""
        campaign, state, decided = share.campaign, share.head, share.decided
        queue = campaign.queue
        while queue and len(decided) < MAX_PER_CAMPAIGN and not (decided and monotonic() > until):
            pending = queue[0]
            try:
                sender = pending.seat.member
                request = read_request(rules_of(state.table), pending.body)
                citation = request.command.cites(state)
            except Exception as error:
                _answer(queue.pop(0), as_refusal(error))
                if monotonic() > until:
                    break
                continue
            asked = receipt(sender.id, request.envelope.id)
            if asked in share.asked:
                break  # A resend: once the first is stored, it is answered as any other.
            if citation and pending.past_as_of != state.hash:
                share.cited = citation
                break
            yield
            try:
                written = yield from campaign.scribe.writing(
                    state, request, sender, at, pending.past
                )
                if pending.seen:  # Only now, since a refusal by the rules says more.
                    pending.seen.require_current(state, sender)
            except Exception as error:
                decided.append(Decided(pending, request, asked, as_refusal(error)))
            else:
                decided.append(Decided(pending, request, asked, written))
                share.written.append(written)
                state = written.state
            share.asked.append(asked)
            del queue[0]
            if queue:
                yield

    async def _fetch(self, campaign: Campaign, pending: Pending, citation: Citation) -> None:
        """Get the earlier entries that a command cites."""
        try:
            head = campaign.state.hash
            history, reader = self.campaigns.history, pending.seat.member
            past = await history.cited(campaign.id, citation, reader, campaign.state)
            images = await self.images.claim(campaign.id, reader.id, citation.images)
            pending.past = replace(past, images=images)
            pending.past_as_of = head
        except Exception as error:
            self._refuse(campaign, [campaign.queue.pop(0)], as_refusal(error))

    def _show(self, campaign: Campaign, decided: list[Decided], written: list[Written]) -> None:
        before = campaign.state.table
        campaign.advance(written)
        after = campaign.state.table
        if (
            after.members is not before.members
            or after.retracted is not before.retracted
            or after.published_in != before.published_in
        ):
            self.tasks.start(self.campaigns.note_withdrawals(campaign.id, before, after))
        for each in decided:
            outcome = each.outcome
            if isinstance(outcome, Written):
                each.pending.reply(outcome.record)
            else:
                _answer(each.pending, outcome)
        for new in written:
            if new.state.seq % PAGE == 0:
                self.tasks.start(self.campaigns.history.keep(campaign.id, new.state))
        self._line_up(campaign)

    def _refuse(self, campaign: Campaign, waiting: list[Pending], why: Refused) -> None:
        if why.code in PASSING:  # These will be sent again, and those behind must not pass them.
            waiting, campaign.queue = waiting + campaign.queue, []
        for pending in waiting:
            _answer(pending, why)
        self._line_up(campaign)

    async def _recover(self, campaign: Campaign, decided: list[Decided], verdict: Verdict) -> None:
        """Nothing was written, and no die was shown. Put right the cause and decide again."""
        again = [each.pending for each in decided]
        try:
            if verdict == b"damaged":
                await self.logs.whole_length(campaign.id)
                raise damaged("its keys in Redis are not as the server left them")
            if isinstance(verdict, list):
                for each, seq in zip(decided, verdict, strict=True):
                    if seq and (first := await self._first_answer(campaign, each, seq)):
                        again = [pending for pending in again if pending is not each.pending]
                        _answer(each.pending, first)
            else:
                if verdict == b"failover":
                    await self.campaigns.rekey(campaign.id, "Redis has a new primary")
                await self._level(campaign)
            campaign.queue[:0] = again
        except Exception as error:
            self._refuse(campaign, again, as_refusal(error))
        finally:
            self._paused.remove(campaign)
            self._line_up(campaign)

    async def _level(self, campaign: Campaign) -> None:
        known = campaign.state
        await self.campaigns.catch_up(campaign)
        if campaign.state is known:
            await self.logs.whole_length(campaign.id)
            await self.logs.reindex(campaign.id, known)

    async def _filed(self, campaign: Campaign, asked: str, filed: bytes) -> Record | None:
        """The entry that the index gives for a receipt. If the index is wrong, it is put right."""
        seq = int(filed) if filed.isdigit() else 0
        record = await self.logs.entry(campaign.id, seq) if seq else None
        if record is not None and receipt(*record.sent_by) == asked:
            return record
        await self.logs.forget_receipt(campaign.id, asked)
        return None

    async def _first_answer(
        self, campaign: Campaign, resent: Decided, filed: bytes
    ) -> Record | Refused | None:
        if filed == CANCELLED:
            return Refused("cancelled", "That command was cancelled.")
        if (record := await self._filed(campaign, resent.receipt, filed)) is None:
            return None
        action = decode_entry(record.data).events[0]
        same = isinstance(action, Action) and (
            canonical(action.command) == canonical(resent.request.logged(None).command)
        )
        reused = f"That id was used for a different command, in entry {record.seq}. Send a new id."
        return record if same else Refused("id_reused", reused)
