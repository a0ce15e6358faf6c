"""An export, read from a file in flat memory, and the state at any entry of it."""

from codecs import BOM_UTF8
from collections import deque
from collections.abc import Iterator, Mapping
from typing import IO, Any

from msgspec import MsgspecError, json
from msgspec.structs import replace

from domain.engine.context import NO_PAST
from domain.log.entry import decode_entry, replay, rewinds_in
from domain.log.record import Record, canonical
from domain.model.entry import Citation, Entry, Past
from domain.model.state import State
from domain.model.story import Sealed
from domain.model.table import SERVER, Member
from domain.text.fields import fault_in

MAX_LINE_BYTES = 16 * 1024 * 1024
IF_NEWER = "If a newer version wrote it, upgrade Hardtack."
_STRIDE = 100
_FIELDS = {"seq": int, "id": str, "at": str, "actor": str, "hash": str, "events": list}


class Unreadable(Exception):
    """It is not an export, or not a whole one. Its text names the line."""


class TooNew(Unreadable):
    """It is whole, as far as can be told, and this version does not know all that is in it."""


class Line:
    """One entry of a file, made canonical again however the file was saved."""

    __slots__ = ("extra", "number", "record")

    def __init__(self, number: int, text: bytes) -> None:
        self.number = number
        try:
            fields = json.decode(text)
            _require_entry(fields)
            fields.pop("text", None)
            self.extra = sorted(fields.keys() - _FIELDS)
            self.record = Record.read(canonical({name: fields[name] for name in _FIELDS}))
        except (MsgspecError, UnicodeError, RecursionError, TypeError) as error:
            why = f"Line {number} is not a whole entry of an export: {fault_in(error)}."
            raise Unreadable(why) from None

    def entry(self) -> Entry:
        try:
            return decode_entry(self.record.data)
        except (MsgspecError, RecursionError) as error:
            why = f"Line {self.number} has an event that this version cannot read"
            raise TooNew(f"{why}: {fault_in(error)}. {IF_NEWER}") from None


def _require_entry(fields: Any) -> None:
    if not isinstance(fields, dict):
        raise TypeError("it is not a JSON object")
    for name, kind in _FIELDS.items():
        if type(fields.get(name)) is not kind:
            raise TypeError(f"it has no “{name}” of the right kind")


class Archive:
    """Lines go by their place, which is their `seq` in an honest file that starts after `after`."""

    def __init__(self, file: IO[bytes], after: int = 0) -> None:
        self._file, self.after = file, after
        self._marks = [(0, 0)]
        """For every `_STRIDE`th entry: its offset in the file, and how many lines precede it."""
        self.position = 0
        """How many bytes of the file have been reached, for a progress bar."""

    def lines(self, after: int | None = None) -> Iterator[Line]:
        skip = max(0, (after or 0) - self.after)
        mark = min(skip // _STRIDE, len(self._marks) - 1)
        (offset, number), place = self._marks[mark], mark * _STRIDE
        while True:
            self._file.seek(offset)  # Another reader may have moved it since the last line.
            if not (text := self._file.readline(MAX_LINE_BYTES + 1)):
                return
            offset, number = offset + len(text), number + 1
            self.position = max(self.position, offset)
            if len(text) > MAX_LINE_BYTES:
                raise Unreadable(f"Line {number} is over the limit of {MAX_LINE_BYTES >> 20} MiB.")
            if not (text := text.removeprefix(BOM_UTF8).strip()):
                continue
            place += 1
            if place == len(self._marks) * _STRIDE:
                self._marks.append((offset, number))
            if place > skip:
                yield Line(number, text)

    def record(self, seq: int) -> Record | None:
        return next(self.records(seq - 1, seq), None) if seq > self.after else None

    def records(self, after: int, upto: int | None = None) -> Iterator[Record]:
        for seq, line in enumerate(self.lines(after), after + 1):
            if upto is not None and seq > upto:
                return
            yield line.record


class Replayer:
    """It keeps the latest states and a thinning set of older ones, and replays from those."""

    MAX_CHECKPOINTS = 200

    def __init__(self, archive: Archive, known: Mapping[int, State] | None = None) -> None:
        """`known` must hold the state that the archive starts after, if that is not nothing."""
        self.archive, self._known = archive, {0: State(), **(known or {})}
        self._recent: deque[State] = deque(maxlen=64)
        self._checkpoints: dict[int, State] = {}
        self._stride = _STRIDE
        self._has_gaps = False

    def step(self, before: State, entry: Entry) -> State:
        targets = (to for to in rewinds_in([entry]) if 0 < to < entry.seq)
        earlier = {to: self.state_at(to) for to in targets}
        self._has_gaps = self._has_gaps or any(type(each) is Sealed for each in entry.events)
        try:
            after = replay(before, [entry], earlier)
        except LookupError:
            if not self._has_gaps:
                raise
            # An opened secret can be about a monster whose arrival is still sealed.
            public = tuple(each for each in entry.events if each.audience is None)
            after = replay(before, [replace(entry, events=public)], earlier)
        self._recent.append(after)
        if after.seq % self._stride == 0 or after.table.rewinds is not before.table.rewinds:
            self._checkpoints[after.seq] = after
            if len(self._checkpoints) > self.MAX_CHECKPOINTS:
                self._stride *= 2
                self._checkpoints = dict(sorted(self._checkpoints.items())[::2])
        return after

    def state_at(self, seq: int) -> State:
        """Or at the last entry, if the archive ends sooner."""
        kept = (*self._known.values(), *self._checkpoints.values(), *self._recent)
        state = max((each for each in kept if each.seq <= seq), key=lambda each: each.seq)
        steps = deque(self.walk(state.seq, seq, state), maxlen=1) if state.seq < seq else None
        return steps[0][2] if steps else state

    def walk(
        self, after: int, upto: int | None = None, start: State | None = None
    ) -> Iterator[tuple[State, Record, State]]:
        """Each entry, with the state before it and after it."""
        before = start or self.state_at(after)
        for seq, line in enumerate(self.archive.lines(after), after + 1):
            if upto is not None and seq > upto:
                return
            if line.record.seq != seq:
                raise Unreadable(f"Line {line.number} holds entry {line.record.seq}, not {seq}.")
            try:
                state = self.step(before, line.entry())
            except LookupError as error:
                raise Unreadable(f"Line {line.number} names {error}, which is not there.") from None
            yield before, line.record, state
            before = state

    def cited(self, citation: Citation | None, sender: Member, now: State) -> Past:
        """What a command that was sent at `now` was handed of the past."""
        if citation is None:
            return NO_PAST
        stretches = [
            (citation.first, min(citation.last, now.seq)),
            *((n, n) for n in citation.also),
        ]
        records = (each for a, z in stretches for each in self.archive.records(a - 1, z))
        entries = tuple(decode_entry(each.shown_to(sender, now.table)) for each in records)
        wants_state = citation.state is not None and sender.is_referee
        state = self.state_at(citation.state or 0) if wants_state else None
        return Past(entries, state, citation.images)


AS_IT_IS = SERVER
"""The reader who is shown all that a file holds."""
