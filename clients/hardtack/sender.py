"""Sending a member's commands, and holding the server to its promise about their dice."""

import asyncio
import json
import secrets
import warnings
from dataclasses import replace
from time import monotonic
from typing import Any

from hardtack.chain import entry_hash
from hardtack.entry import Entry, Json
from hardtack.errors import DiceWarning
from hardtack.fairness import Promise, check_command, commitment_in, opened_by, unfair
from hardtack.transport import Query, Transport

FRESH_SECONDS = 1
"""A promise is asked for again after this, so that another device's rolls raise no doubt."""
MAX_REMEMBERED = 10_000


class Sender:
    def __init__(self, transport: Transport, path: str) -> None:
        self._transport, self._path = transport, path
        self._promise: Promise | None = None
        self._heard_at, self._asking = 0.0, asyncio.Lock()
        self._unanswered: set[asyncio.Future[None]] = set()
        self._followed: dict[str, str] = {}
        """What each roll that was sent from here opened, by the commitment that it made."""
        self._sights: dict[tuple[int, bool], tuple[str, str]] = {}

    async def _current_promise(self, afresh: bool) -> Promise:
        async with self._asking:
            if afresh or self._promise is None or monotonic() - self._heard_at > FRESH_SECONDS:
                self._promise, self._heard_at = await self._promise_at(None), monotonic()
            return self._promise

    async def submit(self, command: Json) -> Entry:
        # The promise comes before the id exists, or it would bind nobody.
        promise = await self._current_promise(afresh="id" in command)
        body = json.loads(json.dumps({"id": secrets.token_urlsafe(16), **command}))
        self._unanswered.add(answered := asyncio.get_running_loop().create_future())
        try:
            entry = Entry.read(await self._transport.request(f"{self._path}/commands", body=body))
            is_resend = "id" in command and entry.seq <= promise.seq
            check_command(entry, body, promise.member, is_resend)
            if (opened := opened_by(entry)) is None or is_resend:
                return entry
            entry = self.compared(entry, is_answer=True)
            self._move_on(promise, entry, opened)
        finally:
            self._unanswered.remove(answered)
            answered.set_result(None)
        if await self._is_by_our_own_rolls(promise, opened):
            return entry
        doubt = await self._doubt(entry, promise, opened)
        warnings.warn(DiceWarning(doubt), stacklevel=3)
        return replace(entry, doubt=doubt)

    def compared(self, entry: Entry, is_answer: bool = False) -> Entry:
        """A roll of ours comes as an answer and in the log, in either order. They must agree."""
        if not (self._promise and entry.actor == self._promise.member):
            return entry
        gist, sights = (entry.hash, entry_hash("", entry.json)), self._sights
        first = sights.pop((entry.seq, not is_answer), None)
        if first is None:
            sights[entry.seq, is_answer] = gist
            _trim(sights)
        elif first[0] == entry.hash and first != gist:
            raise unfair(entry, "is not the same in the log as in the answer to your command")
        elif first != gist:
            doubt = (
                f"The log has entry {entry.seq} otherwise than the answer to your command did. "
                "If a backup was restored, all is well. If not, someone may have chosen this roll."
            )
            warnings.warn(DiceWarning(doubt), stacklevel=3)
            return replace(entry, doubt=doubt)
        return entry

    def _move_on(self, promise: Promise, entry: Entry, opened: str) -> None:
        made, latest = commitment_in(entry, promise.member) or "", self._promise or promise
        self._followed[made] = opened
        _trim(self._followed)
        if latest is promise or entry.seq > latest.seq:
            self._promise = Promise(promise.member, entry.seq, made)
            self._heard_at = monotonic()

    async def _is_by_our_own_rolls(self, promise: Promise, opened: str) -> bool:
        """Commands that go together use each other's seeds, and are answered in any order."""
        others, passed = {*self._unanswered}, set[str]()
        while opened != promise.commitment:
            if opened in self._followed and opened not in passed:
                passed.add(opened)
                opened = self._followed[opened]
            elif others:
                _, others = await asyncio.wait(others, return_when=asyncio.FIRST_COMPLETED)
            else:
                return False
        return True

    async def _doubt(self, entry: Entry, promise: Promise, opened: str) -> str:
        """Why another seed was opened. It raises unless the log accounts for that."""
        if entry.seq <= promise.seq or await self._promise_at(promise.seq) != promise:
            return _doubted(entry, "the log had lost entries", "a restore or a failover")
        between, after = list[Entry](), promise.seq
        while after < entry.seq - 1:
            query: Query = {"after": after, "limit": entry.seq - 1 - after, "types": "seed"}
            page = await self._transport.request(f"{self._path}/entries", query)
            between += (
                e for e in map(Entry.read, page["entries"]) if commitment_in(e, entry.actor)
            )
            after = page["next"] if page["next"] > after else entry.seq
        if not between or commitment_in(between[-1], entry.actor) != opened:
            raise unfair(entry, "opens a seed other than the one that you were promised")
        if rekey := next((each for each in between if each.of_type("seed.committed")), None):
            cause = f"entry {rekey.seq} had replaced every seed"
            return _doubted(entry, cause, "a restore or a failover")
        others = [e.seq for e in between if commitment_in(e, entry.actor) not in self._followed]
        more = f" and {len(others) - 1} more" if others[1:] else ""
        cause = f"your seat had just rolled in entry {(others or [between[0].seq])[0]}{more}"
        return _doubted(entry, cause, "you, on another device")

    async def _promise_at(self, seq: int | None) -> Promise:
        told = await self._transport.request(f"{self._path}/views/commitment", {"at": seq})
        return Promise(told["member"], told["seq"], told["commitment"])


def _trim(remembered: dict[Any, Any]) -> None:
    if len(remembered) > MAX_REMEMBERED:
        del remembered[next(iter(remembered))]


def _doubted(entry: Entry, cause: str, innocent: str) -> str:
    return (
        f"Entry {entry.seq} did not use the seed that you were promised, because {cause}. "
        f"If that was {innocent}, all is well. If not, someone may have chosen this roll."
    )
