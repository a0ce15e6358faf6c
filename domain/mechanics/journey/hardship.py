"""What tiredness and hunger do to a roll."""

from typing import Annotated

from msgspec import Meta

from domain.dice.throw import Modifier
from domain.engine.parts import CheckRules
from domain.model.trait import Trait, Traits
from domain.text.words import Name, Names, listed


class Hardship(Trait, frozen=True, tag="hardship"):
    name: Name
    penalty: Annotated[int, Meta(ge=1, le=100)]
    rolls: Names

    def explain(self) -> str:
        return f"-{self.penalty} to {listed(self.rolls, 'and')} rolls"

    def bonuses(self, roll: str, tags: tuple[str, ...]) -> tuple[Modifier, ...]:
        return (Modifier(self.name, -self.penalty),) if roll in self.rolls else ()


def hardship(checks: CheckRules, cause: str, size: int) -> Traits:
    penalty = checks.penalty(cause, size)
    return (Hardship(penalty.name, -penalty.value, checks.hindered),)
