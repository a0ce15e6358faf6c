"""Steps that 0.1.0 stored under tags that are now retired, as the steps that took their place."""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]


def _check(old: Fields) -> Fields:
    edge = 0 if old.get("final") else old.get("edge") or 0
    roll = old | {"sides": 6, "edge": edge, "reroll": old.get("final", False)}
    return old | {"roll": roll, "narrow": old.get("graze", []), "margin": int("graze" in old)}


def _dice(old: Fields, **more: bool) -> Fields:
    return (
        old
        | more
        | {
            "dice": f"{old['faces'].count(0)}d6",
            "held": old["faces"],
            "modifiers": old.get("bonuses", []),
            "ambush": old.get("doubled", False),
            "doubled": False,
        }
    )


def _banded(old: Fields) -> Fields:
    least = sum(each["value"] for each in old["shifts"])
    return old | {"narrow": old.get("graze", []), "margin": old.get("full", 0) - least}


UPGRADES: dict[str, tuple[str, Callable[[Fields], Fields]]] = {
    # These made up a correction, and never came after a question, so no log waits on one.
    **dict.fromkeys(("announce", "follow", "settle", "undo"), ("fork", lambda _: {"steps": []})),
    "desperate.amount": ("desperate.dice", _dice),
    "desperate.banded_check": ("desperate.trial", _check),
    "desperate.check": ("desperate.trial", _check),
    "desperate.critical_amount": ("desperate.dice", lambda old: _dice(old, critical=True)),
    "desperate.hit_die": ("desperate.dice", lambda old: old | {"held": [0]}),
    "firearms.banded_trial": ("trial", _banded),
    "murdersoup.dodge": ("firearms.dodge", dict),
    "murdersoup.hit_past_shield": ("hit", lambda old: old | {"past": ["shield"]}),
    "pilgrim.react": ("react", dict),
    "wretches.blessed_clash": ("wretches.clash", dict),
    "wretches.blessed_engage": ("wretches.engage", dict),
    "wretches.close": ("wretches.engage", dict),
    "wretches.tussle": ("wretches.clash", dict),
}
