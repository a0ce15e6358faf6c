"""Armour has weight, and any Dexterity penalty is the adverse shift (H-ENC2)."""

from msgspec.structs import replace

from domain.aggregates.combat import Fight, Phases, other
from domain.aggregates.creature import Creature, Item
from domain.dice.throw import Modifier
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.rough_encumbrance.fit import Fit, Lead
from domain.house_rules.rough_encumbrance.plans import rewritten
from domain.house_rules.rough_encumbrance.tiers import Agility, Effort, dex_penalty, struggles
from domain.play.initiative import first
from domain.play.trials import Roll
from domain.rulesets.desperate import checks
from domain.rulesets.desperate.rolls import RollCheck
from domain.step import Step, Steps

ADVERSE = Modifier("adverse load", -1)


def _initiative(tx: Tx, fight: Fight, lead: Lead) -> Phases:
    if ahead := lead():
        return first("party" if ahead > 0 else "foes")
    return first(other(fight.started_by or "party"))


def _kit(me: Creature) -> tuple[Item, ...]:
    """Armour and favourite weapons are lines on the sheet here, not items."""
    armour = (Item(name, tags=("armour",)) for name in me.listing("armour"))
    return (*me.items, *armour, *(Item(name, tags=("weapon",)) for name in me.listing("weapons")))


class MakeCheck(checks.MakeCheck, frozen=True, kw_only=True, tag="check.roll"):
    """Try something under duress."""

    agility: Agility = False
    effort: Effort = None

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        edge = Roll(me.id, "check", 6).borne_by(me, "check", edge=-struggles(me, self.effort)).edge

        def hampered(step: Step) -> Step:
            if not isinstance(step, RollCheck):
                return step
            check = replace(step, edge=edge)
            return check.amended(ADVERSE) if self.agility and dex_penalty(me) else check

        return rewritten(super().plan(scene), hampered)


FIT = Fit(initiative=_initiative, checks=(MakeCheck,), penalty=lambda _: ADVERSE, kit=_kit)
