"""Traits that mean the same in every game."""

from typing import Annotated

from msgspec import Meta

from domain.dice.throw import Modifier
from domain.trait import Trait
from domain.words import Name


class Bonus(Trait, frozen=True, tag="bonus"):
    """To one kind of roll, perhaps only on some ground."""

    roll: Name
    value: Annotated[int, Meta(ge=-100, le=100)]
    when: Name | None = None
    unless: Name | None = None
    name: Name | None = None

    def explain(self) -> str:
        return f"{self.value:+} to {self.roll} {self._where()}".strip()

    def _where(self) -> str:
        return f"in {self.when}" if self.when else f"out of {self.unless}" if self.unless else ""

    def bonuses(self, roll: str, tags: tuple[str, ...]) -> tuple[Modifier, ...]:
        if roll != self.roll or self.unless in tags or (self.when and self.when not in tags):
            return ()
        return (Modifier(self.name or self._where() or "bonus", self.value),)
