"""Ringing for deadlines. Every server may ring; the command's id lets only one ring count."""

import asyncio
from contextlib import suppress

from domain.text.refusal import Refused
from server.campaigns.campaign import servers_seat
from server.campaigns.journal import Journal
from server.campaigns.registry import Campaigns
from server.campaigns.tasks import as_refusal
from server.storage.logs import PAGE

TICK_SECONDS = 0.2
SWEEP_SECONDS = 60
RETRY_SECONDS = 5


class Alarms:
    def __init__(self, campaigns: Campaigns, journal: Journal) -> None:
        self.campaigns, self.journal = campaigns, journal
        self._ringing: set[str] = set()

    def watch(self) -> None:
        self.campaigns.tasks.every(SWEEP_SECONDS, self._sweep)
        self.campaigns.tasks.every(TICK_SECONDS, self._tick)

    async def _sweep(self) -> None:
        """Learn of the deadlines that were set before this server started, or by another."""
        logs, alarms = self.campaigns.logs, self.campaigns.alarms
        ids = await self.campaigns.ids()
        for start in range(0, len(ids), PAGE):
            some = ids[start : start + PAGE]
            for id, alarm in zip(some, await logs.indexed(some, "alarm"), strict=True):
                if alarm:
                    alarms[id] = min(alarm, alarms.get(id, alarm))
                elif alarm is None:
                    with suppress(Refused):
                        await logs.reindex(id, (await self.campaigns.get(id)).state)

    async def _tick(self) -> None:
        now = self.campaigns.clock.stamp()
        for id, alarm in tuple(self.campaigns.alarms.items()):
            if alarm <= now and id not in self._ringing and len(self._ringing) < 16:
                self._ringing.add(id)
                self.campaigns.tasks.start(self._ring(id))

    async def _ring(self, id: str) -> None:
        try:
            campaign = await self.campaigns.get(id)
            await self.campaigns.refresh(campaign)
            campaign.on_change(campaign)
            deadlines = campaign.state.table.deadlines
            due = [each for each in deadlines.running.values() if each.alarm == deadlines.alarm]
            if deadlines.alarm and deadlines.alarm <= self.campaigns.clock.stamp():
                command = {
                    "id": f"deadline {due[0].set_in} {deadlines.alarm}",
                    "type": "deadline.ring",
                }
                await self.journal.send(servers_seat(campaign), command)
        except Exception as error:
            # Someone may have acted just in time. Anything worse is tried again, but not at once.
            if (code := as_refusal(error).code) == "unauthorized":
                self.campaigns.alarms.pop(id, None)
            elif code != "illegal":
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._ringing.remove(id)
