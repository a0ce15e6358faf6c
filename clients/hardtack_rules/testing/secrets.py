"""What is done in a private scene or a whisper stays there, in any game."""

import json
from random import Random

from domain.model.restated import statement, things
from domain.model.table import Member
from domain.text.refusal import Refused
from hardtack_rules.testing.game import Game, Json
from hardtack_rules.testing.random_play import (
    any_action,
    assert_nothing_is_stuck,
    command_from,
    send,
)

SCENE = "The sunken crypt"

# These are said to the whole table, wherever their sender is.
_OPEN = {"post", "page", "member", "deputy", "tokens", "roll", "portrait"}
_HANDOVERS = {"character.lend", "character.reclaim"}
_REFEREES = {"choice.make", "combat.attack", "monsters.attack", "phase.end", "fight.start"}
_REFEREES |= {"item.grant", "damage.deal", "condition.set", "fight.end", "deadline.enforce"}


def _is_blank(game: Game, reader: str) -> bool:
    types = [each["type"] for each in game.events(reader=reader)]
    return len(types) - 1 in (32, 64, 128, 256) and {*types[:-1]} == {"sealed"}


def _deed(game: Game, member: str, chance: Random) -> Json | None:
    def is_wanted(type: str) -> bool:
        if member == "m1":
            return type in _REFEREES
        return type.partition(".")[0] not in _OPEN and type not in _HANDOVERS

    action = any_action(game, member, chance, is_wanted)
    command = command_from(action, chance) if action else None
    if command and command["type"] == "item.grant" and command.get("to", "stash") == "stash":
        return None  # The ground and the party's store are everyone's.
    return command


def keeps_a_scene_private(game: Game, hero: str, seed: int = 0, moves: int = 12) -> None:
    """Bob, who plays nobody, is shown the same blank for each deed, and the sheets at the end."""
    chance, bob, ann = Random(seed), game.member("bob"), game.member("ann")
    game.send("pace.set", span="1 day")
    game.send("scene.set", name=SCENE, members=[hero])
    first, before = game.state.seq, game.state.public
    for _ in range(moves):
        awaited = [member or "m1" for member in assert_nothing_is_stuck(game)]
        member = chance.choice([*awaited, ann.id, "m1"])
        if (command := _deed(game, member, chance)) is None:
            continue
        try:
            send(game, member, command)
        except Refused:
            continue
        assert _is_blank(game, "bob"), f"{command} shows {game.events(reader='bob')}"
    for outsider in (bob, Member("", "", "spectator")):  # A table's webhook reads as the second.
        assert game.state.seen_by(outsider) == before, "an outsider's game has changed"
    game.send("scene.set", name=SCENE)
    shown = b"".join(game.shown("bob", seq) for seq in range(first, game.state.seq + 1))
    assert SCENE.encode() not in shown, "the outsider learns the scene's name"
    types = {each["type"] for each in game.events(reader="bob")}
    told = {type for type in types if not type.endswith(".restated")}
    assert told <= {"sealed", "seed.opened", "deadline.set"}, f"its end shows {told}"
    his, hers = game.state.seen_by(bob), game.state.seen_by(ann)
    for thing in (each for each in things(his, hers) if each not in hers.choices.open):
        assert statement(his, thing) == statement(hers, thing), f"they differ on {thing}"


def keeps_a_whisper_private(game: Game, hero: str, seed: int = 0, moves: int = 4) -> None:
    """A deed that rides on a whisper shows as no more than the sheets that it leaves."""
    chance = Random(seed)
    for _ in range(moves):
        if (command := _deed(game, game.member("ann").id, chance)) is None:
            continue
        try:
            game.send("post.write", by="ann", text="Psst", to=[], action=command)
        except Refused:
            continue
        types = {each["type"] for each in game.events(reader="bob")}
        told = {type for type in types if not type.endswith(".restated")}
        assert told == {"sealed", "seed.opened"}, f"{json.dumps(command)} shows {told}"
