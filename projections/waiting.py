"""What the game is waiting for, and from whom."""

from typing import Literal

from msgspec import Struct

from domain.aggregates.choices import Option
from domain.aggregates.combat import Fight
from domain.aggregates.deadlines import SESSION
from domain.by_post.timekeeping import phase_key
from domain.engine.scene import Scene
from domain.play.rounds import combatants, is_held_up
from domain.words import listed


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
    due: str | None = None
    overdue: bool = False


def waits(scene: Scene) -> list[Wait]:
    game, found = scene.game, []
    for choice in game.choices.open.values():
        asked = choice.question
        member = None if asked.for_referee else scene.creature(asked.who).player
        wait = Wait("choice", asked.prompt, member, _is_mine(scene, member), asked.who)
        wait.choice, wait.options, wait.facts = choice.id, asked.options, asked.facts
        found.append(_timed(scene, wait, choice.id))
    for fight in game.combat.fights.values():
        found += _in_fight(scene, fight)
    mine = scene.me.is_referee
    chores = [*scene.rules.chores(game), *_reminders(scene, found)]
    return found + [Wait("referee", chore, None, mine) for chore in chores]


def _timed(scene: Scene, wait: Wait, key: str) -> Wait:
    if wait.member and (deadline := scene.table.deadlines.running.get(key)):
        wait.due, wait.overdue = deadline.due, deadline.overdue
    return wait


def _reminders(scene: Scene, found: list[Wait]) -> list[str]:
    late = dict.fromkeys(
        scene.table.members[w.member].name for w in found if w.overdue and w.member
    )
    chores = [f"Time is up for {listed(late, 'and')}: extend it, or enforce the defaults."] * bool(
        late
    )
    session = scene.game.calendar.session
    span = scene.table.deadlines.running.get(f"{SESSION}:{session.number}")
    if span and span.overdue:
        chores.append(f"Game session {session.number} has run its span. Time for the next?")
    return chores


def _in_fight(scene: Scene, fight: Fight) -> list[Wait]:
    found = [
        Wait("action", f"{c.name} is to act.", c.player, _is_mine(scene, c.player), c.id, fight.id)
        for c in combatants(scene.game, fight)
        if fight.waits_for(c) and not scene.game.choices.held_by(c.id)
    ]
    if found or is_held_up(scene.game, fight):
        return [_timed(scene, wait, phase_key(fight)) for wait in found]
    text = f"{fight.name} waits for the referee."
    return [Wait("referee", text, None, scene.me.is_referee, fight=fight.id)]


def _is_mine(scene: Scene, member: str | None) -> bool:
    return scene.me.is_referee if member is None else member == scene.me.id
