"""Wrestling: one contest takes hold, and the held are at everyone else's mercy."""

from dataclasses import replace
from typing import ClassVar

from domain.engine.command import Command
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.house_rules.grappling.commands import BreakFree, Grapple, LetGo, Slay, Throttle
from domain.house_rules.grappling.defenceless import exposed, is_defenceless, worsened
from domain.house_rules.grappling.holds import Gripping, Unholdable, restraints
from domain.house_rules.grappling.moves import CastWizlock, GrantMove, PileDrive
from domain.house_rules.grappling.rulings import GRAPPLE, MOVES, GrapplingRulings
from domain.mechanics.combat.blows import roll_damage
from domain.model.creature import Blow, Creature
from domain.model.step import Steps


class Grappling(GrapplingRulings):
    name = "grappling"
    summary = "Holds, throttling, pile-drivers, and harder blows against the defenceless."
    needs = ("checks", "attacks")
    options = {"defenceless": ("extra_die", "step_up", "critical")}
    order = 60
    commands: ClassVar[tuple[type[Command], ...]] = (
        Grapple,
        BreakFree,
        LetGo,
        Throttle,
        Slay,
        GrantMove,
        PileDrive,
        CastWizlock,
    )
    labels = {MOVES: "Wrestling moves"}
    traits = (Unholdable,)

    def lay_on(self, rules: Rules) -> Rules:
        def tactics(me: Creature, target: str) -> list[dict[str, object]]:
            usual = rules.combat.tactics(me, target)
            if restraints(me):
                return [{"type": "grapple.break", "who": me.id}, *usual]
            if not (grips := me.bearing(Gripping)):
                return usual
            throttle: dict[str, object] = {"type": "grapple.throttle", "who": me.id}
            return [throttle, *usual] if grips[0].victim == target else [*usual, throttle]

        laid = super().lay_on(rules)
        content = replace(laid.content, bonus_rolls=(*laid.content.bonus_rolls, GRAPPLE))
        return replace(laid, combat=replace(laid.combat, tactics=tactics), content=content)

    def harsher(self, tx: Tx, blow: Blow) -> Steps:
        """H-GRAP13: the damage of a hit on someone defenceless."""
        return roll_damage(tx, worsened(blow, tx.options["defenceless"]))

    def instead_of_damage(self, tx: Tx, blow: Blow) -> Steps | None:
        if not is_defenceless(tx[blow.target], blow.by):
            return None
        return exposed(blow.target) + self.harsher(tx, blow)
