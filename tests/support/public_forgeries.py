"""Forgeries that public events alone give away. Both the server's audit and the page's get them."""

from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate.support import BASICS, FIGHTER
from tests.support.forgery import event, export, rechained

CHECK, TYPED, HARM = 7, 8, 9


def played():
    """A hidden monster comes first, so that a player cannot say what the rules had before them."""
    game = Game(seed=4)
    game.send("monsters.add", monsters=[{"monster": "orc", "hidden": True}])
    game.send("character.create", by="ann", **BASICS | FIGHTER)
    game.send("number.set", who="Mara", number="hp", value=30, reason="a blessing")
    game.send("check.roll", by="ann", task="climb", if_asked=["check: keep"])
    game.send("dice.roll", by="ann", expression="1d20>=11")
    game.send("damage.deal", targets=["Mara"], dice="1d6")
    return game


def _roll(change):
    return lambda entry: event(entry, "dice.rolled").update(change(event(entry, "dice.rolled")))


def _spare(by, value):
    def forge(entry):
        change = event(entry, "number.changed")
        change.update(by=change["by"] + by, value=change["value"] + value)

    return forge


FORGERIES = {
    "a verdict": (CHECK, _roll(lambda roll: {"success": not roll["success"]}), "is given as a"),
    "a target": (CHECK, _roll(lambda roll: {"target": roll["target"] - 1}), "comes to"),
    "no target": (CHECK, _roll(lambda roll: {"target": None}), "no target"),
    "a natural that is none": (
        CHECK,
        _roll(lambda roll: {"success": not roll["success"], "notes": ["natural 6"]}),
        "is given as a",
    ),
    "a typed verdict": (TYPED, _roll(lambda roll: {"success": not roll["success"]}), "verdict"),
    "a typed target": (TYPED, _roll(lambda roll: {"target": 1}), "verdict"),
    "fewer hit points lost": (HARM, _spare(1, 1), "hit points"),
    "hit points from nowhere": (HARM, _spare(0, 50), "moves hp"),
}


def forged(game, name):
    """Gives a player's export, the entry at fault, and words of the finding."""
    entries, (seq, forge, words) = export(game, "bob"), FORGERIES[name]
    forge(entries[seq - 1])
    return rechained(entries), seq, words
