import csv
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from domain.dice.distribution import distribution
from domain.dice.limits import MAX_CHAIN
from domain.dice.notation import parse
from domain.text.refusal import Refused

with Path(__file__).with_name("figures.tsv").open(encoding="utf-8") as file:
    FIGURES = list(csv.DictReader(file, delimiter="\t"))


def every_roll(expression, rarest):
    """Each sequence of draws with its chance, leaving out those rarer than 1 in `rarest`."""
    waiting = [((), 1)]
    while waiting:
        script, one_in = waiting.pop()
        faces = iter(script)
        asked = []

        def draw(sides, faces=faces, asked=asked):
            if (face := next(faces, None)) is None:
                asked.append(sides)
            return face or 1

        outcome = expression.roll(draw)
        if not asked:
            yield outcome, Fraction(1, one_in)
        elif (rarer := one_in * asked[0]) <= rarest:
            waiting += [((*script, face), rarer) for face in range(1, asked[0] + 1)]


def rolled_odds(expression, rarest=10**30):
    odds = Counter()
    for outcome, chance in every_roll(expression, rarest):
        odds[outcome.total] += chance
    return odds


@pytest.mark.parametrize("row", FIGURES, ids=lambda row: row["notation"])
def test_notation_has_its_known_figures(row):
    odds = distribution(parse(row["notation"])[0])
    mean = Fraction(row["mean"])
    if odds.success is not None:
        assert odds.success == mean
    elif row["highest"] == "unbounded":
        assert min(odds.totals) == int(row["lowest"])
        assert 0 < mean - odds.mean < 1e-12
    else:
        assert (min(odds.totals), max(odds.totals)) == (int(row["lowest"]), int(row["highest"]))
        assert odds.mean == mean
    assert sum(odds.totals.values()) == 1


@pytest.mark.parametrize("row", FIGURES, ids=lambda row: row["notation"])
def test_rolls_fall_as_the_distribution_says(row):
    # Six d10 have a million ways to fall; three exercise the same rule.
    expression = parse(row["notation"].replace("6d10", "3d10"))[0]
    rolled, exact = rolled_odds(expression, rarest=50_000), distribution(expression).totals
    assert all(chance <= exact[total] for total, chance in rolled.items())
    endless = row["highest"] == "unbounded" or "rr" in expression.reading
    assert sum(rolled.values()) >= (0.9 if endless else 1)


@pytest.mark.parametrize(
    "text",
    [
        *("1d6!", "1d4!p", "2d2!", "2d2!!kl1", "2d2!!mi2t2", "2d3!o>=2", "1d1!o"),
        *("1d4rr1", "1d4rr2", "1d4rr4", "2d2rr1kh1", "3d3ro>=2dh1", "1d3ro<=3"),
        *("5d3kl2", "5d3dl1", "4d4mi2kh2", "4d4kh3t3", "2dF*1d3"),
        *("ceil((1d6-4)/1d3)", "(1d6-4)/(0-1d2)", "min(1d4, 1d6, 3) - 1d2"),
    ],
)
def test_every_draw_adds_up_to_exactly_the_distribution(text):
    [expression] = parse(text)
    odds = distribution(expression)
    assert rolled_odds(expression) == odds.totals
    capped = (chance for outcome, chance in every_roll(expression, 10**30) if outcome.capped)
    assert sum(capped) == odds.capped


def test_keeping_matches_sorting_every_throw():
    sums = Counter(sum(sorted(faces)[2:]) for faces in product(range(1, 6), repeat=6))
    expected = {total: Fraction(ways, 5**6) for total, ways in sums.items()}
    assert distribution(parse("6d5kh4")[0]).totals == expected


def test_large_pools_are_exact():
    assert distribution(parse("100d6")[0]).mean == 350
    best, worst = (distribution(parse(f"20d20{keep}10")[0]) for keep in ("kh", "kl"))
    assert best.mean + worst.mean == 210
    assert best.totals[10] == Fraction(1, 20**20)


def test_the_cut_tail_of_an_explosion_is_stated():
    assert distribution(parse("1d6!")[0]).capped == Fraction(1, 6 ** (MAX_CHAIN + 1))


@pytest.mark.parametrize("text", ["1000d10000", "500d100kh250", "1d9999*1d9999", "200d100!"])
def test_odds_that_would_take_too_long_are_refused(text):
    with pytest.raises(Refused) as refusal:
        distribution(parse(text)[0])
    assert refusal.value.code == "over_limit"
