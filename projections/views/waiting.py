"""What the game is waiting for, and from whom."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.context import Context
from domain.mechanics.combat.rounds import is_held_up
from domain.mechanics.creatures.deeds import combatants
from domain.model.choices import Option
from domain.model.combat import Fight
from domain.model.deadlines import SESSION
from domain.table.timekeeping import phase_key
from domain.text.words import listed

_MOST_NAMED = 4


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
    commands: tuple[str, ...] = ()
    """For a wait on the referees that is no choice, the types of command that would end it."""


def waits(context: Context) -> list[Wait]:
    game, found = context.game, []
    for choice in game.choices.open.values():
        asked = choice.question
        member = None if asked.for_referee else context.creature(asked.who).player
        wait = Wait("choice", asked.prompt, member, _is_mine(context, member), asked.who)
        wait.choice, wait.options, wait.facts = choice.id, asked.options, asked.facts
        found.append(_timed(context, wait, choice.id))
    for fight in game.combat.fights.values():
        found += _in_fight(context, fight)
    mine = context.me.is_referee
    to_do = [line for hook in context.rules.hooks for line in hook.to_do(game)]
    chores = dict.fromkeys(to_do, ()) | _reminders(context, found)
    return found + [Wait("referee", line, None, mine, commands=by) for line, by in chores.items()]


def gathered(context: Context, found: list[Wait]) -> list[Wait]:
    """Those of one member's who are to act in one fight share a wait."""
    groups: dict[object, list[Wait]] = {}
    for place, wait in enumerate(found):
        key = (wait.fight, wait.member) if wait.kind == "action" else place
        groups.setdefault(key, []).append(wait)
    return [_as_one(context, each) if each[1:] else each[0] for each in groups.values()]


def _as_one(context: Context, together: list[Wait]) -> Wait:
    names = [context.creature(str(each.who)).name for each in together[:_MOST_NAMED]]
    if len(together) > _MOST_NAMED:
        names[-1] = f"{len(together) - _MOST_NAMED + 1} more"
    return replace(together[0], text=f"{listed(names, 'and')} are to act.", who=None)


def _timed(context: Context, wait: Wait, key: str) -> Wait:
    if wait.member and (deadline := context.table.deadlines.running.get(key)):
        wait.due, wait.overdue = deadline.due, deadline.overdue
    return wait


def _reminders(context: Context, found: list[Wait]) -> dict[str, tuple[str, ...]]:
    late = dict.fromkeys(
        context.table.members[w.member].name for w in found if w.overdue and w.member
    )
    to_do: dict[str, tuple[str, ...]] = {}
    if late:
        text = f"Time is up for {listed(late, 'and')}: extend it, or enforce the defaults."
        to_do[text] = ("deadline.extend", "deadline.enforce")
    session = context.game.calendar.session
    span = context.table.deadlines.running.get(f"{SESSION}:{session.number}")
    if span and span.overdue:
        text = f"Game session {session.number} has run its span. Time for the next?"
        to_do[text] = ("session.next", "session.close")
    return to_do


def _in_fight(context: Context, fight: Fight) -> list[Wait]:
    found = [
        Wait(
            "action", f"{c.name} is to act.", c.player, _is_mine(context, c.player), c.id, fight.id
        )
        for c in combatants(context.game, fight)
        if fight.waits_for(c) and not context.game.choices.held_by(c.id)
    ]
    if found or is_held_up(context.game, fight):
        return [_timed(context, wait, phase_key(fight)) for wait in found]
    text = f"{fight.name} waits for the referee."
    by = ("phase.end", "fight.end")
    return [Wait("referee", text, None, context.me.is_referee, fight=fight.id, commands=by)]


def _is_mine(context: Context, member: str | None) -> bool:
    return context.me.is_referee if member is None else member == context.me.id
