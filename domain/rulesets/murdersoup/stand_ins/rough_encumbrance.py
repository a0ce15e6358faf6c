"""A load tells on ranged attacks and agility saves, in place of slots and M94 (H-ENC3)."""

from msgspec.structs import replace

from domain.aggregates.combat import SIDES, Fight, Phases
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.rough_encumbrance.fit import Fit, Lead
from domain.house_rules.rough_encumbrance.plans import rewritten
from domain.house_rules.rough_encumbrance.tiers import Agility, Effort, dex_penalty, struggles
from domain.play.initiative import first
from domain.play.trials import Roll, Trial, counting
from domain.rulesets.murdersoup import saves
from domain.step import Step, Steps


def _initiative(tx: Tx, fight: Fight, lead: Lead) -> Phases:
    ahead = lead()
    return first("party" if ahead > 0 else "foes") if ahead else (SIDES,)


class MakeSave(saves.MakeSave, frozen=True, kw_only=True, tag="check.roll"):
    """Make a saving throw: 2d6, to meet the target."""

    agility: Agility = False
    effort: Effort = None

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        edge = Roll(me.id, "save", 6).borne_by(me, "save", edge=-struggles(me, self.effort)).edge
        penalty = counting(("load", dex_penalty(me) * self.agility))

        def hampered(step: Step) -> Step:
            if not isinstance(step, Trial):
                return step
            roll = replace(step.roll, modifiers=step.roll.modifiers + penalty, edge=edge)
            return replace(step, roll=roll)

        return rewritten(super().plan(scene), hampered)


FIT = Fit(initiative=_initiative, checks=(MakeSave,))
