"""An entry as bytes: canonical JSON, its place in the chain, and what each reader gets."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, Self

from msgspec import Raw, Struct
from msgspec.json import Decoder, Encoder
from msgspec.structs import replace

from domain.log.entry import decode_entry
from domain.model.entry import Entry
from domain.model.event import Audience, Event
from domain.model.story import Sealed
from domain.model.table import Member, Opening, Table

canonical = Encoder(order="sorted").encode
"""RFC 8785, for values with ASCII keys, no floats and no integer past 2**53."""

_encode = Encoder().encode
_NOTES = ("note.written", "item.noted", "page.written", "page.removed")


class _Frame(Struct, gc=False, kw_only=True, omit_defaults=True):
    """Fields in canonical order, around events that are canonical already."""

    actor: str
    at: str
    events: list[Raw]
    hash: str = ""
    id: str
    seq: int


class _Cover(Struct):
    type: str = ""
    audience: Audience = None
    post: int = 0
    digest: str | None = None
    within: str | None = None
    scene: Any = None
    to: Any = None

    def is_in(self, scenes: set[str]) -> bool:
        # A post from before there was `within` names its scene, as a whisper in it does too.
        is_post = self.type == "post.written" and self.to is None
        return self.within in scenes or (is_post and self.scene in scenes)


_decode_frame = Decoder(_Frame).decode
_decode_cover = Decoder(_Cover).decode
_decode_seal = Decoder(Sealed).decode


def _seal(event: Raw) -> Raw:
    return Raw(b'{"digest":"%s","type":"sealed"}' % sha256(event).hexdigest().encode())


class Record:
    """One entry, encoded once. It leaves the server only by `shown_to` or `read_by`."""

    __slots__ = ("_audiences", "_entry", "_frame", "_sealed", "_shown", "data", "hash", "seq")

    def __init__(self, frame: _Frame, events: Sequence[Event | _Cover], data: bytes) -> None:
        self._frame, self.seq, self.hash = frame, frame.seq, frame.hash
        self.data = data
        """The whole entry, as it is stored and as a referee reads it."""
        self._audiences = {
            place: each.audience for place, each in enumerate(events) if each.audience is not None
        }
        self._entry: Entry | None = None
        self._sealed: list[Raw] = []
        self._shown: dict[tuple[int, ...], bytes] = {}

    @classmethod
    def write(
        cls, previous: str, seq: int, id: str, at: str, actor: str, events: Sequence[Event]
    ) -> Self:
        encoded = list(map(Raw, map(canonical, events)))
        frame = _Frame(actor=actor, at=at, events=encoded, id=id, seq=seq)
        record = cls(frame, events, b"")
        record.hash = frame.hash = record.hash_after(previous)
        record.data = _encode(frame)
        return record

    @classmethod
    def read(cls, data: bytes) -> Self:
        """From the canonical bytes of an entry, whole or as some reader was shown it."""
        frame = _decode_frame(data)
        return cls(frame, list(map(_decode_cover, frame.events)), data)

    @property
    def sent_by(self) -> tuple[str, str]:
        """The actor and the command's id."""
        return self._frame.actor, self._frame.id

    @property
    def confidants(self) -> set[str]:
        """The members who may read more of it than a spectator may."""
        return {id for each in self._audiences.values() if type(each) is tuple for id in each}

    @property
    def at(self) -> str:
        return self._frame.at

    def digest_of(self, place: int) -> str | None:
        """Of a sealable event, whether or not this copy has it sealed."""
        sealed = self._all_sealed()[place : place + 1] if place >= 0 else []
        return _decode_cover(sealed[0]).digest if sealed else None

    def hash_after(self, previous: str) -> str:
        return sha256(previous.encode() + self._with(self._all_sealed(), "")).hexdigest()

    def decoded(self) -> Entry:
        """The whole entry, as a referee reads it."""
        if self._entry is None:
            self._entry = decode_entry(self.data)
        return self._entry

    def shown_to(self, reader: Member, table: Table) -> bytes:
        if not (hidden := self._hidden_from(reader, table)):
            return self.data
        if hidden not in self._shown:
            events, sealed = self._frame.events.copy(), self._all_sealed()
            for place in hidden:
                events[place] = sealed[place]
            self._shown[hidden] = self._with(events, self.hash)
        return self._shown[hidden]

    def read_by(self, reader: Member, table: Table) -> Entry:
        """What `shown_to` gives, decoded."""
        whole = self.decoded()
        if not (hidden := self._hidden_from(reader, table)):
            return whole
        events, sealed = list(whole.events), self._all_sealed()
        for place in hidden:
            events[place] = _decode_seal(sealed[place])
        return replace(whole, events=tuple(events))

    def _hidden_from(self, reader: Member, table: Table) -> tuple[int, ...]:
        if reader.role == "referee":
            return ()
        me, audiences = reader.id, self._audiences.items()
        hidden = tuple([at for at, who in audiences if who != "all" and me not in who])
        if hidden and table.opened:
            hidden = self._still_closed(hidden, table.opened)
        if table.retracted and (taken_back := self._retracted(table.retracted)):
            hidden = tuple(sorted({*hidden, *taken_back}))
        return hidden

    def _still_closed(
        self, hidden: tuple[int, ...], opened: tuple[Opening, ...]
    ) -> tuple[int, ...]:
        """A whisper's or a note's whole entry stays shut, since its command and seed would tell."""
        covering = [each for each in opened if each.first <= self.seq <= each.last]
        if not covering:
            return hidden
        covers = [_decode_cover(self._frame.events[place]) for place in hidden]
        scenes = {each.scene for each in covering if each.scene}
        rest = tuple(
            at for at, cover in zip(hidden, covers, strict=True) if not cover.is_in(scenes)
        )
        covering = [each for each in covering if not each.scene]
        # Every grant has an `item.noted`, so that one which stays shut tells nothing.
        has_note = any(cover.type in _NOTES for cover in covers)
        has_note = has_note or b'"secret":"' in self.data
        has_whisper = any(cover.audience and cover.type != "action" for cover in covers)
        if not covering or (has_note and not any(each.notes for each in covering)):
            return rest
        return rest if has_whisper and not any(each.whispers for each in covering) else ()

    def _retracted(self, posts: frozenset[int]) -> list[int]:
        """The places of a retracted post's words: in it, in its edits, and in their commands."""
        if b'"post.' not in self.data:
            return []
        covers = [_decode_cover(event) for event in self._frame.events]
        if not (
            self.seq in posts or any(c.type == "post.edited" and c.post in posts for c in covers)
        ):
            return []
        return [
            place
            for place, cover in enumerate(covers)
            if cover.audience is not None
            and cover.type in ("action", "post.written", "post.edited")
        ]

    def _all_sealed(self) -> list[Raw]:
        if not self._sealed:
            events = self._frame.events.copy()
            for place in self._audiences:
                events[place] = _seal(events[place])
            self._sealed = events  # Only now, since another reader may come between two lines.
        return self._sealed

    def _with(self, events: list[Raw], hash: str) -> bytes:
        return _encode(replace(self._frame, events=events, hash=hash))
