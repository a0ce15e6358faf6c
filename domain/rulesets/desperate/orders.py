"""The questions that these rules ask, and sensible standing answers to them."""

from domain.engine.parts import Asked, OrderRules

_CHECKS = {
    "attack": "a miss",
    "check": "a failed check",
    "casting": "a failed casting",
    "escape": "a failed escape",
    "purchase": "a failed purchase",
}
_AMOUNTS = ("damage", "healing")

_REROLLS = tuple(f"{kind}: reroll if ap >= 2" for kind in _CHECKS)
_ACCEPTING = tuple(f"{kind}: keep" for kind in _CHECKS)
_KEEPING = tuple(f"{kind}: keep" for kind in _AMOUNTS)
_ONE_ACTION = "second action: done"


def _about_check(failure: str) -> Asked:
    deeds = {"keep": f"Accept {failure}", "reroll": f"Reroll {failure}"}
    return Asked(
        tuple(deeds), ("face", "target"), topic=failure, deeds=deeds, fact_names={"face": "the die"}
    )


def _about_amount(kind: str) -> Asked:
    deeds = {
        "keep": f"Keep {kind} as rolled",
        "reroll": f"Reroll {kind}",
        "reroll_extra": f"Reroll the extra {kind} die",
        "add_die": f"Add a {kind} die",
    }
    names = {"face": "the lowest die"}
    return Asked(tuple(deeds), ("face", "total"), deeds=deeds, fact_names=names)


ORDERS = OrderRules(
    questions={
        **{kind: _about_check(failure) for kind, failure in _CHECKS.items()},
        **{kind: _about_amount(kind) for kind in _AMOUNTS},
        "second action": Asked(
            ("done", "again"),
            topic="a second action",
            deeds={"done": "Take no second action", "again": "Buy a second action"},
        ),
    },
    gists=("reroll a failure with 2+ Action Points",),
    usual=(*_REROLLS, *_ACCEPTING, *_KEEPING, _ONE_ACTION),
    switches={
        "Reroll damage of 1 or 2": ("damage: reroll if face <= 2",),
        "Reroll a failure if I have 2 or more Action Points": _REROLLS,
        "Don't ask me whether to reroll a failure": _ACCEPTING,
        "Don't ask me whether to better damage or healing": _KEEPING,
        "Don't ask me whether to buy a second action": (_ONE_ACTION,),
    },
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
