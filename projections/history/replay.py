"""One step of a replay: the entry, what it changed, and the sheets as they then stood."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct, json

from domain.catalogue.deciding import rules_of
from domain.log.entry import decode_entry
from domain.log.record import Record
from domain.model.creature import Creature
from domain.model.rewinds import taken_back
from domain.model.state import Game, State
from domain.model.table import Member, Table
from projections.narration.narrator import Narrator
from projections.narration.posts import Edit
from projections.views.lens import View
from projections.views.named import render


class Difference(Struct):
    who: str
    name: str
    what: str
    before: int | str | None
    after: int | str | None


class Reading(Struct):
    """Someone's health, in the measure that the game uses. Lower is worse."""

    who: str
    name: str
    status: str
    label: str
    value: int
    max: int | None


class Frame(Struct):
    seq: int
    entry: Any
    """As its reader may see it, with narration in `text`."""
    undone: bool
    """A rewind took back some of it."""
    undone_lines: list[int]
    """Which lines of its `text`, from 0."""
    rewound: bool
    """A rewind has gone back past it, so its sheets are no longer part of the story."""
    changes: list[Difference]
    party: View | None
    combat: View | None
    health: list[Reading] | None
    """These three are null when they are as in the frame before."""


def frame(
    before: State,
    record: Record,
    after: State,
    reader: Member,
    now: Table,
    whole: bool,
    edit: Edit | None = None,
) -> Frame:
    """`now` is the latest table, since a retraction or a rewind reaches back."""
    shown = record.shown_to(reader, now)
    decoded = decode_entry(shown)
    told = Narrator(before, reader).texts(decoded, edit=edit)
    entry = json.decode(shown) | {"text": "\n".join(text for _, text in told)}
    gone = taken_back(record.seq, decoded.events, now)
    sources = (event for event, text in told for _ in text.split("\n"))
    struck = [place for place, event in enumerate(sources) if event in gone]
    old, new = before.seen_by(reader), after.seen_by(reader)
    moved = whole or old != new
    party, combat = (render(name, after, reader) if moved else None for name in ("party", "combat"))
    changes = list(_differences(old, new, after)) if moved else []
    health = list(_readings(old, new, after)) if moved else None
    rewound = now.is_undone(record.seq)
    return Frame(record.seq, entry, bool(struck), struck, rewound, changes, party, combat, health)


def _readings(old: Game, new: Game, state: State) -> Iterator[Reading]:
    """Whoever has just fallen is read once more, so that their line shows the last blow."""
    health = rules_of(state.table).gauge
    for who in dict.fromkeys(each.id for each in (*new.creatures(), *old.creatures())):
        if (me := new.get(who)) and (gauge := health(me)):
            yield Reading(who, me.name, me.status, gauge.label, gauge.value, gauge.max)


def _differences(old: Game, new: Game, state: State) -> Iterator[Difference]:
    label = rules_of(state.table).label
    for who in dict.fromkeys(each.id for each in (*old.creatures(), *new.creatures())):
        was, me = old.get(who), new.get(who)
        if was is None or me is None:
            known = me or was
            assert known
            yield Difference(
                who, known.name, "on stage", "yes" if was else None, "yes" if me else None
            )
            continue
        then, now = _features(was, old, label), _features(me, new, label)
        for what in then | now:
            if then.get(what) != now.get(what):
                yield Difference(who, me.name, what, then.get(what), now.get(what))


def _features(me: Creature, game: Game, label: Callable[[str], str]) -> dict[str, int | str]:
    return {
        **{label(name): value for name, value in game.numbers(me.id).items()},
        **{item.name: item.count for item in me.items},
        **{each.name: "yes" for each in me.conditions},
        "status": me.status,
    }
