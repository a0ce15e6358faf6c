"""How far a referee may move a tracked number."""

from domain.engine.parts import Bounds
from domain.engine.rules import Rules
from domain.model.creature import Creature
from domain.text.refusal import require

_FREE = Bounds(None)


def bounds_of(rules: Rules, me: Creature, name: str) -> Bounds:
    """`Magic (dreams)` has those of `Magic`."""
    if own := rules.sheet.bounds.get(name) or rules.sheet.bounds.get(name.partition(" (")[0]):
        return own
    if name == "hp" and rules.has("attacks"):
        # Hit points above the maximum are how a referee gives temporary ones.
        sinks = any(trait.sinks_below_zero() for trait in me.all_traits)
        return _FREE if rules.health.falls_at or sinks else Bounds()
    return Bounds() if name in rules.sheet.purse or name.startswith("max_") else _FREE


def require_within_bounds(rules: Rules, me: Creature, name: str, was: int, value: int) -> None:
    """A number that is out of bounds already may still be moved towards them."""
    least, most = bounds_of(rules, me, name)
    cannot, advice = f"{me.name}'s {rules.label(name)} cannot go", ""
    if isinstance(most, str):
        advice = f" Set {rules.label(most)} first."
        most = me.numbers.get(most)
    is_low = least is not None and value < min(least, was)
    require(not is_low, f"{cannot} below {least}, and that makes {value}.", "over_limit")
    is_high = most is not None and value > max(most, was)
    require(not is_high, f"{cannot} above {most}, and that makes {value}.{advice}", "over_limit")
