"""What the corpus records of a campaign, beside its log."""

from msgspec import Struct
from msgspec.structs import fields

from domain.model.step import AnyStep
from domain.model.stored import revive
from domain.model.upgrades import UPGRADES

VIEWS = ("campaign", "party", "combat", "wealth", "waiting", "library")


def spelt_out(value):
    """As JSON, with the defaults that the log leaves out."""
    match value:
        case Struct():
            tag = value.__struct_config__.tag
            every = {f.encode_name: spelt_out(getattr(value, f.name)) for f in fields(value)}
            return every | {"type": tag} if tag else every
        case dict():
            return {key: spelt_out(each) for key, each in value.items()}
        case tuple() | list():
            return list(map(spelt_out, value))
    return value


def checkpoint(game):
    now, readers = game.state.game, ("m1", "m2")
    return {
        "seq": game.state.seq,
        "views": {reader: {name: game.view(name, reader) for name in VIEWS} for reader in readers},
        "creatures": spelt_out(now.creatures()),
        "definitions": spelt_out(now.library.definitions),
        "paused": spelt_out(now.choices.paused),
    }


def without_others_scenes(recorded):
    """0.1.0 listed a private scene to those outside it."""
    for campaign in (views["campaign"] for views in recorded["views"].values()):
        me = campaign["me"]
        campaign["scenes"] = [
            scene
            for scene in campaign["scenes"]
            if me["role"] == "referee" or me["id"] in scene["members"] or not scene["private"]
        ]
    return recorded


def lacks(today, then, path=""):
    """Where today's JSON differs from what was recorded. It may have gained fields."""
    if isinstance(today, dict) and isinstance(then, dict):
        if then.get("type") in UPGRADES:
            then = spelt_out(revive(AnyStep, then))
        for key in then:
            yield from lacks(today.get(key, "(gone)"), then[key], f"{path}.{key}")
    elif isinstance(today, list) and isinstance(then, list) and len(today) == len(then):
        for place, pair in enumerate(zip(today, then, strict=True)):
            yield from lacks(*pair, f"{path}[{place}]")
    elif path.rpartition("[")[0].endswith(".terms"):
        # The wording is free to change, but for the verb and its subject.
        if not today.replace("“", "").startswith(then.partition(" (")[0]):
            yield f"{path} was {then!r}, and is {today!r}"
    elif today != then:
        yield f"{path} was {then!r:.200}, and is {today!r:.200}"
