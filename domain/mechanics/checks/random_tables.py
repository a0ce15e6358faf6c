"""A campaign's own random tables."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from domain.dice.notation import one_roll
from domain.engine.command import Offer, RefereeCommand, named
from domain.engine.context import Context
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.model.event import REFEREES
from domain.model.library import Definition, Library
from domain.model.step import Step, Steps
from domain.model.story import TableConsulted
from domain.text.fields import inside
from domain.text.numbers import PLAIN_SIGNS, number_in
from domain.text.refusal import Refused, require
from domain.text.words import Amount, Line, Name, by_name, counted, find

INLINE_DICE = re.compile(r"\[\[([^\[\]]*)\]\]")
_DASH = re.compile(r"(?<=\d) *- *")


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    roll: Annotated[Amount | Name, Meta(description="A total, or a range such as 2-5")]
    text: Line

    def span(self) -> range:
        if isinstance(self.roll, int):
            return range(self.roll, self.roll + 1)
        ends = _DASH.split(self.roll.translate(PLAIN_SIGNS).strip(), maxsplit=1)
        # Percentile tables end on 00.
        low, high = (100 if end == "00" else number_in(end) for end in (ends[0], ends[-1]))
        if low is None or high is None or max(-low, high) > 10**9:
            raise Refused("malformed", f"“{self.roll}” is not a total or a range such as 2-5.")
        require(low <= high, f"the range “{self.roll}” runs backwards.", "malformed")
        return range(low, high + 1)


class RandomTable(Definition, frozen=True, tag="table"):
    """Plain rows count up from the least that the dice can show."""

    name: Name
    rows: Annotated[tuple[Line | Row, ...], Meta(min_length=1, max_length=1000)]
    dice: Name | None = None

    def rolled_with(self) -> str:
        return self.dice or f"1d{max(row.span().stop - 1 for row in self._counted_from(1))}"

    def numbered(self) -> list[Row]:
        return self._counted_from(one_roll(self.rolled_with()).roll(lambda sides: 1).total)

    def _counted_from(self, total: int) -> list[Row]:
        rows = []
        for row in self.rows:
            rows.append(row if isinstance(row, Row) else Row(total, row))
            total = rows[-1].span().stop
        return rows

    def vet(self, rules: Rules, library: Library) -> None:
        with inside("rows"):
            dice = self.rolled_with()
        with inside("dice"):
            expression = one_roll(dice)
            plain = re.fullmatch(r"\d{1,2}d\d{1,4}( [+-] \d+)?", expression.reading)
            require(plain, "use plain dice, such as 1d20 or 2d6+1.", "bad_dice")
        least = expression.roll(lambda sides: 1).total
        most = expression.roll(lambda sides: sides).total
        with inside("rows"):
            expected = least
            for span in sorted((row.span() for row in self.numbered()), key=lambda s: s.start):
                require(span.start <= expected, f"none covers a roll of {expected}.", "malformed")
                require(span.start >= least, f"{dice} cannot roll {span.start}.", "malformed")
                require(span.start == expected, f"two cover {span.start}.", "malformed")
                expected = span.stop
            require(expected > most, f"none covers a roll of {expected}.", "malformed")
            require(expected == most + 1, f"{dice} cannot roll {expected - 1}.", "malformed")
        for place, row in enumerate(self.numbered()):
            inline = INLINE_DICE.findall(row.text)
            with inside("rows", place):
                require(len(inline) <= 10, "it has over 10 rolls.", "over_limit")
                for dice in inline:
                    one_roll(dice)

    def explain(self) -> str:
        return f"{self.rolled_with()}, {counted(len(self.rows), 'row')}"


def _distance(total: int, span: range) -> int:
    return max(span.start - total, total - span.stop + 1, 0)


class Consult(Step, frozen=True, tag="consult"):
    table: RandomTable
    hidden: bool

    def run(self, tx: Tx) -> Steps:
        table, audience = self.table, REFEREES if self.hidden else None
        total = tx.roll(None, "a table", table.rolled_with(), audience, table.name)
        # A correction may take the total past either end.
        text = min(table.numbered(), key=lambda row: _distance(total, row.span())).text
        text = INLINE_DICE.sub(lambda m: str(tx.roll(None, "a table", m[1], audience)), text)
        tx.emit(TableConsulted(table.name, text, audience=audience))
        return ()


class RollTable(RefereeCommand, frozen=True, tag="table.roll"):
    """Roll on one of the campaign's random tables."""

    verb: ClassVar = "table"
    argument: ClassVar = "table"

    table: Name
    hidden: bool = False

    def plan(self, context: Context) -> Steps:
        table = find(self.table, context.game.library.all(RandomTable), by_name, "table")
        return (Consult(table, self.hidden),)

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        tables = named(map(by_name, context.game.library.all(RandomTable)))
        return (Offer(choices={"table": tables}),)
