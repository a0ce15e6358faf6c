"""The three rolls of the game, as steps: skill checks, saves and attribute checks."""

from typing import Literal

from msgspec.structs import replace

from domain.aggregates.creature import Creature
from domain.dice.throw import Modifier
from domain.engine.tx import Tx
from domain.play.trials import Natural, Roll, Trial, added, counting
from domain.rulesets.pilgrim.scores import Attribute, Save, adj, save_shifts, score
from domain.step import Step, Steps

Difficulty = Literal["easy", "average", "difficult", "impossible"]
TARGETS: dict[Difficulty, int] = {"easy": 7, "average": 9, "difficult": 11, "impossible": 13}


def skill_check(
    me: Creature,
    roll: Roll,
    skill: str | None,
    attribute: Attribute,
    difficulty: Difficulty,
    background: bool = False,
) -> Trial:
    """P18 to P21. `roll` brings the label, the audience and the referee's modifiers."""
    rank = me.numbers.get(skill or "", 0)
    own = counting(
        (attribute.title(), adj(me, attribute)),
        (skill or "", rank),
        ("unskilled", 0 if rank or background else -1),
    )
    roll = replace(roll, sides=6, count=2, modifiers=own + roll.modifiers)
    return Trial(roll.borne_by(me, "check"), (Modifier(difficulty.title(), TARGETS[difficulty]),))


def attribute_check(me: Creature, roll: Roll, attribute: Attribute) -> Trial:
    """P98."""
    roll = replace(roll, under=True).borne_by(me, "attribute", tags=(attribute,))
    base = Modifier(attribute.title(), score(me, attribute))
    exact = Natural(
        base.value + added(roll.modifiers), True, "critical: the referee owes a boon", ()
    )
    return Trial(roll, (base,), naturals=(exact,))


class RollSave(Step, frozen=True, tag="pilgrim.save"):
    """P13. The target is read when the die is thrown, since a monster's is hidden until then."""

    roll: Roll
    save: Save
    success: Steps = ()
    failure: Steps = ()

    def run(self, tx: Tx) -> Steps:
        me = tx[self.roll.who]
        roll, shifts = self.roll.borne_by(me, "save"), save_shifts(me, self.save)
        return (Trial(roll, shifts, self.success, self.failure),) if me.alive else ()


def saving(who: str, save: Save, label: str, success: Steps, failure: Steps) -> RollSave:
    return RollSave(Roll(who, save.title(), 20, label=label), save, success, failure)
