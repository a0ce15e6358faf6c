"""Miracles and curses take slots, and a blessing cancels a lost exchange (H-GOD4)."""

from dataclasses import replace

from msgspec.structs import asdict

from domain.aggregates.choices import Question
from domain.aggregates.creature import Condition, Creature
from domain.burden.commands import Saddle
from domain.burden.encumbrances import Encumbers
from domain.burden.settling import OnceSettled
from domain.engine.procedure import Ask
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.house_rules.small_gods.fit import Fit
from domain.play.attack import TAKE, Blow, Harm
from domain.play.conditions import Afflict
from domain.play.effects import Spell
from domain.play.gods import God
from domain.play.trials import Faces
from domain.rulesets.wretches.combat import Clash, Engage
from domain.rulesets.wretches.powers import Teach
from domain.rulesets.wretches.stand_ins.rolls import check
from domain.step import Step, Steps
from domain.traits.blessings import USE_BLESSING, Blessing


def _spending(me: Creature) -> Steps:
    parries = filter(None, (each.parry(me) for each in me.bearing(Blessing)))
    return next((steps for _, steps in parries), ())


class Deflect(Step, frozen=True, tag="wretches.deflect"):
    """Several wounds can wait on one blessing, and it stops only the first."""

    who: str
    otherwise: Steps

    def run(self, tx: Tx) -> Steps:
        return _spending(tx[self.who]) or self.otherwise


class BlessedClash(Clash, frozen=True, tag="wretches.blessed_clash"):
    def follow(self, tx: Tx, faces: Faces) -> Steps:
        steps = super().follow(tx, faces)
        loser = next((tx[each.who] for each in steps if isinstance(each, Harm)), None)
        if loser is None or not _spending(loser):
            return steps
        prompt = f"{loser.name} has lost the exchange."
        question = Question("hit", loser.id, prompt, (TAKE, USE_BLESSING), {"critical": 0})
        return (Ask(question, (steps, (Deflect(loser.id, steps),))),)


class BlessedEngage(Engage, frozen=True, tag="wretches.blessed_engage"):
    def run(self, tx: Tx) -> Steps:
        steps = super().run(tx)
        return tuple(BlessedClash(**asdict(s)) if isinstance(s, Clash) else s for s in steps)


def _to_hit(tx: Tx, blow: Blow) -> Steps:
    return (OnceSettled((blow.target, blow.by), (BlessedEngage(blow),)),)


class Smite(Step, frozen=True, tag="wretches.smite"):
    who: str
    curse: Condition

    def run(self, tx: Tx) -> Steps:
        if tx[self.who].kind == "monster":
            return (Afflict(self.who, self.curse),)
        return (Saddle(self.who, self.curse, Encumbers(1, "magic")),)


def _teach(scene: Scene, me: Creature, spell: Spell, god: God) -> Steps:
    return Teach(name=spell.name, to=me.id).plan(scene)


FIT = Fit(rite=check, teach=_teach, curse=Smite, adapt=lambda rules: replace(rules, to_hit=_to_hit))
