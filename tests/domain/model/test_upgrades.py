"""Steps under retired tags, as 0.1.0 stored them. The corpus has only the commonest."""

import pytest
from msgspec import ValidationError, to_builtins

from domain.model.step import AnyStep
from domain.model.stored import revive
from domain.model.upgrades import UPGRADES
from hardtack_rules.testing import Game  # noqa: F401  (it admits the games' steps)

BLOW = {"by": "c1", "target": "c2", "attack": {}}
HIT = [{"type": "hit", "blow": BLOW}]
HARM = {"type": "harm", "who": "c2", "reason": "axe"}
SHIFTS = [{"name": "base", "value": 5}, {"name": "Fighting Man", "value": -1}]
ROLL = {"who": "c1", "purpose": "attack", "sides": 6}
CHECK = {"who": "c1", "purpose": "attack", "shifts": SHIFTS, "success": HIT, "against": "c2"}
D6 = {"roll": ROLL | {"against": "c2"}, "shifts": SHIFTS, "success": HIT}
AMOUNT = {"who": "c1", "effect": HARM}
CLASH = {"first": ROLL, "second": ROLL, "blow": BLOW, "riposte": BLOW}

CASES = {
    **dict.fromkeys(("announce", "follow", "settle", "undo"), ({}, {"steps": []})),
    "desperate.check": (
        CHECK | {"final": True, "edge": -1, "audience": []},
        D6 | {"roll": D6["roll"] | {"reroll": True, "audience": []}},
    ),
    "desperate.banded_check": (CHECK | {"graze": HIT}, D6 | {"narrow": HIT, "margin": 1}),
    "desperate.amount": (
        AMOUNT | {"faces": [4, 0], "bonuses": SHIFTS, "doubled": True, "extra": 1, "rerolled": [0]},
        AMOUNT
        | {
            "dice": "1d6",
            "held": [4, 0],
            "modifiers": SHIFTS,
            "ambush": True,
            "extra": 1,
            "rerolled": [0],
        },
    ),
    "desperate.critical_amount": (
        AMOUNT | {"faces": [0, 0], "may_add": True},
        AMOUNT | {"dice": "2d6", "held": [0, 0], "may_add": True, "critical": True},
    ),
    "desperate.hit_die": (AMOUNT | {"dice": "1d6", "edge": 1},) * 2,
    "firearms.banded_trial": (
        {"roll": ROLL, "shifts": SHIFTS, "full": 6, "graze": HIT},
        {"roll": ROLL, "shifts": SHIFTS, "margin": 2, "narrow": HIT},
    ),
    "murdersoup.dodge": ({"blow": BLOW},) * 2,
    "murdersoup.hit_past_shield": ({"blow": BLOW}, {"blow": BLOW, "past": ["shield"]}),
    "pilgrim.react": ({"roll": ROLL},) * 2,
    "wretches.blessed_clash": (CLASH, CLASH),
    "wretches.tussle": (CLASH, CLASH),
    "wretches.blessed_engage": ({"blow": BLOW},) * 2,
    "wretches.close": ({"blow": BLOW},) * 2,
}


@pytest.mark.parametrize("tag", UPGRADES)
def test_a_retired_step_is_read_as_the_one_that_took_its_place(tag):
    old, new = CASES[tag]
    today = revive(AnyStep, new | {"type": UPGRADES[tag][0]})
    assert revive(AnyStep, old | {"type": tag}) == today
    assert to_builtins(today).keys() == {"type", *new}


@pytest.mark.parametrize("fields", [{}, {"faces": 3}, {"faces": "ab"}, {"faces": None}])
def test_one_that_was_never_stored_so_is_unreadable(fields):
    with pytest.raises(ValidationError):
        revive(AnyStep, {"type": "desperate.amount", **fields})
