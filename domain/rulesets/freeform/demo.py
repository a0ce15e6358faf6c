"""The sample campaign."""

from domain.engine.rules import Demo

DEMO = Demo(
    "Letters from the Marsh",
    (
        ("Referee", {"type": "session.open", "title": "The ferry"}),
        (
            "Player 1",
            {
                "type": "character.create",
                "name": "Wren",
                "fields": ["Trade: eel-catcher", "Grit: 5/5"],
            },
        ),
        (
            "Player 2",
            {"type": "character.create", "name": "Tobit", "fields": ["Trade: clerk", "Grit: 3/3"]},
        ),
        (
            "Referee",
            {"type": "post.write", "text": "The ferry is on the far bank. *Nobody is in it.*"},
        ),
        ("Player 1", {"type": "post.write", "text": "I swim for the rope [[2d6+1>=8]]."}),
        ("Player 1", {"type": "field.write", "field": "Grit", "by": -1}),
        ("Player 2", {"type": "post.write", "text": "I count our candles [[4d6kh3]] and wait."}),
        ("Referee", {"type": "post.write", "text": "The rope is **warm**."}),
    ),
)
