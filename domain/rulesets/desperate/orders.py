"""The questions that these rules ask, and sensible standing answers to them."""

from domain.engine.parts import Asked, OrderRules

_CHECKS = ("attack", "check", "casting", "escape", "purchase")
_AMOUNTS = ("damage", "healing")

ORDERS = OrderRules(
    questions={
        **dict.fromkeys(_CHECKS, Asked(("keep", "reroll"), ("face", "target"))),
        **dict.fromkeys(
            _AMOUNTS, Asked(("keep", "reroll", "reroll_extra", "add_die"), ("face", "total"))
        ),
        "second action": Asked(("done", "again")),
    },
    usual=(
        *(f"{kind}: reroll if ap >= 2" for kind in _CHECKS),
        *(f"{kind}: keep" for kind in (*_CHECKS, *_AMOUNTS)),
        "second action: done",
    ),
    wordings={
        "Reroll a miss while I have 2 points or more": "attack: reroll if ap >= 2",
        "Always reroll a miss": "attack: reroll",
        "Never reroll a miss": "attack: keep",
        "Ask me about a miss": "attack: ask",
        "Reroll damage of 1 or 2": "damage: reroll if face <= 2",
        "Add a damage die while I have 2 points or more": "damage: add die if ap >= 2",
        "Ask me about damage": "damage: ask",
        "Always reroll a failed check": "check: reroll",
        "Never reroll a failed check": "check: keep",
        "Ask me about a second action": "second action: ask",
        "Roll any check that the referee calls for": "called check: roll",
    },
)
