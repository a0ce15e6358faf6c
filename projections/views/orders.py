"""A creature's standing orders, as people read them on a sheet and in the story."""

from functools import lru_cache
from typing import NamedTuple

from domain.engine.order_sentences import sentence
from domain.engine.orders import read_orders
from domain.engine.parts import CALLED_CHECK
from domain.engine.rules import Rules
from domain.model.plans import ASK, Order, Standing

_WHEN_CALLED = Order(CALLED_CHECK, "roll")


class Switch(NamedTuple):
    label: str
    orders: tuple[Order, ...]


@lru_cache(maxsize=256)
def switches(rules: Rules) -> tuple[Switch, ...]:
    """In the order that they are to be followed in, which keeps the usual ones last and whole."""
    usual = read_orders(rules, rules.orders.usual)
    found = [Switch(k, read_orders(rules, held)) for k, held in rules.orders.switches.items()]
    covered = {order for each in found for order in each.orders}
    alone = (each for each in dict.fromkeys((_WHEN_CALLED, *usual)) if each not in covered)
    found += (Switch(sentence(rules, each), (each,)) for each in alone)
    places = {order: place for place, order in enumerate(usual)}
    return tuple(sorted(found, key=lambda each: places.get(each.orders[0], -1)))


def switch_at(rules: Rules, orders: tuple[Order, ...], place: int) -> Switch | None:
    """The one that stands for the orders from this place on."""
    fits = (s for s in switches(rules) if orders[place : place + len(s.orders)] == s.orders)
    return next(fits, None)


@lru_cache(maxsize=1024)
def orders_text(rules: Rules, orders: tuple[Order, ...], *, brief: bool = False) -> tuple[str, ...]:
    """A sentence for each order, and one for all the usual. `brief` does not say what they are."""
    orders = in_force(rules, orders)
    usual = read_orders(rules, rules.orders.usual)
    lines, place = [], 0
    while place < len(orders):
        order = orders[place]
        if usual and orders[place : place + len(usual)] == usual:
            gist = "" if brief else "; ".join(rules.orders.gists)
            lines.append(
                f"{'Then the' if place else 'The'} usual{f': {gist}' if gist else ' orders'}."
            )
            place += len(usual)
            continue
        if (switch := switch_at(rules, orders, place)) and switch.orders[1:]:
            lines.append(f"{switch.label}.")
            place += len(switch.orders)
            continue
        said = sentence(rules, order)
        if not order.provisos and any(each.kind == order.kind for each in orders[:place]):
            said = f"Otherwise {said[0].lower()}{said[1:]}"
        lines.append(f"{said}.")
        place += 1
    return tuple(lines)


def in_force(rules: Rules, orders: tuple[Order, ...]) -> tuple[Order, ...]:
    return tuple(each for each in orders if _can_apply(rules, each))


def _can_apply(rules: Rules, order: Order) -> bool:
    """An order outlives the house rule that asked its question."""
    asked = rules.orders.all_questions.get(order.kind)
    return asked is not None and (asked.names_things or order.option in (*asked.options, ASK))


def default_text(standing: Standing) -> str:
    when = "at once, without waiting" if standing.at_once else "when away or late"
    return f"{standing.default.capitalize()} {when}."
