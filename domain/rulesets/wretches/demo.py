"""The sample campaign."""

from typing import Any

from domain.engine.rules import Demo


def _create(name: str, weapon: str, **power: str) -> dict[str, Any]:
    return {"type": "character.create", "name": name, "weapon": weapon, **power}


def _post(text: str) -> dict[str, Any]:
    return {"type": "post.write", "text": text}


DEMO = Demo(
    "The Sunken Bell",
    (
        ("Referee", {"type": "session.open", "title": "Into the reeds"}),
        ("Player 1", _create("Brannock", "halberd", ability="stand firm")),
        ("Player 2", _create("Tansy", "bow", ability="read tracks")),
        ("Player 3", _create("Ulm", "staff", spell="marsh light")),
        ("Player 4", _create("Wren", "sword", spell="sleep")),
        ("Player 1", {"type": "follower.hire", "name": "Dob", "wage": "2 coins a day"}),
        ("Referee", {"type": "item.grant", "name": "ration", "count": 6, "to": "Dob"}),
        ("Referee", {"type": "item.grant", "name": "herbs", "count": 3, "to": "Dob"}),
        ("Referee", _post("The abbey sank, but its bell is silver, and some nights it rings.")),
        ("Referee", {"type": "day.end", "spent": "travel", "sleepless": ["Tansy"]}),
        ("Player 2", {"type": "check.roll", "task": "find the causeway", "attribute": "wisdom"}),
        ("Player 3", {"type": "spell.cast", "spell": "marsh light"}),
        ("Referee", _post("The light shows the belfry, and two goblins sawing at the rope.")),
        ("Referee", {"type": "fight.start", "monsters": ["2 goblins"], "name": "The belfry"}),
        ("Referee", {"type": "coin.grant", "amount": 240, "reason": "the goblins' sack"}),
        ("Referee", {"type": "xp.award", "amount": 250}),
        ("Referee", {"type": "day.end"}),
        ("Referee", {"type": "session.close"}),
        ("Referee", {"type": "session.open", "title": "What it weighs"}),
        ("Referee", _post("The bell takes eight slots. Who has them to spare?")),
    ),
)
