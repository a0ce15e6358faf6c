"""What outlasts a replace. The story goes back, and nobody gets back what was taken from them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from msgspec import MsgspecError, json

from domain.aggregates.plans import Fields
from domain.aggregates.table import Table
from server.archives.format import Kept, Section
from server.storage import keys
from server.storage.vault import TOKEN, Pass
from server.webhooks.hooks import Hook, Progress
from server.webhooks.store import PROGRESS

T = TypeVar("T")

_REVOKED = "revocations:"
"""In a vault: the most that a member's count has been, in any history that was replaced."""


def _fields(section: Section | None, part: str) -> dict[str, bytes]:
    kept = (each for each in section.parts() if isinstance(each, Kept)) if section else ()
    return {each.field: each.value for each in kept if each.within == part}


def _decoded(fields: dict[str, bytes], kind: type[T]) -> Iterator[tuple[str, T]]:
    for field, value in fields.items():
        with suppress(MsgspecError, UnicodeError):
            yield field, json.decode(value, type=kind)


class Carried:
    """From the live campaign, if there is one, into the one that a backup brings back."""

    def __init__(
        self, backup: Section, then: Table, live: Section | None, now: Table, shared: int
    ) -> None:
        """`shared` is the last entry that both logs have."""
        self._backup, self._then, self._live, self._now = backup, then, live, now
        self._shared = shared
        self._vaults = _fields(backup, keys.VAULT), _fields(live, keys.VAULT)
        # An id is given out again after a restore, so it may be somebody else's by now.
        self._same = {
            id for id, each in then.members.items() if now.members.get(id, each).name == each.name
        }

    def _passes(self, vault: dict[str, bytes]) -> Iterator[tuple[str, Pass]]:
        return _decoded({k: v for k, v in vault.items() if k.startswith(TOKEN)}, Pass)

    def _revocations(self) -> dict[str, int]:
        counts = [(id, each.revocations) for id, each in self._now.members.items()]
        for vault in self._vaults:
            counts += ((each.member, each.revocations) for _, each in self._passes(vault))
            marks = {k.removeprefix(_REVOKED): v for k, v in vault.items() if _REVOKED in k}
            counts += _decoded(marks, int)
        return {id: count for id, count in sorted(counts) if 0 < count < 10_000}

    def commands(self, is_earlier: bool) -> Iterator[Fields]:
        """`is_earlier` says that the live log holds all of the backup's, and went on from it."""
        revocations = self._revocations()
        for id, then in self._then.members.items():
            for _ in range(then.revocations, revocations.get(id, 0)):
                yield {"type": "tokens.revoke", "member": id}
        # Promotions first, so that the last referee of the backup can be demoted.
        changed = (now for now in self._now.members.values() if now.id in self._same)
        for now in sorted(changed, key=lambda each: not each.is_referee) if is_earlier else ():
            if now.role != self._then.members[now.id].role:
                yield {"type": "member.role", "member": now.id, "role": now.role}

    def retractions(self) -> set[int]:
        return {post for post in self._now.retracted - self._then.retracted if post <= self._shared}

    def vault(self) -> dict[str, bytes]:
        backups, lives = self._vaults
        later = {k: lives[k] for k, admits in self._passes(lives) if admits.member in self._same}
        marks = {f"{_REVOKED}{id}": b"%d" % count for id, count in self._revocations().items()}
        return backups | later | marks

    def webhooks(self) -> dict[str, bytes]:
        """A webhook that was removed stays removed."""
        backups, lives = _fields(self._backup, keys.WEBHOOKS), _fields(self._live, keys.WEBHOOKS)
        if not (self._live and self._live.entries):
            return backups
        fields, places = dict[str, bytes](), dict(_decoded(lives, Progress))
        for id, hook in _decoded(lives, Hook):
            if {hook.owner, hook.member or hook.owner} <= self._same:
                place = places.get(id + PROGRESS, Progress(self._shared))
                since = json.encode(Progress(min(place.cursor, self._shared)))
                fields |= {id: lives[id], id + PROGRESS: backups.get(id + PROGRESS, since)}
        return fields
