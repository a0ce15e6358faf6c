"""A load tells on Dexterity, and takes the place of slots (H-ENC1)."""

from msgspec.structs import replace

from domain.aggregates.combat import Fight, Phases
from domain.aggregates.creature import Creature
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.rough_encumbrance.fit import Fit, Lead
from domain.house_rules.rough_encumbrance.tiers import Effort, dex_penalty, struggles
from domain.play.initiative import first
from domain.play.trials import Contest, Roll, Trial, added, counting
from domain.rulesets.pilgrim import checks
from domain.rulesets.pilgrim.rolls import RollSave
from domain.rulesets.pilgrim.scores import adj, save_shifts, settle
from domain.rulesets.pilgrim.skills import skill_named
from domain.step import Step, Steps


def _initiative(tx: Tx, fight: Fight, lead: Lead) -> Phases:
    for who in fight.sides:
        settle(tx, who)
    while not (ahead := lead()):
        pass
    return first("party" if ahead > 0 else "foes")


def _reflex_penalty(me: Creature) -> int:
    """Reflex goes by the better of two adjustments, so Charisma may make up for a load."""
    dex, cha = adj(me, "dexterity"), adj(me, "charisma")
    return max(dex + dex_penalty(me), cha) - max(dex, cha)


def _loaded(roll: Roll, penalty: int) -> Roll:
    return replace(roll, modifiers=roll.modifiers + counting(("load", penalty)))


def _hamper(scene: Scene, step: Step) -> Step:
    def tested(roll: Roll) -> Roll:
        is_dex = roll.purpose == "Dexterity"
        return _loaded(roll, dex_penalty(scene.creature(roll.who))) if is_dex else roll

    match step:
        case RollSave(save="reflex", roll=roll):
            return replace(step, roll=_loaded(roll, _reflex_penalty(scene.creature(roll.who))))
        case Trial():
            roll = tested(step.roll)
            # A critical is the score exactly, so it moves with the score.
            moved = added(roll.modifiers) - added(step.roll.modifiers)
            naturals = tuple(replace(each, faces=each.faces + moved) for each in step.naturals)
            return replace(step, roll=roll, naturals=naturals)
        case Contest():
            return replace(step, first=tested(step.first), second=tested(step.second))
        case _:
            return step


class MakeCheck(checks.MakeCheck, frozen=True, kw_only=True, tag="check.roll"):
    """Try something: 2d6, an attribute's adjustment and a skill, against a difficulty."""

    effort: Effort = None

    def plan(self, scene: Scene) -> Steps:
        me = scene.ready(self.who)
        skill = self.skill and skill_named(scene.game.library, me, self.skill)
        is_hard = struggles(me, self.effort or ("athletics" if skill == "Athletics" else None))
        check = replace(self, disadvantage=self.disadvantage or is_hard)
        return checks.MakeCheck.plan(check, scene)

    def d20(self, me: Creature, purpose: str, label: str = "") -> Roll:
        penalty = dex_penalty(me) if self.attribute == "dexterity" else 0
        return _loaded(super().d20(me, purpose, label), penalty)


def _features(me: Creature) -> tuple[str, ...]:
    if not (dex_penalty(me) and "class" in me.facts):
        return ()
    dex = adj(me, "dexterity") + dex_penalty(me)
    reflex = added(save_shifts(me, "reflex")) - _reflex_penalty(me)
    return (f"Under this load: Dex {dex:+}, Reflex {reflex}",)


FIT = Fit(
    initiative=_initiative,
    checks=(MakeCheck,),
    wears=lambda me, item: item.name in me.listing("worn"),
    hamper=_hamper,
    features=_features,
)
