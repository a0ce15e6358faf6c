"""A creature's standing orders, as people read them on a sheet and in the story."""

from functools import lru_cache

from domain.engine.order_sentences import sentence
from domain.engine.orders import read_orders
from domain.engine.rules import Rules
from domain.model.plans import ASK, Order, Standing


@lru_cache(maxsize=1024)
def orders_text(rules: Rules, orders: tuple[Order, ...], *, brief: bool = False) -> tuple[str, ...]:
    """A sentence for each order, and one for all the usual. `brief` does not say what they are."""
    orders = tuple(each for each in orders if _can_apply(rules, each))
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
        said = sentence(rules, order)
        if not order.provisos and any(each.kind == order.kind for each in orders[:place]):
            said = f"Otherwise {said[0].lower()}{said[1:]}"
        lines.append(f"{said}.")
        place += 1
    return tuple(lines)


def _can_apply(rules: Rules, order: Order) -> bool:
    """An order outlives the house rule that asked its question."""
    asked = rules.orders.all_questions.get(order.kind)
    return asked is not None and (asked.names_things or order.option in (*asked.options, ASK))


def default_text(standing: Standing) -> str:
    when = "at once, without waiting" if standing.at_once else "when away or late"
    return f"{standing.default.capitalize()} {when}."
