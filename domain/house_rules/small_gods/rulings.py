"""The points of `small_gods` on which a game may rule otherwise."""

from domain.engine.attempt import Attempt
from domain.engine.context import Context
from domain.engine.house_rule import HouseRule
from domain.engine.tx import Tx
from domain.mechanics.checks.attempts import tried
from domain.mechanics.creatures.conditions import Afflict
from domain.mechanics.creatures.effects import Spell
from domain.mechanics.gods.patrons import God
from domain.model.creature import Condition, Creature
from domain.model.library import Library
from domain.model.step import Step, Steps


class GodRulings(HouseRule):
    def rite(self, tx: Tx, attempt: Attempt, success: Steps, failure: Steps) -> Steps:
        return tried(tx, attempt, success, failure)

    def casting(self, tx: Tx, attempt: Attempt, worked: Steps) -> Steps:
        """What a daily miracle must pass."""
        return worked

    def spell(self, library: Library, name: str) -> Spell | None:
        return library.get(Spell, name)

    def teach(self, context: Context, me: Creature, spell: Spell, god: God) -> Steps:
        """Make a miracle one of the game's own spells, or refuse. That withdraws `WorkMiracle`."""
        return ()

    def is_devout(self, me: Creature) -> bool:
        """Whether one patron may grant them several miracles."""
        return False

    def curse(self, who: str, curse: Condition) -> Step:
        return Afflict(who, curse)
