"""A ruleset is one frozen value. It says only where its game differs from the shared core."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from domain.stored import tag_of

if TYPE_CHECKING:
    from domain.aggregates.combat import Fight, Phases
    from domain.aggregates.creature import Creature, Fact
    from domain.engine.command import Command
    from domain.engine.tx import Tx
    from domain.play.attack import Blow, Harm
    from domain.play.bestiary import Group, Monster
    from domain.state import Game
    from domain.step import Steps
    from domain.trait import Trait


@dataclass(frozen=True)
class Demo:
    """A sample campaign: who sends what. Choices and fights along the way play themselves."""

    name: str
    script: tuple[tuple[str, dict[str, Any]], ...]


@dataclass(frozen=True)
class Asked:
    options: tuple[str, ...]
    facts: tuple[str, ...] = ()


CALLED_CHECK = "called check"


def as_they_are(groups: list[tuple[Group, Monster]], *_: object) -> list[Monster]:
    return [monster for group, monster in groups for _ in range(group.count)]


def nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Rules:
    name: str
    summary: str
    revision: int
    """Raise it whenever the same command, state and dice would give other events."""
    commands: tuple[type[Command], ...]
    """A later command takes the place of an earlier one with the same tag."""
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each campaign option's values, its default first."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What the game calls its tracked numbers and facts, in the order a sheet shows them."""
    terms: Mapping[str, str] = field(default_factory=dict)
    """How it spells the values of facts."""
    purse: tuple[str, ...] = ()
    """The tracked numbers that the wealth aggregate owns."""
    round_name: str = "round"
    bestiary: Mapping[str, Monster] = field(default_factory=dict)
    templates: tuple[str, ...] = ()
    """Words that make a variant of a monster, which `muster` applies."""

    traits: tuple[type[Trait], ...] = ()
    """Those that a referee's own definitions may use."""
    bonus_rolls: tuple[str, ...] = ()
    """The kinds of roll that a `bonus` trait can go on."""
    fixed_facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Facts that the rules go by, and the only values that they understand."""

    any_monster: bool = False
    """A name is enough for a monster: it needs no definition."""
    questions: Mapping[str, Asked] = field(default_factory=dict)
    """What standing orders can answer, by `Question.kind`."""
    usual_orders: tuple[str, ...] = ()
    """What a new character starts with."""
    order_wordings: Mapping[str, str] = field(default_factory=dict)
    """Orders worth offering, by how a player would say them."""

    fill_in: Callable[[Monster], Monster] = lambda monster: monster
    """A definition with the game's defaults, `hp` among them, in place of what it left out."""
    vet_damage: Callable[[str], object] = nothing
    vet_spell_types: Callable[[tuple[str, ...]], object] = nothing
    tactics: Callable[[Creature, str], list[dict[str, object]]] = lambda *_: []
    """Commands to try, best first, for a creature that is only told whom to attack."""
    muster: Callable[
        [list[tuple[Group, Monster]], list[Creature], list[Creature]], list[Monster]
    ] = as_they_are
    """The individuals that enter, given their enemies and allies. It may refuse."""
    initiative: Callable[[Tx, Fight], Phases]
    to_hit: Callable[[Tx, Blow], Steps] = nothing
    """Steps that run `Hit` if the blow lands."""
    damage: Callable[[Tx, Blow], Steps] = nothing
    """Steps that end in `Harm`."""
    fall: Callable[[Tx, Creature, Harm], Steps] = nothing
    """What becomes of someone who has just been harmed."""
    after_action: Callable[[Tx, Creature], Steps] = nothing
    end_session: Callable[[Tx], Steps] = nothing
    end_adventure: Callable[[Tx, tuple[str, ...]], Steps] = nothing
    features: Callable[[Creature], tuple[str, ...]] = nothing
    """Lines for a sheet that follow from its numbers and facts."""
    chores: Callable[[Game], tuple[str, ...]] = nothing
    """What the rules wait for the referee to do."""
    demo: Demo

    @cached_property
    def command_types(self) -> dict[str, type[Command]]:
        return {tag_of(command): command for command in self.commands}

    @cached_property
    def all_questions(self) -> dict[str, Asked]:
        return {**self.questions, CALLED_CHECK: Asked(("roll", "decline"))}

    def label(self, number: str) -> str:
        return self.labels.get(number, number)

    def wording(self, fact: Fact) -> str:
        values = (fact,) if isinstance(fact, str) else fact
        return ", ".join(self.terms.get(value, value) for value in values)
