"""An exact distribution, drawn."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, groupby
from math import ceil, sqrt

from rich.bar import Bar
from rich.console import RenderableType

from domain.dice.distribution import Distribution
from domain.dice.expression import Expression
from hardtack import Json
from hardtack_cli.local.terminal import plain
from hardtack_cli.render.tables import table

_ROWS = 40
_TAIL = 0.0005


def percent(share: Fraction | float, places: int = 2) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    least = 10 ** -(places + 2)
    if 0 < share < least:
        return f"<{least:.{places}%}"
    if 1 - least < share < 1:
        return f">{1 - least:.{places}%}"
    return f"{float(share):.{places}%}"


def as_json(expression: Expression, odds: Distribution) -> Json:
    return {
        "expression": expression.reading,
        "mean": float(odds.mean),
        "success": None if odds.success is None else _chance(odds.success),
        "capped": float(odds.capped),
        "totals": [{"total": total, **_chance(share)} for total, share in odds.totals.items()],
    }


def _chance(share: Fraction) -> Json:
    return {"chance": float(share), "exactly": str(share)}


def drawn(expression: Expression, odds: Distribution) -> Iterator[RenderableType]:
    mean, test = float(odds.mean), expression.comparison
    spread = sqrt(sum(float(p) * (total - mean) ** 2 for total, p in odds.totals.items()))
    span = f"{min(odds.totals)} to {max(odds.totals)}"
    summary = f" · {span} · mean {mean:.2f} · standard deviation {spread:.2f}"
    yield plain(expression.reading, "bold") + plain(summary)
    yield from (plain(note, "dim") for note in expression.notes)
    rows = [(totals, sum(odds.totals[each] for each in totals)) for totals in _bands(odds)]
    chart = table("total", "chance", "at least", "", right=(0, 1, 2))
    tallest = max(p for _, p in rows)
    at_least = Fraction(1)
    for totals, share in rows:
        label = f"{totals[0]} to {totals[-1]}" if totals[1:] else totals[0]
        colour = "green" if test and all(map(test.met_by, totals)) else "cyan"
        bar = Bar(1, 0, float(share / tallest), width=40, color=colour)
        chart.add_row(plain(label, "bold"), percent(share), plain(percent(at_least), "dim"), bar)
        at_least -= share
    yield chart
    if odds.success is not None:
        exactly = f" ({odds.success})" if 1 < odds.success.denominator < 10**9 else ""
        yield plain(f"Succeeds {percent(odds.success)} of the time{exactly}.", "bold")
    if odds.capped:
        yield plain(f"An explosion is cut short in {percent(odds.capped)} of rolls.", "dim")


def _bands(odds: Distribution) -> list[list[int]]:
    """Too many totals share rows of equal width, and each thin tail gets one row."""
    if len(odds.totals) <= _ROWS:
        return [[total] for total in odds.totals]
    so_far = list(zip(odds.totals, accumulate(map(float, odds.totals.values())), strict=True))
    low, high = (next(total for total, p in so_far if p >= end) for end in (_TAIL, 1 - _TAIL))
    width = ceil((high - low + 1) / _ROWS)
    last = (high - low) // width
    bands = groupby(odds.totals, lambda total: min(max((total - low) // width, -1), last + 1))
    return [list(totals) for _, totals in bands]
