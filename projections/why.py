"""The entries that made a tracked number what it is."""

from collections.abc import Iterator

from msgspec import Struct

from domain.aggregates.creature import CreatureDescribed
from domain.aggregates.party import CharacterCreated
from domain.aggregates.table import SERVER
from domain.aggregates.wealth import POT
from domain.engine.scene import Scene
from domain.entry import Entry
from domain.event import Change
from domain.words import find, words


class Cause(Struct):
    seq: int
    at: str
    sender: str
    by: int
    value: int
    reason: str
    undone: bool


class Why(Struct):
    who: str
    name: str
    number: str
    label: str
    value: int
    causes: list[Cause]
    """The latest, oldest first. Ask again with an earlier `at` for those before."""


def asked(scene: Scene, who: str, number: str) -> Why:
    """With no causes yet. It refuses a number that the reader cannot see."""
    is_pot = words(who) == (POT,)
    id, name = (POT, "The party") if is_pot else ((c := scene.creature(who)).id, c.name)
    numbers, label = scene.game.numbers(id), scene.rules.label
    key = number if number in numbers else find(number, numbers, label, f"number of {name}'s")
    return Why(id, name, key, label(key), numbers[key], [])


def causes(why: Why, entry: Entry, now: Scene) -> Iterator[Cause]:
    sender, undone = now.table.members.get(entry.actor, SERVER).name, now.table.is_undone(entry.seq)
    for event in entry.events:
        match event:
            case Change() if (event.who, event.name) == (why.who, why.number):
                by, value, reason = event.by, event.value, event.reason
            case CharacterCreated(character=c) if c.id == why.who and why.number in c.numbers:
                by = value = c.numbers[why.number]
                reason = "creation"
            case CreatureDescribed() if event.who == why.who and why.number in event.numbers:
                by, value, reason = 0, event.numbers[why.number], "its statistics"
            case _:
                continue
        yield Cause(entry.seq, entry.at, sender, by, value, reason, undone)
