"""The sample campaign."""

from typing import Any

from domain.engine.rules import Demo


def _create(name: str, culture: str, code: str, **more: Any) -> dict[str, Any]:
    return {"type": "character.create", "name": name, "culture": culture, "code": code, **more}


def _post(text: str) -> dict[str, Any]:
    return {"type": "post.write", "text": text}


DEMO = Demo(
    "The Salt Road",
    (
        ("Referee", {"type": "session.open", "title": "Tolls"}),
        (
            "Player 1",
            _create(
                "Mara",
                "barbarian",
                "Never strike first at a shared fire",
                occupation="fighting_man",
                weapons=["axe", "spear"],
                armour="boiled hide",
            ),
        ),
        (
            "Player 2",
            _create(
                "Osk",
                "commoner",
                "Pay every debt",
                race="dwarf",
                craft="mason",
                weapons=["maul", "crossbow"],
            ),
        ),
        (
            "Player 3",
            _create(
                "Pim", "aristocrat", "Never rob a host", race="halfling", weapons=["sling", "knife"]
            ),
        ),
        (
            "Player 4",
            _create(
                "Ysolde",
                "aristocrat",
                "Burn no book",
                occupation="magic_user",
                magic=["alteration", "conjuration"],
                weapons=["staff"],
            ),
        ),
        ("Referee", {"type": "adventure.open", "title": "The Toll Tower"}),
        ("Referee", _post("Three days without bread. At dusk a tower leans over the salt road.")),
        ("Player 3", _post("There is smoke, so there is supper. I go up the wall for a look.")),
        ("Player 3", {"type": "check.roll", "task": "climb unheard", "occupation": True}),
        ("Referee", _post("Goblins, quarrelling over a sack. One of them looks up.")),
        (
            "Referee",
            {
                "type": "fight.start",
                "monsters": ["3 goblins"],
                "started_by": "foes",
                "name": "The toll tower",
            },
        ),
        ("Player 2", {"type": "dice.roll", "expression": "2-in-6 is any of the bread dry?"}),
        ("Referee", {"type": "party.rest", "hours": 8}),
        ("Referee", {"type": "adventure.close"}),
        ("Referee", {"type": "session.close"}),
        ("Referee", {"type": "session.open", "title": "What owned the tower"}),
        ("Referee", {"type": "adventure.open", "title": "The Cellar"}),
        ("Referee", _post("Under the hearthstone is a stair, and something below is snoring.")),
    ),
)
