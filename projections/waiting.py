"""What the game is waiting for, and from whom."""

from typing import Literal

from msgspec import Struct

from domain.aggregates.choices import Option
from domain.aggregates.combat import Fight
from domain.engine.scene import Scene, is_due
from domain.play.rounds import combatants, is_held_up


class Wait(Struct, omit_defaults=True):
    kind: Literal["choice", "action", "referee"]
    text: str
    member: str | None
    """Null when it waits on the referees."""
    mine: bool
    who: str | None = None
    fight: str | None = None
    choice: str | None = None
    options: tuple[Option, ...] = ()
    facts: dict[str, int] = {}


def waits(scene: Scene) -> list[Wait]:
    game, found = scene.game, []
    for choice in game.choices.open.values():
        asked = choice.question
        member = None if asked.for_referee else scene.creature(asked.who).player
        wait = Wait("choice", asked.prompt, member, _is_mine(scene, member), asked.who)
        wait.choice, wait.options, wait.facts = choice.id, asked.options, asked.facts
        found.append(wait)
    for fight in game.combat.fights.values():
        found += _in_fight(scene, fight)
    mine = scene.me.is_referee
    return found + [Wait("referee", chore, None, mine) for chore in scene.rules.chores(game)]


def _in_fight(scene: Scene, fight: Fight) -> list[Wait]:
    found = [
        Wait("action", f"{c.name} is to act.", c.player, _is_mine(scene, c.player), c.id, fight.id)
        for c in combatants(scene.game, fight)
        if is_due(fight, c) and not scene.game.choices.held_by(c.id)
    ]
    if found or is_held_up(scene.game, fight):
        return found
    text = f"{fight.name} waits for the referee."
    return [Wait("referee", text, None, scene.me.is_referee, fight=fight.id)]


def _is_mine(scene: Scene, member: str | None) -> bool:
    return scene.me.is_referee if member is None else member == scene.me.id
