"""What outlasts a replace. The story goes back, and nobody gets back what was taken from them."""

from collections.abc import Iterator, Set
from contextlib import suppress
from typing import TypeVar

from msgspec import MsgspecError, Struct, json
from msgspec.structs import replace

from domain.model.plans import Fields
from domain.model.state import State
from domain.model.table import LURKER, Table
from server.archives.format import Section
from server.archives.jobs import seen_in
from server.notices.devices import Device
from server.notices.hooks import Hook, Progress
from server.notices.store import PROGRESS
from server.storage import keys
from server.storage.history import unpacked
from server.storage.vault import ADDRESS, TOKEN, Pass
from server.storage.withdrawals import MEMBER, RETRACTED, held_to, notes, retractions

T = TypeVar("T")


def _ids_in(section: Section, seqs: Set[int]) -> dict[int, str]:
    return {seen.seq: seen.id for seen, _ in seen_in(section) if seen.seq in seqs} if seqs else {}


def _decoded(fields: dict[str, bytes], kind: type[T]) -> Iterator[tuple[str, T]]:
    for field, value in fields.items():
        with suppress(MsgspecError, UnicodeError):
            yield field, json.decode(value, type=kind)


class _Carrier:
    """From the live campaign, if there is one, into the one that a backup brings back."""

    def __init__(
        self, backup: Section, then: State, live: Section, now: Table, shared: int
    ) -> None:
        """`shared` is the last entry that both logs have."""
        self._backup, self._then, self._live, self._now = backup, then, live, now
        self._shared = shared
        # An id is given out again after a restore, so it may be somebody else's by now.
        everyone = now.everyone
        self._same = {
            id
            for id, each in then.table.members.items()
            if everyone.get(id, each).joined_as == each.joined_as
        }
        lives = live.fields(keys.VAULT)
        self._tokens = {
            field: admits
            for field, admits in _decoded({k: v for k, v in lives.items() if TOKEN in k}, Pass)
            if admits.member in self._same
        }
        self._notes = {k: v for k, v in lives.items() if k.startswith((MEMBER, RETRACTED))}
        members = (held_to(each, self._notes) for each in everyone.values())
        self._notes |= notes(members, _ids_in(live, now.retracted))
        # An address stays open only if it is known not to have been withdrawn since.
        field = f"{ADDRESS}{now.published_in}"
        self._is_published = (
            then.table.published_in == now.published_in
            and bool(lives.get(field))
            and lives[field] == backup.fields(keys.VAULT).get(field)
        )

    def commands(self) -> Iterator[Fields]:
        table, vault = self._then.table, self.vault()
        kept = {id: held_to(each, vault) for id, each in table.members.items()}
        # The later role is only surely the live one if the live log went on from the backup's.
        if self._shared == self._then.seq or not any(each.is_referee for each in kept.values()):
            live = (held_to(each, vault) for each in self._now.members.values())
            for now in (each for each in live if each.id in self._same):
                kept[now.id] = replace(kept[now.id], role=now.role, name=now.name)
        # Promotions first, so that the last referee of the backup can be demoted.
        for member in sorted(kept.values(), key=lambda each: not each.is_referee):
            then = table.members[member.id]
            issued = [each.revocations for each in self._tokens.values() if each.member == then.id]
            for count in range(then.revocations, min(max([member.revocations, *issued]), 10_000)):
                type = "tokens.reissue" if count + 1 in issued else "tokens.revoke"
                yield {"type": type, "member": member.id}
            if member.role != then.role:
                yield {"type": "member.role", "member": member.id, "role": member.role}
        # Removals first, since they free names.
        for member in sorted(kept.values(), key=lambda each: each.is_seated):
            if not member.is_seated:
                yield {"type": "member.remove", "member": member.id}
            elif member.name != table.members[member.id].name:
                yield {"type": "member.rename", "member": member.id, "name": member.name}
        if not self._is_published:
            yield {"type": "address.withdraw"}
        noted = retractions(vault)
        posts = _ids_in(self._backup, {seq for seq, _ in noted} - table.retracted)
        yield from (
            {"type": "post.retract", "post": seq} for seq, _ in sorted(noted & posts.items())
        )

    def vault(self) -> dict[str, bytes]:
        tokens = {field: json.encode(admits) for field, admits in self._tokens.items()}
        fields = self._backup.fields(keys.VAULT) | tokens | self._notes
        # A later entry of the same number may publish, and must not bring an old address back.
        standing = self._then.table.published_in if self._is_published else 0
        stale = {each for each in fields if each.startswith(ADDRESS)} - {f"{ADDRESS}{standing}"}
        for field, admits in _decoded({k: v for k, v in fields.items() if TOKEN in k}, Pass):
            if admits.member == LURKER.id and admits.revocations != standing:
                stale.add(field)
        return {field: value for field, value in fields.items() if field not in stale}

    def webhooks(self) -> dict[str, bytes]:
        """A webhook that was removed stays removed."""
        backups, lives = self._backup.fields(keys.WEBHOOKS), self._live.fields(keys.WEBHOOKS)
        if not (lives or self._live.entries):
            return backups
        fields, places = dict[str, bytes](), dict(_decoded(lives, Progress))
        for id, hook in _decoded(lives, Hook):
            if {hook.owner, hook.member or hook.owner} <= self._same:
                place = places.get(id + PROGRESS, Progress(self._shared))
                since = json.encode(Progress(min(place.cursor, self._shared)))
                fields |= {id: lives[id], id + PROGRESS: backups.get(id + PROGRESS, since)}
        return fields

    def devices(self) -> dict[str, bytes]:
        """One that was switched off stays off. None is told of what the backup holds."""
        source = self._live if self._live.entries else self._backup
        fields = source.fields(keys.DEVICES)
        kept = [id for id, each in _decoded(fields, Device) if each.member in self._same]
        from_the_end = json.encode(Progress(self._then.seq))
        return {id: fields[id] for id in kept} | {id + PROGRESS: from_the_end for id in kept}


class Carried(Struct):
    commands: list[Fields]
    """For the server to send at the end of the backup's log."""
    fields: dict[str, dict[str, bytes]]
    """The vault, the webhooks and the devices."""
    push_keys: dict[str, bytes]


def carried(backup: Section, then: bytes, live: Section, now: Table, shared: int) -> Carried:
    """A job for a worker. `then` is the backup's last state, packed."""
    carrier = _Carrier(backup, unpacked(then), live, now, shared)
    fields = {
        keys.VAULT: carrier.vault(),
        keys.WEBHOOKS: carrier.webhooks(),
        keys.DEVICES: carrier.devices(),
    }
    return Carried([*carrier.commands()], fields, backup.fields(keys.PUSH_KEYS))
