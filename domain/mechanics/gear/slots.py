"""How much a creature carries, in slots."""

from collections import Counter
from collections.abc import Iterable

from domain.engine.rules import Rules
from domain.model.creature import Creature, Item
from domain.model.state import Game
from domain.text.refusal import require
from domain.text.words import counted


def usual_slots(me: Creature) -> int | None:
    """For a house rule that counts slots in a game that does not."""
    return None if me.kind == "monster" else 12


def slots_of(rules: Rules, items: Iterable[Item], coins: int = 0) -> int:
    carrying, whole, small = rules.gear.carrying, 0, Counter[tuple[int, str]]()
    assert carrying
    for item in filter(rules.health.burden.is_load, items) if rules.health.burden else items:
        if item.per_slot > 1:
            small[item.per_slot, "" if carrying.mixes else item.name] += item.count * item.slots
        else:
            whole += item.count * item.slots
    bundles = sum(-(-count // per_slot) for (per_slot, _), count in small.items())
    return (
        whole
        + bundles
        + (max(0, coins) // carrying.coins_per_slot if carrying.coins_per_slot else 0)
    )


def coins_of(rules: Rules, game: Game, who: str) -> int:
    return game.wealth.purses.get(who, {}).get(rules.gear.coin or "", 0)


def slots_used(
    rules: Rules, game: Game, me: Creature, more: Iterable[Item] = (), coins: int = 0
) -> int:
    assert rules.gear.carrying
    load = slots_of(rules, (*me.items, *more), coins_of(rules, game, me.id) + coins)
    return load + rules.gear.carrying.other_load(me)


def _lack_of_room(
    rules: Rules, game: Game, me: Creature, more: Iterable[Item], coins: int
) -> str | None:
    """Someone who is over their capacity already can still take what takes no room."""
    if rules.gear.carrying is None or (capacity := rules.gear.carrying.capacity(me)) is None:
        return None
    now, then = slots_used(rules, game, me), slots_used(rules, game, me, more, coins)
    free = counted(max(0, capacity - now), "free slot")
    why = f"{me.name} has {free}, and that takes {then - now}."
    return None if then <= max(capacity, now) else why


def has_room(rules: Rules, game: Game, me: Creature, more: Iterable[Item], coins: int) -> bool:
    return _lack_of_room(rules, game, me, more, coins) is None


def require_room(
    rules: Rules, game: Game, me: Creature, more: Iterable[Item] = (), coins: int = 0
) -> None:
    why = _lack_of_room(rules, game, me, more, coins)
    require(why is None, str(why))
