"""When every slot holds an encumbrance (W15, W16)."""

from msgspec.structs import replace

from domain.aggregates.choices import Option, Question
from domain.aggregates.creature import ConditionGained, Creature
from domain.burden.encumbrances import COUNTED, Encumbers, Relieve, count_of
from domain.burden.settling import FULL, Settle
from domain.engine.procedure import Ask
from domain.engine.tx import Tx
from domain.play.attack import Die, Harm
from domain.play.conditions import Cure
from domain.referee.tables import Consult, RandomTable
from domain.step import Step, Steps

_SURVIVAL = "survival"


def dies(tx: Tx, me: Creature, harm: Harm) -> Steps:
    return (Die(me.id, harm.reason, harm.by),)


class Lighten(Step, frozen=True, tag="burden.lighten"):
    """One slot less of a named encumbrance."""

    who: str
    name: str

    def run(self, tx: Tx) -> Steps:
        condition = tx[self.who].condition(self.name)
        weight, *others = condition.traits if condition else (None,)
        if not (condition and isinstance(weight, Encumbers)):
            return ()
        if weight.slots == 1:
            return (Cure(self.who, self.name, _SURVIVAL),)
        traits = (replace(weight, slots=weight.slots - 1), *others)
        tx.emit(ConditionGained(self.who, replace(condition, traits=traits)))
        return ()


def referees_table(tx: Tx, me: Creature, harm: Harm) -> Steps:
    """A table is only text, so the referee says which way it fell."""
    reliefs: dict[str, Step] = {
        kind: Relieve(me.id, kind, _SURVIVAL, 1) for kind in COUNTED if count_of(me, kind)
    }
    for each in me.conditions:
        if any(isinstance(trait, Encumbers) for trait in each.traits):
            reliefs[each.name] = Lighten(me.id, each.name)
    branches = {Option("dies", "Dies"): dies(tx, me, harm)}
    for name, relief in reliefs.items():
        branches[Option(name, f"Survives, with one slot less of: {name}")] = (relief, Settle(me.id))
    prompt = f"Every slot of {me.name}'s holds an encumbrance. What does your table say?"
    question = Question(FULL, me.id, prompt, tuple(branches), for_referee=True)
    table = tx.game.library.get(RandomTable, FULL)
    rolled = (Consult(table, hidden=False),) if table else ()
    return (*rolled, Ask(question, tuple(branches.values())))
