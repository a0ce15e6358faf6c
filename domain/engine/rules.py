"""A ruleset is one frozen value. It says only where its game differs from the shared core."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from domain.stored import tag_of

if TYPE_CHECKING:
    from domain.aggregates.combat import Fight, Phases
    from domain.aggregates.creature import Attack, Creature, Fact, Item
    from domain.aggregates.table import Options, Table
    from domain.burden.encumbrances import Burden
    from domain.engine.command import Command
    from domain.engine.tx import Tx
    from domain.journey.days import Night
    from domain.play.attack import Blow, Harm, Heal
    from domain.play.bestiary import Group, Monster
    from domain.state import Game
    from domain.step import Steps
    from domain.trait import Trait, Traits


@dataclass(frozen=True)
class Demo:
    """A sample campaign: who sends what. Choices and fights along the way play themselves."""

    name: str
    script: tuple[tuple[str, dict[str, Any]], ...]


@dataclass(frozen=True)
class Asked:
    options: tuple[str, ...]
    facts: tuple[str, ...] = ()
    names_things: bool = False
    """It has further options, named after what the chooser has."""


@dataclass(frozen=True)
class Carrying:
    capacity: Callable[[Creature], int | None]
    """In slots; None for those whose load is not counted."""
    coins_per_slot: int | None = None
    mixes: bool = False
    """Different small things of one size share a slot."""
    other_load: Callable[[Creature], int] = lambda _: 0
    """Slots that are taken by something other than gear."""


TURN = 10
"""An exploration turn, in minutes."""


@dataclass(frozen=True)
class Light:
    name: str
    fuel: str
    """The tag of the item that lighting it uses up."""
    turns: int
    feet: int
    holder: str | None = None
    """The tag of an item that it needs, and keeps."""


@dataclass(frozen=True, kw_only=True)
class Logistics:
    lights: tuple[Light, ...]
    counts_light: Callable[[Options], bool] = lambda _: True
    feet_per_turn: Callable[[list[Creature], bool], int]
    """Given the party, and whether the referee says that it is slowed."""
    miles_per_day: int
    tires_after: int | None = None
    fatigue: Traits = ()
    encounters_every: int | None = None
    """In turns, in a dangerous place."""
    pass_night: Callable[[Tx, Creature, Night], Steps]


@dataclass(frozen=True)
class Gauge:
    """How someone is faring, for a chart. Lower is worse."""

    label: str
    value: int
    max: int | None = None


def hit_points(me: Creature) -> Gauge | None:
    hp = me.numbers.get("hp")
    return None if hp is None else Gauge("Hit points", hp, me.numbers.get("max_hp"))


CALLED_CHECK = "called check"

CORE_REVISION = 1
"""Raise it when a change outside the rulesets and house rules gives other outcomes."""

TABLE_OPTIONS: dict[str, tuple[str | bool, ...]] = {
    "table_dice": (False, True),
    "claims": ("trust", "ask"),
}


def as_they_are(groups: list[tuple[Group, Monster]], *_: object) -> list[Monster]:
    return [monster for group, monster in groups for _ in range(group.count)]


def nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    name: str
    summary: str
    revision: int
    """Raise it whenever the same command, state and dice would give another outcome."""
    core: int = CORE_REVISION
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
    coin: str | None = None
    """Which of those is money that can be handed on."""
    gear: tuple[Item, ...] = ()
    carrying: Carrying | None = None
    burden: Burden | None = None
    logistics: Logistics | None = None
    hp_below_zero: bool = False
    health: Callable[[Creature], Gauge | None] = hit_points
    """What replays and transcripts plot. It gets a creature as the reader may see it."""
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
    vet_item: Callable[[Creature, Item], object] = nothing
    """Refuse what this creature may not carry."""
    after_load_change: Callable[[Tx, Creature], Steps] = nothing
    weapons: Callable[[Creature], Sequence[Attack]] = nothing
    """Best first, and never none."""
    assumed_weapon: Callable[[str], Attack] | None = None
    """Makes a weapon that is on no sheet, where ordinary kit is taken for granted."""
    initiative: Callable[[Tx, Fight], Phases]
    to_hit: Callable[[Tx, Blow], Steps] = nothing
    """Steps that run `Hit` if the blow lands."""
    damage: Callable[[Tx, Blow], Steps] = nothing
    """Steps that end in `Harm`."""
    wound: Callable[[Tx, Creature, Harm], Steps | None] = lambda *_: None
    """For health that is not hit points: it records the harm, and gives what follows."""
    mend: Callable[[Tx, Creature, Heal], Steps | None] = lambda *_: None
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
    fits: Mapping[str, object] = field(default_factory=dict)
    """The house rules that are laid on it, each with what the ruleset lends it."""

    @cached_property
    def command_types(self) -> dict[str, type[Command]]:
        return {tag_of(command): command for command in self.commands}

    @cached_property
    def all_questions(self) -> dict[str, Asked]:
        return {**self.questions, CALLED_CHECK: Asked(("roll", "decline"))}

    @cached_property
    def all_options(self) -> dict[str, tuple[str | bool, ...]]:
        return {**TABLE_OPTIONS, **self.options}

    @cached_property
    def default_options(self) -> Options:
        return {name: values[0] for name, values in self.all_options.items()}

    def options_at(self, table: Table) -> Options:
        """An option that is younger than the campaign has its default."""
        return self.default_options | table.logged_options

    def is_later_than(self, table: Table) -> bool:
        return self.revision > table.revision or self.core > table.core

    def label(self, number: str) -> str:
        return self.labels.get(number, number)

    def wording(self, fact: Fact) -> str:
        values = (fact,) if isinstance(fact, str) else fact
        return ", ".join(self.terms.get(value, value) for value in values)
