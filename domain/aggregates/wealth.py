"""Wealth: what each character, and the party's pot, can spend. A rating or coins, by ruleset."""

from msgspec import Struct
from msgspec.structs import replace

from domain.event import Change, Event

POT = "party"
"""The owner of whatever is held in common."""


class Wealth(Struct, frozen=True):
    purses: dict[str, dict[str, int]] = {}
    out_of_reach: dict[str, tuple[str, ...]] = {}
    """What each character has failed to buy and may not yet try for again."""


class WealthChanged(Change, frozen=True, tag="wealth.changed"):
    pass


class PurchaseFailed(Event, frozen=True, tag="purchase.failed"):
    who: str
    thing: str


class PurchasesAllowed(Event, frozen=True, tag="purchases.allowed"):
    who: str


WealthEvent = WealthChanged | PurchaseFailed | PurchasesAllowed


def apply(wealth: Wealth, event: WealthEvent) -> Wealth:
    who, barred = event.who, wealth.out_of_reach
    match event:
        case WealthChanged():
            purse = {**wealth.purses.get(who, {}), event.name: event.value}
            return replace(wealth, purses={**wealth.purses, who: purse})
        case PurchaseFailed():
            things = (*barred.get(who, ()), event.thing)
            return replace(wealth, out_of_reach={**barred, who: things})
        case PurchasesAllowed():
            return replace(wealth, out_of_reach={k: v for k, v in barred.items() if k != who})


def forget(wealth: Wealth, who: str) -> Wealth:
    return Wealth(
        {k: v for k, v in wealth.purses.items() if k != who},
        {k: v for k, v in wealth.out_of_reach.items() if k != who},
    )
