"""Bonuses, knacks, and harm that needs no attack roll."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.dice.notation import one_roll
from domain.dice.throw import Modifier
from domain.engine.procedure import emit
from domain.engine.rules import Rules
from domain.engine.tx import Tx
from domain.mechanics.checks.amounts import Amount
from domain.mechanics.combat.blows import AfterHit
from domain.mechanics.creatures.health import Harm, Heal, RollHarm
from domain.model.creature import Attack, Blow, Creature
from domain.model.library import Library
from domain.model.step import Steps
from domain.model.story import RuleApplied
from domain.model.trait import Trait, Traits
from domain.text.refusal import require
from domain.text.words import Line, Name, Names, listed, spoken, words


class Bonus(Trait, frozen=True, tag="bonus"):
    """To one kind of roll, perhaps only on some ground."""

    roll: Name
    value: Annotated[int, Meta(ge=-100, le=100)]
    when: Name | None = None
    unless: Name | None = None
    name: Name | None = None

    def explain(self) -> str:
        return f"{self.value:+} to {self.roll} {self._where()}".strip()

    def vet(self, rules: Rules, library: Library) -> None:
        rolls = rules.content.bonus_rolls
        require(
            self.roll in rolls,
            f"“Roll” must be {listed(map(spoken, rolls))}.",
            "malformed",
            about="roll",
        )
        has_ground = self.when or self.unless
        require(
            self.roll in ("attack", "damage") or not has_ground,
            "only an attack has a “When”.",
            about="when",
        )

    def _where(self) -> str:
        return f"in {self.when}" if self.when else f"out of {self.unless}" if self.unless else ""

    def bonuses(self, roll: str, tags: tuple[str, ...]) -> tuple[Modifier, ...]:
        if roll != self.roll or self.unless in tags or (self.when and self.when not in tags):
            return ()
        return (Modifier(self.name or self._where() or "bonus", self.value),)


class Edge(Trait, frozen=True, tag="edge"):
    """Advantage or disadvantage on one kind of roll."""

    roll: Name
    against: bool = False

    def explain(self) -> str:
        return f"{'disadvantage' if self.against else 'advantage'} on {self.roll}"

    def vet(self, rules: Rules, library: Library) -> None:
        require(
            self.roll in rules.content.bonus_rolls,
            f"“Roll” must be {listed(map(spoken, rules.content.bonus_rolls))}.",
            "malformed",
            about="roll",
        )

    def edge(self, roll: str, tags: tuple[str, ...]) -> int:
        return (-1 if self.against else 1) if roll == self.roll else 0


class Heals(Trait, frozen=True, tag="heals"):
    """For an item, each time that it is used."""

    healing: Name = "1d6"

    def explain(self) -> str:
        return f"heals {self.healing} when used"

    def vet(self, rules: Rules, library: Library) -> None:
        one_roll(self.healing)

    def on_use(self, tx: Tx, me: Creature) -> Steps:
        return (Amount(me.id, self.healing, Heal(me.id, "an item")),)


class Knack(Trait, frozen=True, tag="knack"):
    """Something that the referee rules on, and the sheet only shows."""

    text: Line

    def explain(self) -> str:
        return self.text


class Hazard(Trait, frozen=True, tag="hazard"):
    """A gaze, a touch or spilt blood. It takes no roll and no action.

    The referee says when, but one of `contact` also meets whoever comes skin to skin with it.
    """

    name: Name
    damage: Name = "0"
    effects: Traits = ()
    contact: Annotated[bool | None, Meta(description="By default, if it is called a touch")] = None

    @property
    def is_by_contact(self) -> bool:
        return "touch" in words(self.name) if self.contact is None else self.contact

    def explain(self) -> str:
        damage = [f"deals {self.damage}"] if self.damage != "0" else []
        what = ", ".join([*damage, *(effect.explain() for effect in self.effects)])
        when = ", on any grapple or bare-handed hit" if self.contact else ""
        return f"{self.name} {what}, with no roll{when}"

    def visited_on(self, victim: str) -> Steps:
        harm = RollHarm(self.damage, Harm(victim, self.name))
        effects = AfterHit(Blow(victim, victim, Attack(self.name, "0", ("hazard",), self.effects)))
        return (effects,) if self.damage == "0" else (harm, effects)

    def on_touch(self, tx: Tx, me: Creature, other: str) -> Steps:
        if not (self.is_by_contact and other != me.id and tx[other].alive):
            return ()
        return (
            *emit(RuleApplied("", f"is exposed to the {self.name}", other)),
            *self.visited_on(other),
        )


class Ongoing(Trait, frozen=True, tag="ongoing"):
    order: ClassVar = 30

    damage: Name
    cause: Name = "ongoing damage"
    tags: Names = ()

    def explain(self) -> str:
        return f"takes {self.damage} a round from {self.cause}"

    def on_round(self, tx: Tx, me: Creature) -> Steps:
        return (RollHarm(self.damage, Harm(me.id, self.cause, tags=self.tags)),)
