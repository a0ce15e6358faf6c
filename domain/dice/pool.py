"""Dice of one size, thrown together, and what is done with their faces."""

from itertools import groupby

from msgspec import Struct

from domain.dice.limits import MAX_CHAIN
from domain.dice.throw import Draw, Throw


class Record:
    """What one roll has drawn so far."""

    __slots__ = ("capped", "draw", "throws")

    def __init__(self, draw: Draw) -> None:
        self.draw = draw
        self.throws: list[Throw] = []
        self.capped = False


class Reroll(Struct, frozen=True):
    faces: range
    once: bool

    @property
    def chain(self) -> int:
        return 1 if self.once else MAX_CHAIN


class Explosion(Struct, frozen=True):
    threshold: int
    once: bool
    penalty: int
    """Taken off each extra die, when the dice penetrate."""

    @property
    def chain(self) -> int:
        return 1 if self.once else MAX_CHAIN


class Pool(Struct, frozen=True):
    reading: str
    low: int
    high: int
    count: int
    sides: int
    keep: int
    keep_highest: bool = True
    extra: Reroll | Explosion | None = None
    minimum: int = 0
    success_from: int | None = None
    fudge: bool = False

    @property
    def most_faces(self) -> int:
        return self.count * (1 + self.extra.chain) if self.extra else self.count

    def score(self, value: int) -> int:
        """What a kept die adds to the total. A higher value never scores less."""
        if self.fudge:
            return value - 2
        value = max(value, self.minimum)
        return value if self.success_from is None else int(value >= self.success_from)

    def roll(self, record: Record) -> int:
        draw, sides = record.draw, self.sides
        values = [draw(sides) for _ in range(self.count)]
        if self.extra:
            return self._roll_on(record, self.extra, values)
        record.throws.append(Throw(sides, tuple(values), unkept := self._unkept(values)))
        return self._total(values, unkept)

    def _unkept(self, values: list[int]) -> tuple[int, ...]:
        """Among equal dice, the earlier are kept."""
        if self.keep == self.count:
            return ()
        best_first = sorted(range(self.count), key=values.__getitem__, reverse=self.keep_highest)
        return tuple(sorted(best_first[self.keep :]))

    def _total(self, values: list[int], unkept: tuple[int, ...]) -> int:
        if self.fudge or self.minimum or self.success_from is not None:
            values = [self.score(value) for value in values]
        total = sum(values)
        for die in unkept:
            total -= values[die]
        return total

    def _roll_on(self, record: Record, extra: Reroll | Explosion, values: list[int]) -> int:
        drawn = [_Face(die, self.sides, value) for die, value in enumerate(values)]
        if isinstance(extra, Reroll):
            self._reroll(record, extra, values, drawn)
        else:
            self._explode(record, extra, values, drawn)
        unkept = self._unkept(values)
        lost = set(unkept)
        for sides, group in groupby(drawn, key=lambda face: face.sides):
            faces = list(group)
            dropped = (i for i, face in enumerate(faces) if face.rerolled or face.die in lost)
            record.throws.append(Throw(sides, tuple(face.shows for face in faces), tuple(dropped)))
        return self._total(values, unkept)

    def _reroll(
        self, record: Record, rule: Reroll, values: list[int], drawn: "list[_Face]"
    ) -> None:
        wave = drawn[:]
        for link in range(1, rule.chain + 1):
            # The last throw of a chain is among the allowed faces alone. That ends the chain
            # and leaves the odds exactly those of rerolling for ever.
            last = link == MAX_CHAIN
            sides = self.sides - len(rule.faces) if last else self.sides
            again = [face for face in wave if face.shows in rule.faces]
            wave = [_Face(face.die, sides, record.draw(sides)) for face in again]
            for old, new in zip(again, wave, strict=True):
                old.rerolled = True
                skipped = len(rule.faces) if last and new.shows >= rule.faces.start else 0
                values[new.die] = new.shows + skipped
            drawn += wave

    def _explode(
        self, record: Record, rule: Explosion, values: list[int], drawn: "list[_Face]"
    ) -> None:
        wave = drawn[:]
        for _ in range(rule.chain):
            again = [face.die for face in wave if face.shows >= rule.threshold]
            wave = [_Face(die, self.sides, record.draw(self.sides)) for die in again]
            for face in wave:
                values[face.die] += face.shows - rule.penalty
            drawn += wave
        if not rule.once and any(face.shows >= rule.threshold for face in wave):
            record.capped = True


class _Face(Struct):
    die: int
    sides: int
    shows: int
    rerolled: bool = False
