"""The questions that these rules ask, and sensible standing answers to them."""

from domain.engine.rules import Asked

_CHECKS = ("attack", "check", "casting", "escape", "purchase")
_AMOUNTS = ("damage", "healing")

QUESTIONS = {
    **dict.fromkeys(_CHECKS, Asked(("keep", "reroll"), ("face", "target"))),
    **dict.fromkeys(
        _AMOUNTS, Asked(("keep", "reroll", "reroll_extra", "add_die"), ("face", "total"))
    ),
    "second action": Asked(("done", "again")),
}

USUAL = (
    *(f"{kind}: reroll if ap >= 2" for kind in _CHECKS),
    *(f"{kind}: keep" for kind in (*_CHECKS, *_AMOUNTS)),
    "second action: done",
)

WORDINGS = {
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
}
