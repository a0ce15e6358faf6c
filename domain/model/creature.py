"""Anyone who can act or be hurt. The party holds some and combat the rest, with one fold."""

from typing import Literal, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.dice.throw import Modifier
from domain.model.event import Change, Event
from domain.model.trait import AnyTrait, Traits
from domain.text.words import Line, Name, Names, counted

T = TypeVar("T", bound=AnyTrait)
BARE_HANDS = "bare hands"
Fact = str | tuple[str, ...]
Status = Literal["alive", "dead", "retired"]
Unit = Literal["phase", "round", "minute", "day", "session", "fight"]


class Attack(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    name: Name = "attack"
    damage: Name = "1d6"
    tags: Names = ()
    effects: Traits = ()

    def tagged(self, *tags: str) -> "Attack":
        return replace(self, tags=tuple(dict.fromkeys(self.tags + tags))) if tags else self

    def explain(self) -> str:
        return f"{self.name}: {self.details()}"

    def details(self) -> str:
        damage = [self.damage] if self.damage != "0" else []
        return ", ".join([*damage, *self.tags, *(effect.explain() for effect in self.effects)])


class Blow(Struct, frozen=True, gc=False, omit_defaults=True):
    """One use of an attack."""

    by: str
    target: str
    attack: Attack
    bonuses: tuple[Modifier, ...] = ()
    """To hit, as settled when the blow was declared. Positive favours the attacker."""
    others: tuple[str, ...] = ()
    """Whoever else it catches if it lands."""
    edge: int = 0
    """1 for advantage on the attack roll, and -1 for disadvantage."""

    def tagged(self, *tags: str) -> "Blow":
        return replace(self, attack=self.attack.tagged(*tags))


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    by: str | None = None
    """The creature that keeps it up. It ends when they die or leave."""
    left: int | None = None
    unit: Unit = "round"
    helpless: bool = False
    """Cannot act."""
    out: bool = False
    """No longer keeps a fight going."""
    traits: Traits = ()
    note: str = ""


class Item(Struct, frozen=True, omit_defaults=True):
    name: str
    count: int = 1
    tags: Names = ()
    traits: Traits = ()
    note: Line | None = None
    slots: int = 1
    per_slot: int = 1
    """How many share those slots."""
    damage: str | None = None
    uses: int | None = None
    counts_as: str | None = None
    """The listed kind that it was taken for, or empty for none. With None, its name says."""
    left_by: str | None = None
    """Only on the ground: the beaten foe who left it, or empty for one of many."""

    @property
    def known_as(self) -> str:
        """The name that the rules go by."""
        return self.name if self.counts_as is None else self.counts_as

    @property
    def contents(self) -> tuple["Item", ...]:
        return tuple(each for trait in self.traits for each in trait.contents())

    @property
    def nature(self) -> tuple[str, ...]:
        """Its tags, but for those that its name or kind says already."""
        return tuple(tag for tag in self.tags if tag not in (self.name, self.counts_as))

    def explain(self) -> str:
        count = f"×{self.count}" if self.count > 1 else ""
        uses = None if self.uses is None else f"{counted(self.uses, 'use')} left"
        kind = f"counts as {self.known_as}" if self.known_as not in ("", self.name) else ""
        parts = [
            count,
            kind,
            self.damage,
            uses,
            *self.nature,
            *(trait.explain() for trait in self.traits),
            self.note,
            self.left_by and f"left by {self.left_by}",
        ]
        return ", ".join(filter(None, parts))


class Creature(Struct, frozen=True, gc=False, omit_defaults=True):
    id: str
    name: str
    kind: Literal["character", "npc", "monster"]
    player: str | None = None
    leader: str | None = None
    """The character whom a follower follows."""
    lender: str | None = None
    portrait: str | None = None
    status: Status = "alive"
    numbers: dict[str, int] = {}
    facts: dict[str, Fact] = {}
    attacks: tuple[Attack, ...] = ()
    traits: Traits = ()
    conditions: tuple[Condition, ...] = ()
    items: tuple[Item, ...] = ()
    outside: bool = False
    """An NPC that is not in the party."""

    @property
    def is_of_party(self) -> bool:
        return self.kind != "monster" and not self.outside

    @property
    def alive(self) -> bool:
        return self.status == "alive"

    @property
    def able(self) -> bool:
        return self.status == "alive" and not (
            self.conditions and any(condition.helpless for condition in self.conditions)
        )

    @property
    def standing(self) -> bool:
        return self.status == "alive" and not (
            self.conditions and any(condition.out for condition in self.conditions)
        )

    @property
    def all_traits(self) -> Traits:
        """Its own, and those of its conditions and items."""
        found = self.traits
        if self.conditions or self.items:
            for carrier in self.conditions + self.items:
                found += carrier.traits
        return found

    def bearing(self, kind: type[T]) -> list[T]:
        return [trait for trait in self.all_traits if isinstance(trait, kind)]

    def bonuses(self, roll: str, tags: tuple[str, ...] = ()) -> tuple[Modifier, ...]:
        found: tuple[Modifier, ...] = ()
        for trait in self.all_traits:
            found += trait.bonuses(roll, tags)
        return found

    def carries(self, tag: str) -> Item | None:
        return next((each for each in self.items if tag in each.tags), None)

    def condition(self, name: str) -> Condition | None:
        return next((each for each in self.conditions if each.name == name), None)

    def listing(self, name: str) -> tuple[str, ...]:
        fact = self.facts.get(name, ())
        return (fact,) if isinstance(fact, str) else fact


class NumberChanged(Change, frozen=True, tag="number.changed"):
    modifiers: tuple[Modifier, ...] = ()


class FactRecorded(Event, frozen=True, tag="fact.recorded"):
    who: str
    name: str
    value: Fact | None
    """None strikes the fact off."""


class CreatureDescribed(Event, frozen=True, tag="creature.described"):
    """Statistics, copied in so that the log needs no bestiary."""

    who: str
    name: str
    numbers: dict[str, int] = {}
    facts: dict[str, Fact] = {}
    attacks: tuple[Attack, ...] = ()
    traits: Traits = ()


class StatusChanged(Event, frozen=True, tag="status.changed"):
    who: str
    status: Status
    reason: str
    name: str = ""
    """A character's, so that the roll of the dead needs no state."""
    leaves: tuple[Item, ...] | None = None
    """For the story, the names and counts of what can be taken from the body."""


class ConditionGained(Event, frozen=True, tag="condition.gained"):
    """It takes the place of one with the same name and keeper."""

    who: str
    condition: Condition


class ConditionTicked(Event, frozen=True, tag="condition.ticked"):
    who: str
    name: str
    left: int


class ConditionEnded(Event, frozen=True, tag="condition.ended"):
    who: str
    name: str
    reason: str
    by: str | None = None


Fate = Literal[
    "starting gear",
    "bought",
    "found",
    "eaten",
    "drunk",
    "lit",
    "used",
    "refilled",
    "altered",
    "left",
]
"""What is `altered` changes as part of a deed, as a gun does when it is fired.

What is `left` was on one of the dead or the defeated.
"""


class ItemMoved(Event, frozen=True):
    who: str
    item: Item
    reason: str
    fate: Fate | None = None
    """What was done with it, where the events beside this one do not say."""

    @property
    def told_fate(self) -> str | None:
        """0.1.0 had no such field, and gave the same word as the reason."""
        return self.fate or (self.reason if self.reason in get_args(Fate) else None)


class ItemGained(ItemMoved, frozen=True, tag="item.gained"):
    pass


class ItemLost(ItemMoved, frozen=True, tag="item.lost"):
    pass


class PlayerChanged(Event, frozen=True, tag="player.changed"):
    who: str
    player: str
    lender: str | None


class PortraitSet(Event, frozen=True, tag="portrait.set"):
    who: str
    image: str | None


class PartyChanged(Event, frozen=True, tag="party.changed"):
    """An NPC joins the party, or leaves it."""

    who: str
    joined: bool


CreatureEvent = (
    NumberChanged
    | FactRecorded
    | CreatureDescribed
    | StatusChanged
    | ConditionGained
    | ConditionTicked
    | ConditionEnded
    | ItemGained
    | ItemLost
    | PlayerChanged
    | PortraitSet
    | PartyChanged
)


def apply(me: Creature, event: CreatureEvent) -> Creature:
    match event:
        case NumberChanged():
            return replace(me, numbers={**me.numbers, event.name: event.value})
        case StatusChanged():
            return replace(me, status=event.status)
        case CreatureDescribed():
            return replace(
                me,
                name=event.name,
                numbers=me.numbers | event.numbers,
                facts=me.facts | event.facts,
                attacks=event.attacks or me.attacks,
                traits=event.traits or me.traits,
            )
        case FactRecorded():
            facts = {**me.facts, event.name: event.value}
            return replace(me, facts={k: v for k, v in facts.items() if v is not None})
        case ConditionGained(condition=new):
            return replace(me, conditions=(*_without(me, new.name, new.by), new))
        case ConditionTicked():
            ticked = (
                replace(each, left=event.left) if each.name == event.name else each
                for each in me.conditions
            )
            return replace(me, conditions=tuple(ticked))
        case ConditionEnded():
            return replace(me, conditions=_without(me, event.name, event.by))
        case PlayerChanged():
            return replace(me, player=event.player, lender=event.lender)
        case PartyChanged():
            return replace(me, outside=not event.joined)
        case PortraitSet():
            return replace(me, portrait=event.image)
        case ItemGained():
            return replace(me, items=stacked(me.items, event.item, event.item.count))
        case ItemLost():
            return replace(me, items=stacked(me.items, event.item, -event.item.count))


def _without(me: Creature, name: str, by: str | None) -> tuple[Condition, ...]:
    return tuple(each for each in me.conditions if (each.name, each.by) != (name, by))


def stacked(items: tuple[Item, ...], item: Item, more: int) -> tuple[Item, ...]:
    """The items with more or fewer of one. Only things alike in all but number stack."""
    for place, held in enumerate(items):
        if replace(held, count=item.count) == item:
            count = held.count + more
            stack = (replace(held, count=count),) if count > 0 else ()
            return items[:place] + stack + items[place + 1 :]
    return (*items, item) if more > 0 else items
