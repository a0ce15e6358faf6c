"""Wrestling: one contest takes hold, and the held are at everyone else's mercy."""

from domain.aggregates.creature import Creature
from domain.engine.house_rule import HouseRule, extended
from domain.engine.rules import Rules
from domain.house_rules.grappling.commands import BreakFree, Grapple, LetGo, Slay, Throttle
from domain.house_rules.grappling.fit import GRAPPLE, MOVES, Fit
from domain.house_rules.grappling.holds import Gripping, Unholdable, restraints
from domain.house_rules.grappling.moves import CastWizlock, GrantMove, PileDrive


def lay_on(rules: Rules, fit: Fit) -> Rules:
    def tactics(me: Creature, target: str) -> list[dict[str, object]]:
        usual = rules.tactics(me, target)
        if restraints(me):
            return [{"type": "grapple.break", "who": me.id}, *usual]
        if not (grips := me.bearing(Gripping)):
            return usual
        throttle: dict[str, object] = {"type": "grapple.throttle", "who": me.id}
        return [throttle, *usual] if grips[0].victim == target else [*usual, throttle]

    return extended(
        fit.exploit(rules),
        *(Grapple, BreakFree, LetGo, Throttle, Slay, GrantMove, PileDrive, CastWizlock),
        tactics=tactics,
        labels={**rules.labels, MOVES: "Wrestling moves"},
        traits=(*rules.traits, Unholdable),
        bonus_rolls=(*rules.bonus_rolls, GRAPPLE),
    )


HOUSE_RULE = HouseRule(
    name="grappling",
    summary="Holds, throttling, pile-drivers, and harder blows against the defenceless.",
    options={"defenceless": ("extra_die", "step_up", "critical")},
    order=60,
    lay_on=lay_on,
)
