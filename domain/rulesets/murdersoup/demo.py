"""The sample campaign."""

from typing import Any

from domain.engine.rules import Demo


def _create(name: str, origin: str = "roll") -> dict[str, Any]:
    return {"type": "character.create", "name": name, "origin": origin}


def _post(text: str) -> dict[str, Any]:
    return {"type": "post.write", "text": text}


DEMO = Demo(
    "The Drowned Kitchen",
    (
        ("Referee", {"type": "session.open", "title": "A smell of onions"}),
        ("Player 1", _create("Brannoch", "human")),
        ("Player 2", _create("Tansy")),
        ("Player 3", _create("Old Wick")),
        ("Player 1", {"type": "quest.answer", "answer": "Ask my brother, if we find him"}),
        ("Referee", _post("The abbey sank a century ago, yet its kitchen chimney still smokes.")),
        ("Referee", {"type": "day.end", "spent": "travel", "water": True}),
        ("Player 2", {"type": "light.kindle", "light": "torch"}),
        ("Player 2", _post("Down the chimney, then. I have the torch, so somebody else go first.")),
        ("Player 1", {"type": "check.roll", "task": "climb down the flue", "target": 7}),
        ("Referee", {"type": "turns.spend", "turns": 4}),
        ("Referee", _post("Two goblins are stirring a pot the size of a hay cart.")),
        ("Referee", {"type": "fight.start", "monsters": ["2 goblins"], "name": "The scullery"}),
        ("Referee", {"type": "coin.grant", "amount": 120, "reason": "under the salt crock"}),
        ("Referee", {"type": "day.end", "spent": "delving"}),
        ("Referee", {"type": "session.close"}),
        ("Referee", {"type": "session.open", "title": "Who ordered the soup"}),
        ("Referee", _post("Far below, someone rings a dinner bell.")),
    ),
)
