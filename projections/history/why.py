"""The entries that made a tracked number what it is."""

from collections.abc import Iterator

from msgspec import Struct

from domain.engine.context import Context
from domain.model.creature import CreatureDescribed
from domain.model.entry import Entry
from domain.model.event import Change
from domain.model.party import CharacterCreated
from domain.model.table import SERVER
from domain.model.wealth import POT
from domain.text.words import find, words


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


def asked(context: Context, who: str, number: str | None) -> Why:
    """With no causes yet. It refuses a number that the reader cannot see."""
    me = None if words(who) == (POT,) else context.creature(who)
    id, name = (me.id, me.name) if me else (POT, "The party")
    numbers, label = context.game.numbers(id), context.rules.label
    gauge = context.rules.health.gauge(me) if me else None
    if gauge:
        numbers = {gauge.number: 0, "hp": 0} | numbers
    typed = number or "hp"
    key = typed if typed in numbers else find(typed, numbers, label, f"number of {name}'s")
    # Where hit points go unused, whoever asks after them means what the game has in their place.
    key = gauge.number if gauge and key == "hp" else key
    return Why(id, name, key, label(key), numbers[key], [])


def causes(why: Why, entry: Entry, now: Context) -> Iterator[Cause]:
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
