"""Random legal play, drawn from `actions` alone, for any ruleset."""

import io
import random
from collections import Counter
from itertools import takewhile

from domain.log.entry import decode_entry, replay_whole
from domain.refusal import Refused
from domain.state import State
from domain.story import Action, DiceRolled
from projections.archive import Archive
from projections.audit import audit
from projections.narration import Narrator
from projections.views import VIEWS, render

# Left even, the referee's many tools would end every fight before a blow was struck.
WEIGHTS = {"choice.make": 60, "combat.attack": 40, "spell.attack": 15, "fight.start": 8}
WEIGHTS |= {"combat.act": 20}
RARE = {"fight.end", "character.retire", "combat.flee", "combat.surrender", "phase.end"}
RARE |= {"modules.set"}


def weight(game, type):
    # Where no blow can end a fight, fights pile up until the referee ends some.
    if type == "fight.end" and len(game.state.game.combat.fights) > 2:
        return 20
    return 0.2 if type in RARE else WEIGHTS.get(type, 1)


def command_from(action, chance):
    """A command filled in as a form would fill it, knowing no game."""
    fields, command = action.schema["properties"], dict(action.example)

    def pick(name):
        field = fields[name]
        inner = field.get("items", field)
        values = [each.value for each in action.choices.get(name, ())] or inner.get("enum")
        if field.get("type") == "boolean":
            return chance.random() < 0.5
        if not values:
            return command.get(name, "something" if name in action.only_if else None)
        if field.get("type") == "array":
            return chance.sample(values, field.get("minItems", 1))
        return chance.choice(values)

    for name in sorted(fields.keys() - action.given.keys() - action.only_if.keys() - {"type"}):
        wanted = name in action.schema["required"] or chance.random() < 0.3
        if wanted and (value := pick(name)) is not None:
            command[name] = value
    for name, needs in action.only_if.items():
        if name in fields and all(command.get(key) == value for key, value in needs.items()):
            command[name] = pick(name)
    return command


def play(game, seed, moves, steer=lambda command: command):
    """Gives how often each type of event happened."""
    chance, seen = random.Random(seed), Counter()
    members = list(game.state.table.members)
    for _ in range(moves):
        # Roles change hands, and only a referee sees that a hidden monster is to act.
        referee = next(each for each in game.state.table.members.values() if each.is_referee)
        waiting = render("waiting", game.state, referee).waiting
        assert_nothing_is_stuck(game, waiting)
        called = [wait.member or referee.id for wait in waiting if wait.kind != "referee"]
        member = chance.choice(called if called and chance.random() < 0.8 else members)
        actions = render("actions", game.state, game.member(member)).actions
        if not actions:
            continue
        alike = Counter(each.type for each in actions)
        weights = [weight(game, each.type) / alike[each.type] for each in actions]
        command = steer(command_from(chance.choices(actions, weights)[0], chance))
        fields = {f"{key}_": value for key, value in command.items() if key != "type"}
        try:
            seen.update(event["type"] for event in game.send(command["type"], by=member, **fields))
        except Refused as refusal:
            raise AssertionError(f"`actions` offered {command}, but: {refusal}") from None
    return seen


def assert_nothing_is_stuck(game, waiting):
    """Every fight waits on a choice or an action, unless all in it are helpless for good."""
    now = game.state.game
    for fight in now.combat.fights.values():
        waits = [wait for wait in waiting if wait.who in fight.sides]
        assert waits or not any(now.get(who).able for who in fight.sides), fight
    assert now.choices.open.keys() == now.choices.paused.keys()


def is_scribes(record):
    """A staged entry lacks its command, its salts or the seed of its dice."""
    events = decode_entry(record.data).events
    rolls = any(type(event) is DiceRolled and not event.by_hand for event in events)
    return (
        (type(events[0]) is Action or b'"dice.rekeyed"' in record.data)
        and all(event.salt for event in events if event.audience is not None)
        and (b'"seed.opened"' in record.data or not rolls)
    )


def assert_replays(game):
    """Each reader's own export folds to the state that their views are made from.

    It passes the audit too, as far as the first entry that a test staged with `when` or `given`.
    """
    honest = list(takewhile(is_scribes, game.records))
    for reader in game.state.table.members.values():
        export = b"\n".join(record.shown_to(reader, game.state.table) for record in honest)
        report = audit(Archive(io.BytesIO(export)))
        assert (report.verdict, report.entries) == ("sound", len(honest)), report.problem
        entries = [
            decode_entry(record.shown_to(reader, game.state.table)) for record in game.records
        ]
        folded = replay_whole(entries)
        assert folded.game == game.state.seen_by(reader)
        assert folded.table == game.state.table
        for name in VIEWS:
            assert render(name, folded, reader, entries) == render(
                name, game.state, reader, entries
            )
        narrator = Narrator(State(), reader)
        for entry in entries:
            assert all(line.strip() for _, line in narrator.lines(entry))
