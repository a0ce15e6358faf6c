"""A plain move for whatever waits on a member. It plays the sample campaigns."""

from typing import Any

from domain.engine.context import Context
from projections.views.actions import offered
from projections.views.waiting import waits

_PREFERRED = ("combat.attack", "combat.pass")


def next_move(context: Context) -> dict[str, Any] | None:
    for wait in (each for each in waits(context) if each.mine):
        if wait.kind == "choice":
            means = context.game.numbers(wait.who or "")
            usable = [o for o in wait.options if not o.spends or means.get(o.spends, 0) > 1]
            return {"type": "choice.make", "choice": wait.choice, "option": usable[:2][-1].name}
        kinds = filter(None, map(context.rules.command_types.get, _PREFERRED))
        for kind in kinds if wait.kind == "action" else ():
            for action in offered(context, kind):
                if action.example.get("who") == wait.who:
                    return action.example
    return None
