"""Setting anything on any sheet. Each says why, and is marked as the referee's doing."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from domain.aggregates.creature import (
    Condition,
    ConditionGained,
    Creature,
    CreatureDescribed,
    Fact,
    FactRecorded,
    NumberChanged,
    Status,
    StatusChanged,
    Unit,
)
from domain.engine.command import Offer, Pick, RefereeCommand, picks
from domain.engine.procedure import emit
from domain.engine.scene import Scene
from domain.engine.tx import Tx
from domain.event import REFEREES, Audience
from domain.gear.items import LoadChanged
from domain.play.attack import Die, Harm
from domain.play.characters import require_name_free
from domain.play.conditions import end
from domain.play.effects import Effect, Impose
from domain.play.fights import Leave
from domain.refusal import require
from domain.step import Step, Steps
from domain.story import NoteWritten, Overruled
from domain.words import Amount, Count, Line, Name, Text, find, words

RULING = "the referee's ruling"


class Override(RefereeCommand, frozen=True, kw_only=True):
    argument: ClassVar = "who"
    example: ClassVar = {"reason": "the fiction demands it"}

    who: Name
    reason: Line

    def overruled(self, creature: Creature, hidden: bool = False) -> Steps:
        return emit(Overruled(self.reason, creature.id, audience=REFEREES if hidden else None))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        return (Offer(choices={"who": picks(scene.controlled())}),)


Hidden = Annotated[bool, Meta(description="Keep it from the players")]


def _existing(typed: str, names: dict[str, str]) -> str | None:
    """By key or by label, in full."""
    return next((k for k, label in names.items() if words(typed) in (words(k), words(label))), None)


class PutNumber(Step, frozen=True, tag="put_number"):
    who: str
    name: str
    value: int
    reason: str
    hidden: bool = False

    def run(self, tx: Tx) -> Steps:
        who, name, shown = self.who, self.name, tx.public.numbers(self.who)
        is_new = name not in tx.game.numbers(who)
        is_open = name in shown or name in tx.rules.purse
        secret = not is_open and (self.hidden or not is_new or tx[who].kind == "monster")
        tx.emit(Overruled(self.reason, who, audience=REFEREES if secret or self.hidden else None))
        # The players may see the change, or a death by it, and still not be told the reason.
        told = RULING if secret or self.hidden else self.reason
        if self.hidden and is_open:
            tx.emit(Overruled(RULING, who))
        if secret and is_new:
            tx.emit(
                NumberChanged(who, name, self.value, self.value, self.reason, audience=REFEREES)
            )
        else:
            tx.set(who, name, self.value, told if is_open else self.reason)
        is_wounded = name == "hp" and tx[who].alive
        return tx.rules.fall(tx, tx[who], Harm(who, told)) if is_wounded else (LoadChanged(who),)


class SetNumber(Override, frozen=True, tag="number.set"):
    """Set any number on a sheet, or move it `by` some amount."""

    verb: ClassVar = "set"
    example: ClassVar = {**Override.example, "by": 1}

    number: Name
    value: Amount | None = None
    by: Amount | None = None
    new: Annotated[bool, Meta(description="Add a number that the sheet does not have")] = False
    hidden: Hidden = False

    def plan(self, scene: Scene) -> Steps:
        creature, rules = scene.creature(self.who), scene.rules
        require((self.value is None) != (self.by is None), "Give `value` or `by`.", "malformed")
        numbers = scene.game.numbers(creature.id)
        labels = {name: rules.label(name) for name in numbers}
        name = _existing(self.number, {**rules.labels, **labels})
        name = name or (
            self.number if self.new else find(self.number, labels, rules.label, "number")
        )
        value = numbers.get(name, 0) + self.by if self.by is not None else self.value or 0
        require(abs(value) <= 10**9, "A number stays within a thousand million.", "over_limit")
        require(name in numbers or len(numbers) < 200, "A sheet holds 200 numbers.", "over_limit")
        return (PutNumber(creature.id, name, value, self.reason, self.hidden),)

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        for each in scene.controlled():
            numbers = tuple(Pick(n, scene.rules.label(n)) for n in scene.game.numbers(each.id))
            label = f"Set a number of {each.name}'s"
            yield Offer(label=label, given={"who": each.id}, choices={"number": numbers})


class PutFact(Step, frozen=True, tag="put_fact"):
    who: str
    name: str
    value: Fact | None
    reason: str

    def run(self, tx: Tx) -> Steps:
        me, shown = tx[self.who], tx.public.get(self.who)
        is_new = self.name not in me.facts and me.kind != "monster"
        is_open = is_new or (shown and self.name in shown.facts)
        tx.emit(Overruled(self.reason, me.id, audience=None if is_open else REFEREES))
        tx.record(self.who, self.name, self.value)
        return ()


class SetFact(Override, frozen=True, tag="fact.set"):
    """Write a line on a sheet, or with no `value` strike it off. The fact `name` renames."""

    verb: ClassVar = "write"
    example: ClassVar = {**Override.example, "fact": "scar", "value": "across one cheek"}

    fact: Name
    value: Line | None = None
    hidden: Hidden = False

    def plan(self, scene: Scene) -> Steps:
        creature, rules = scene.creature(self.who), scene.rules
        id, noted = creature.id, self.overruled(creature, self.hidden)
        if words(self.fact) == ("name",):
            require(
                self.value and len(self.value) <= 100, "Give a `value` of up to 100 characters."
            )
            require(
                creature.kind == "monster" or not self.hidden,
                "Only a monster's name can be hidden.",
            )
            require_name_free(scene, str(self.value))
            audience: Audience = REFEREES if self.hidden else None
            return noted + emit(CreatureDescribed(id, str(self.value), audience=audience))
        name = _existing(self.fact, {each: each for each in creature.facts}) or self.fact
        require(
            name in creature.facts or len(creature.facts) < 200,
            "A sheet holds 200 lines.",
            "over_limit",
        )
        value: Fact | None = self.value
        if self.value and isinstance(creature.facts.get(name), tuple):
            value = tuple(filter(None, map(str.strip, self.value.split(","))))
        # The rules take some facts for names, such as a weapon's.
        require(
            name in rules.labels
            or all(
                len(each) <= 100 for each in ((value,) if isinstance(value, str) else value or ())
            ),
            "That `value` is over 100 characters. A note can hold more.",
            "over_limit",
        )
        if name in rules.fixed_facts:
            value = find(self.value or "", rules.fixed_facts[name], str, name)
        if self.hidden:
            return noted + emit(FactRecorded(id, name, value, audience=REFEREES))
        return (PutFact(id, name, value, self.reason),)


class SetCondition(Override, frozen=True, tag="condition.set"):
    """Give someone any condition, or one of the campaign's own effects."""

    verb: ClassVar = "afflict"
    example: ClassVar = {**Override.example, "condition": "blinded", "lasts": 2}

    condition: Name
    lasts: Count | None = None
    unit: Unit = "round"
    helpless: bool = False
    hidden: Hidden = False

    def plan(self, scene: Scene) -> Steps:
        creature = scene.living(self.who)
        noted, audience = self.overruled(creature, self.hidden), REFEREES if self.hidden else None
        if effect := scene.game.library.get(Effect, self.condition):
            return (*noted, Impose(creature.id, effect, self.lasts, self.hidden))
        condition = Condition(self.condition, None, self.lasts, self.unit, self.helpless)
        return noted + emit(ConditionGained(creature.id, condition, audience=audience))


class Restore(Step, frozen=True, tag="restore"):
    who: str
    reason: str
    hp: int = 0

    def run(self, tx: Tx) -> Steps:
        for condition in tx[self.who].conditions:
            end(tx, self.who, condition, self.reason)
        tx.emit(StatusChanged(self.who, "alive", self.reason))
        if "hp" in tx[self.who].numbers:
            if tx.number(self.who, "max_hp") < self.hp:
                tx.set(self.who, "max_hp", self.hp, self.reason)
            tx.set(self.who, "hp", self.hp, self.reason)
        return ()


class SetStatus(Override, frozen=True, tag="status.set"):
    """Kill someone outright, retire them, or bring them back."""

    verb: ClassVar = "make"

    status: Status

    def plan(self, scene: Scene) -> Steps:
        is_return = self.status == "alive"
        creature = scene.fallen(self.who) if is_return else scene.living(self.who)
        id, noted = creature.id, self.overruled(creature)
        if is_return:
            require_name_free(scene, creature.name)
            return (*noted, Restore(id, self.reason, max(0, creature.numbers.get("hp", 0))))
        if self.status == "dead":
            return (*noted, Die(id, self.reason))
        require(creature.kind != "monster", "Monsters do not retire.")
        leave = (Leave(id, "removed"),)
        return noted + leave + emit(StatusChanged(id, "retired", self.reason))

    @classmethod
    def offers(cls, scene: Scene) -> Iterable[Offer]:
        living, fallen = picks(scene.controlled()), picks(scene.game.party.fallen.values())
        yield Offer(label="Kill someone", given={"status": "dead"}, choices={"who": living})
        yield Offer(label="Bring someone back", given={"status": "alive"}, choices={"who": fallen})


class WriteNote(RefereeCommand, frozen=True, tag="note.write"):
    """Keep a note that only referees can read."""

    verb: ClassVar = "note"
    argument: ClassVar = "text"
    example: ClassVar = {"text": "The innkeeper is lying."}

    text: Text
    about: Name | None = None

    def plan(self, scene: Scene) -> Steps:
        about = self.about and scene.creature(self.about).id
        return emit(NoteWritten(self.text, about, audience=REFEREES))
