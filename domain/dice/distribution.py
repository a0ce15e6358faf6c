"""The exact odds of an expression, counted in whole numbers of equally likely ways."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import comb, log2, prod

from msgspec import Struct

from domain.dice.expression import OPERATIONS, Expression, Number, Operation, Term
from domain.dice.pool import Explosion, Pool, Reroll
from domain.text.refusal import require

MAX_WORK = 10_000_000
"""In steps that each cost about as much as adding two small numbers into a dict."""

Ways = dict[int, int]


class Distribution(Struct, frozen=True):
    totals: dict[int, Fraction]
    """The chance of each total that can be rolled, lowest first. They add up to exactly 1."""
    mean: Fraction
    success: Fraction | None
    """The chance of meeting the comparison, if there is one."""
    capped: Fraction
    """The chance that an explosion is cut short. Such rolls are in `totals`, as they would fall."""


def distribution(expression: Expression) -> Distribution:
    cost = _cost(expression.term)
    require(
        cost.work + cost.totals * (15 + cost.bits / 20 + (cost.bits / 250) ** 2) <= MAX_WORK,
        f"The exact odds of {expression.reading} would take too long: use fewer or smaller dice.",
        "over_limit",
    )
    ways = _ways(expression.term)
    whole, test = sum(ways.values()), expression.comparison
    return Distribution(
        totals={total: Fraction(ways[total], whole) for total in sorted(ways)},
        mean=Fraction(sum(total * n for total, n in ways.items()), whole),
        success=Fraction(sum(n for total, n in ways.items() if test.met_by(total)), whole)
        if test
        else None,
        capped=Fraction(1) - prod(_uncapped(expression.term)),
    )


def _uncapped(term: Term) -> Iterator[Fraction]:
    match term:
        case Operation():
            yield from _uncapped(term.left)
            yield from _uncapped(term.right)
        case Pool(extra=Explosion(once=False) as rule):
            explodes = Fraction(term.sides - rule.threshold + 1, term.sides)
            yield (1 - explodes ** (rule.chain + 1)) ** term.count
        case _:
            return


def _ways(term: Term) -> Ways:
    match term:
        case Number() | Pool(count=0):
            return {term.low: 1}
        case Operation():
            apply, right = OPERATIONS[term.operator], _ways(term.right).items()
            ways: Ways = defaultdict(int)
            for a, m in _ways(term.left).items():
                for b, n in right:
                    ways[apply(a, b)] += m * n
            return ways
        case Pool():
            die: Ways = defaultdict(int)
            for value, n in _values(term).items():
                if n:
                    die[term.score(value)] += n
            return _sum_of(die, term.count) if term.keep == term.count else _kept(die, term)


def _values(pool: Pool) -> Ways:
    """One die, with its rerolls or explosions."""
    faces = range(1, pool.sides + 1)
    match pool.extra:
        case None:
            return dict.fromkeys(faces, 1)
        case Reroll(faces=again, once=False):
            return {face: 1 for face in faces if face not in again}
        case Reroll(faces=again):
            return {face: len(again) + (face not in again) * pool.sides for face in faces}
        case _:
            assert isinstance(pool.extra, Explosion)
            return _exploded(pool.sides, pool.extra)


def _exploded(sides: int, rule: Explosion) -> Ways:
    """Built from the end of the chain, where no face explodes, back to the first die."""
    rest = dict.fromkeys(range(1, sides + 1), 1)
    for link in range(1, rule.chain + 1):
        ways: Ways = defaultdict(int, dict.fromkeys(range(1, rule.threshold), sides**link))
        for face in range(rule.threshold, sides + 1):
            for value, n in rest.items():
                ways[face + value - rule.penalty] += n
        rest = ways
    return rest


def _sum_of(die: Ways, count: int) -> Ways:
    """Convolves a die with itself by J. C. P. Miller's recurrence for a polynomial's power."""
    if count == 1:
        return die
    low = min(die)
    steps = sorted((value - low, n) for value, n in die.items() if value != low)
    ways = [die[low] ** count]
    for at in range(1, (max(die) - low) * count + 1):
        weighted = sum(
            ((count + 1) * step - at) * n * ways[at - step] for step, n in steps if step <= at
        )
        ways.append(weighted // (at * die[low]))
    return {low * count + at: n for at, n in enumerate(ways) if n}


def _kept(die: Ways, pool: Pool) -> Ways:
    """Deals out values best first. `partial[k]` has the sums of the first k dice dealt."""
    done: Ways = defaultdict(int)
    partial: list[Ways] = [defaultdict(int) for _ in range(pool.keep)]
    partial[0][0] = 1
    worse = sum(die.values())
    for value in sorted(die, reverse=pool.keep_highest):
        weight = die[value]
        worse -= weight
        for dealt in reversed(range(pool.keep)):
            if not (sums := partial[dealt]):
                continue
            left, needed = pool.count - dealt, pool.keep - dealt
            enough = (weight + worse) ** left
            for showing in range(needed):
                choices = comb(left, showing) * weight**showing
                enough -= choices * worse ** (left - showing)
                if showing:
                    _add(partial[dealt + showing], sums, showing * value, choices)
            _add(done, sums, needed * value, enough)
    return done


def _add(into: Ways, sums: Ways, shift: int, factor: int) -> None:
    for total, n in sums.items():
        into[total + shift] += n * factor


class _Cost(Struct):
    totals: int
    bits: float
    """The size of the largest count of ways."""
    work: float


def _multiplying(bits: float, other_bits: float) -> float:
    return 1 + (bits + other_bits) / 1_000 + bits * other_bits / 100_000


def _cost(term: Term) -> _Cost:
    span = term.high - term.low + 1
    match term:
        case Number() | Pool(count=0):
            return _Cost(1, 0, 0)
        case Operation():
            left, right = _cost(term.left), _cost(term.right)
            pairs = left.totals * right.totals
            work = left.work + right.work + 1.5 * pairs * _multiplying(left.bits, right.bits)
            return _Cost(min(pairs, span), left.bits + right.bits, work)
        case Pool():
            return _pool_cost(term, span)


def _pool_cost(pool: Pool, span: int) -> _Cost:
    values, die_bits, work = pool.sides, log2(pool.sides), 0.0
    if isinstance(rule := pool.extra, Explosion):
        values *= rule.chain + 1
        die_bits *= rule.chain + 1
        work = rule.chain * (pool.sides - rule.threshold + 1) * values / 2
    elif rule and rule.once:
        die_bits *= 2
    work += 4 * values
    scores, bits, keep = min(values, span // pool.keep + 1), die_bits * pool.count, pool.keep
    if keep < pool.count:
        deals = scores * keep * (keep + 1) / 2
        kept_bits = keep * (die_bits + log2(pool.count)) / 3
        work += deals * (8 + 3 * _multiplying(bits, bits / 2))
        work += deals * span / 6 * _multiplying(kept_bits, kept_bits)
        work += scores * keep * span / 4 * _multiplying(kept_bits, bits)
    elif pool.count > 1:
        work += 1.5 * span * scores * _multiplying(bits, die_bits + 30)
    return _Cost(span, bits, work)
