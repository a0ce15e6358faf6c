"""The sample campaign."""

from typing import Any

from domain.engine.rules import Demo


def _send(sender: str, type: str, **fields: Any) -> tuple[str, dict[str, Any]]:
    return sender, {"type": type, **fields}


def _create(sender: str, name: str, calling: str, **more: Any) -> tuple[str, dict[str, Any]]:
    return _send(sender, "character.create", name=name, **{"class": calling}, **more)


DEMO = Demo(
    "The Drowned Shrine",
    (
        _send("Referee", "session.open", title="Low water"),
        _create("Player 1", "Brannoch", "warrior", skills=["blades", "athletics", "leadership"]),
        _create(
            "Player 2",
            "Ilse",
            "pilgrim",
            patrons=["Old Milestone"],
            weapon="spear",
            skills=["dharma", "polearms", "alchemy"],
        ),
        _create("Player 3", "Wick", "thief", skills=["stealth", "stealth", "perception", "blades"]),
        _create("Player 4", "Oum", "occultist", school="dreams", weapon="dagger", skills=["lore"]),
        _send("Player 1", "follower.hire", name="Tam"),
        _send("Referee", "post.write", text="The lake has drawn back, and left a stair bare."),
        _send("Player 4", "light.kindle"),
        _send("Referee", "turns.spend", turns=3, dangerous=True),
        _send("Player 3", "post.write", text="I put my ear to the door before anyone breathes."),
        _send(
            "Player 3",
            "check.roll",
            task="listen at the door",
            skill="perception",
            attribute="wisdom",
            visibility="blind",
        ),
        _send("Referee", "blessing.grant", who="Ilse", giver="Old Milestone"),
        _send("Referee", "post.write", text="Two goblins are prising the eyes out of the saint."),
        _send("Referee", "fight.start", monsters=["2 goblins"], unwary=["foes"], name="The nave"),
        _send("Referee", "treasure.recover", groats=620, what="the offering box"),
        _send("Referee", "deed.reward", deed="gave the saint her eyes back"),
        _send("Referee", "day.end"),
        _send("Referee", "session.close"),
        _send("Referee", "session.open", title="The crypt"),
        _send("Referee", "post.write", text="Behind the altar, wet footprints lead down."),
    ),
)
