"""Telling each device, in one notice, all that has come for its member since the last."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import sha256
from urllib.parse import urlencode

import structlog
from msgspec import Struct, json
from msgspec.structs import replace
from yarl import URL

from domain.log.record import Record
from domain.model.table import Member
from projections.narration.digest import Digest, digest, news_for
from projections.narration.notices import Notice
from server.campaigns.campaign import Campaign
from server.campaigns.registry import Campaigns
from server.notices.answers import Answer, standard_answer
from server.notices.devices import Device
from server.notices.hooks import Progress
from server.notices.keyring import Keyring
from server.notices.post import exchange
from server.notices.sender import Sender, retried
from server.notices.store import Store
from server.runtime.slices import in_slices
from server.storage import keys

log = structlog.get_logger()

BREATH_SECONDS = 1.0
"""Between two looks at the log for one device, so that a fast table's moves are taken together."""
LONGEST_BACK_OFF = 3600
"""Seconds. A turn cannot wait the days that a webhook's entry can."""
MAX_ENTRIES = 2000
"""A device that is further behind is told only of the latest."""
KEPT_SECONDS = 3 * 24 * 3600
"""How long a push service is to keep a notice for a device that is off."""
_TEST = "This is a test. Notices reach this device."
_LEAST_KEPT_SECONDS = 60
_LONGEST_REST = 10
"""Seconds. A later retry is left to the sweep."""


class Message(Struct):
    """What the page's service worker is given."""

    title: str
    body: str
    tag: str
    link: str
    """From the page's own address."""
    due: str | None = None
    is_test: bool = False


def _place(campaign: str, device: Device, entry: int) -> tuple[str, str]:
    """A message's tag and link. A browser may hold two seats at one campaign."""
    link = urlencode({"campaign": campaign, "post": entry, "member": device.member})
    return f"{campaign}/{device.member}", f"#{link}"


def _meaning(status: int, headers: Mapping[str, str], _: bytes) -> Answer:
    answer = standard_answer(status, headers)
    match status:
        case 404:
            return replace(answer, outcome="gone")
        case 413:
            return replace(answer, outcome="rejected")
        case 429:
            return replace(answer, outcome="slow_down")
        case _:
            return answer


class Pushes(Sender[Device]):
    leisure = 6  # Nearly every campaign has devices, where few have webhooks.

    def __init__(self, campaigns: Campaigns, may_go_private: bool, public_url: str) -> None:
        writer = campaigns.logs.writer
        super().__init__(campaigns, Store(writer, Device, keys.DEVICES), may_go_private)
        self.keyring = Keyring(writer, public_url)

    def _is_due(self, target: Device, progress: Progress, head: int) -> bool:
        """In quiet hours it keeps its place in the log, and so holds all that comes."""
        is_quiet = target.quiet and target.quiet.hold(self.campaigns.clock.now())
        return not is_quiet and super()._is_due(target, progress, head)

    async def _drain(self, campaign: Campaign, id: str, holder: str) -> float | None:
        async with self._readers.turn(campaign.id):
            found = await self.store.one(campaign.id, id)
            await self.campaigns.refresh(campaign)
            head = campaign.state.seq
            if not found or not self._is_due(*found, head):
                return None
            (device, progress), reader = found, found[0].reader(campaign.state.table)
            news = await self._news(campaign, reader, progress.cursor, head) if reader else []
        if news:
            # It may have been switched off meanwhile, or its member may have acted.
            if not await self.store.save(campaign.id, id, holder, progress, progress):
                return 0
            await self.campaigns.refresh(campaign)
        if (now_reader := device.reader(campaign.state.table)) is None:
            await self.store.remove(campaign.id, id)
            return None
        if now_reader != reader:
            return 0  # In another role, they may read otherwise.
        new, wait = replace(progress, cursor=head, failures=0, retry_at=None), 0.0
        if news and (told := digest(news, campaign.state, now_reader)):
            answer = await self._tell(campaign.id, device, told)
            if answer.outcome == "gone":
                return None
            new, wait = self._after(progress, answer, head)
        await self.store.save(campaign.id, id, holder, progress, new)
        return wait + BREATH_SECONDS if wait < _LONGEST_REST else None

    async def _news(
        self, campaign: Campaign, reader: Member, after: int, head: int
    ) -> list[Notice]:
        id, history, news = campaign.id, self.campaigns.history, list[Notice]()
        before = await history.state_at(id, max(after, head - MAX_ENTRIES))
        async for page in self.campaigns.logs.pages(id, before.seq, head):
            for record in map(Record.read, page):
                state = await history.replayed(id, before, [record.decoded()], {})
                entry = record.read_by(reader, campaign.state.table)
                news += await in_slices(id, news_for, reader, before, entry, state)
                before = state
        return news

    def _after(self, progress: Progress, answer: Answer, head: int) -> tuple[Progress, float]:
        if answer.outcome == "delivered":
            return Progress(head, delivered_at=self.campaigns.clock.stamp()), 0
        if (again := retried(progress, answer)) is None:
            # The notice is lost, but an outage must not switch everyone off.
            return Progress(head, problem=answer.problem, delivered_at=progress.delivered_at), 0
        held, wait = again
        return self._waiting(held, max(answer.wait, min(wait, LONGEST_BACK_OFF)))

    async def test(self, campaign: Campaign, device: Device) -> Answer:
        state = campaign.state
        tag, link = _place(campaign.id, device, state.seq)
        message = Message(state.table.name, _TEST, tag, link, is_test=True)
        return await self._deliver(campaign.id, device, message, _LEAST_KEPT_SECONDS)

    async def _tell(self, campaign: str, device: Device, told: Digest) -> Answer:
        message = Message(told.title, told.body, *_place(campaign, device, told.entry), told.due)
        kept = KEPT_SECONDS
        if told.due and told.is_only_a_turn:
            left = datetime.fromisoformat(told.due) - self.campaigns.clock.now()
            kept = max(_LEAST_KEPT_SECONDS, min(kept, int(left.total_seconds())))
        return await self._deliver(campaign, device, message, kept)

    async def _deliver(self, campaign: str, device: Device, message: Message, kept: int) -> Answer:
        """A device whose subscription has ended is removed."""
        answer = await self._push(campaign, device, message, kept)
        if answer.outcome == "rejected":
            brief = replace(message, title="Hardtack", body="There is news for you.")
            answer = await self._push(campaign, device, brief, kept)
        if answer.problem:
            log.info("a notice failed", campaign=campaign, device=device.id, why=answer.problem)
        if answer.outcome == "gone":
            await self.store.remove(campaign, device.id)
        return answer

    async def _push(self, campaign: str, device: Device, message: Message, kept: int) -> Answer:
        try:
            authorization, body = await self.keyring.sealed(device, json.encode(message))
        except (KeyError, ValueError):
            return Answer("gone", "The key that it was set up with is lost.")
        headers = {
            "Authorization": authorization,
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(kept),
            # A push service reads this, and need not learn the campaign.
            "Topic": sha256(message.tag.encode()).hexdigest()[:32],
            "Urgency": "high",
        }
        sending = exchange(self.http, URL(device.endpoint, encoded=True), headers, body, _meaning)
        return await self._answer(campaign, device.id, "push", sending)
