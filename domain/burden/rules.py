"""Putting burden slots into a game."""

from dataclasses import replace

from domain.aggregates.creature import Creature
from domain.burden.commands import AssignBurden, SetStatus
from domain.burden.encumbrances import COUNTED, Burden, encumbrances, mend
from domain.burden.loads import other_load
from domain.burden.settling import BEST, DISPLACE, LEAST, REGAIN, after_load_change, wound
from domain.engine.rules import Asked, Carrying, Gauge, Rules

_WORDINGS = {
    "Drop what I need least": f"{DISPLACE}: {LEAST}",
    "Ask me what to drop": f"{DISPLACE}: ask",
    "Ask me what to drop once I have 5 injuries": f"{DISPLACE}: ask if injuries >= 5",
    "Drop coins first": f"{DISPLACE}: coins",
    "Ask me what comes back": f"{REGAIN}: ask",
}


def burdened(rules: Rules, burden: Burden) -> Rules:
    """The same game, with slots in place of hit points for all whom `burden` gives a capacity."""

    def health(me: Creature) -> Gauge | None:
        capacity = burden.capacity(me)
        if capacity is None:
            return rules.health(me)
        return Gauge("Unencumbered slots", capacity - encumbrances(me), capacity)

    carrying = replace(
        rules.carrying or Carrying(burden.capacity),
        capacity=burden.capacity,
        other_load=lambda me: other_load(changed, me),
    )
    changed: Rules = replace(
        rules,
        burden=burden,
        carrying=carrying,
        health=health,
        wound=wound,
        mend=mend,
        after_load_change=after_load_change,
        commands=(*rules.commands, AssignBurden, SetStatus),
        labels={**{kind: kind for kind in COUNTED}, **rules.labels},
        questions={
            **rules.questions,
            DISPLACE: Asked((LEAST,), names_things=True),
            REGAIN: Asked((BEST,), names_things=True),
        },
        usual_orders=(*rules.usual_orders, f"{DISPLACE}: {LEAST}", f"{REGAIN}: {BEST}"),
        order_wordings={**rules.order_wordings, **_WORDINGS},
    )
    return changed
