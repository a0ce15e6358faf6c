"""A load tells on Dexterity, and takes the place of slots (H-ENC1)."""

from msgspec.structs import replace

from domain.aggregates.combat import Fight, Phases
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.rough_encumbrance.fit import Fit, Lead
from domain.house_rules.rough_encumbrance.tiers import Effort, struggles
from domain.play.initiative import first
from domain.rulesets.pilgrim import checks
from domain.rulesets.pilgrim.scores import settle
from domain.rulesets.pilgrim.skills import skill_named
from domain.step import Steps


def _initiative(tx: Tx, fight: Fight, lead: Lead) -> Phases:
    for who in fight.sides:
        settle(tx, who)
    while not (ahead := lead()):
        pass
    return first("party" if ahead > 0 else "foes")


class MakeCheck(checks.MakeCheck, frozen=True, kw_only=True, tag="check.roll"):
    """Try something: 2d6, an attribute's adjustment and a skill, against a difficulty."""

    effort: Effort = None

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        skill = self.skill and skill_named(scene.game.library, me, self.skill)
        is_hard = struggles(me, self.effort or ("athletics" if skill == "Athletics" else None))
        check = replace(self, disadvantage=self.disadvantage or is_hard)
        return checks.MakeCheck.plan(check, scene)


FIT = Fit(
    initiative=_initiative,
    checks=(MakeCheck,),
    wears=lambda me, item: item.name in me.listing("worn"),
    aims_by_dex=lambda me: "class" in me.facts,
)
