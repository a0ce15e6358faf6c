"""Purses, stores and bodies, and the latest changes to them."""

from msgspec import Struct

from domain.mechanics.gear.taking import bodies
from domain.model.wealth import POT, WealthChanged
from projections.views.lens import Lens, View
from projections.views.sheets import Detail, Stat, item_detail, stats


class Purse(Struct):
    who: str
    name: str
    stats: list[Stat]
    out_of_reach: tuple[str, ...]


class LedgerLine(Struct):
    seq: int
    at: str
    who: str
    name: str
    label: str
    by: int
    value: int
    reason: str


class Body(Struct):
    who: str
    name: str
    items: list[Detail]
    """Its coin is among them."""


class WealthView(View):
    purses: list[Purse]
    stores: dict[str, list[Detail]]
    """What is in the `party` store, and what lies on the `ground`."""
    ledger: list[LedgerLine]
    """The latest changes. Ask again with an earlier `at` for those before."""
    bodies: list[Body]
    """The dead who still have something to be taken."""


def wealth(lens: Lens) -> WealthView:
    context, now = lens.context, lens.context.game.wealth

    def name(who: str) -> str:
        owner = context.game.get(who)
        return owner.name if owner else "The party" if who == POT else "Someone now gone"

    purses = [
        Purse(who, name(who), stats(context, purse, purse), now.out_of_reach.get(who, ()))
        for who, purse in now.purses.items()
    ]
    stores = {k: [item_detail(context, k, i) for i in v] for k, v in now.stores.items() if v}
    ledger = [
        LedgerLine(
            entry.seq,
            entry.at,
            e.who,
            name(e.who),
            context.rules.label(e.name),
            e.by,
            e.value,
            e.reason,
        )
        for entry in lens.entries
        for e in entry.events
        if isinstance(e, WealthChanged) and not context.table.is_undone(entry.seq)
    ]
    dead = [
        Body(who, called, [item_detail(context, who, i, not lens.shown.get(who)) for i in items])
        for who, items, called in bodies(context.rules, context.game)
    ]
    return WealthView(context.seq, purses, stores, ledger, dead)
