"""Given, when, then, with no server. Every `when` rebuilds state from the encoded entry."""

import copy
import json
import random
from itertools import count

import pytest
from msgspec import to_builtins

from domain.engine.decide import decide
from domain.engine.reading import read_request
from domain.entry import Past
from domain.log.entry import decode_entry, replay
from domain.log.record import Record
from domain.log.scribe import Charter, Scribe
from domain.refusal import Refused
from domain.rulesets import rules_of
from domain.state import State
from projections.narration import Narrator
from projections.views import MARKS, render

AT = "2027-01-01T21:00:00.000Z"


class Scripted:
    """A missing, unused or wrong-sized die fails the test. A bare number is a d6's face."""

    def __init__(self, dice):
        self.left = [each if isinstance(each, tuple) else (6, each) for each in dice]

    def public(self, sides):
        assert self.left, f"the rules asked for a d{sides} that the test did not give"
        given, face = self.left.pop(0)
        assert given == sides, f"the rules asked for a d{sides}, not a d{given}"
        return face

    hidden = public


def d(sides, *faces):
    return [(sides, face) for face in faces]


class Game:
    """A campaign whose members go by name. The referee is "ref"."""

    def __init__(self, ruleset="desperate", players=("ann", "bob"), seed=0, modules=(), **options):
        chance = random.Random(seed)
        self.scribe = Scribe("key", chance.randbytes(32), lambda: chance.randbytes(16).hex())
        self.ids, self.at = count(1), AT
        self.state, self.records, self.states = State(), [], [State()]
        self._keep(self.scribe.found(Charter("Test", ruleset, modules, options, "ref"), AT).record)
        for name in players:
            self.send("member.add", name=name)

    @classmethod
    def opened(cls, lines):
        """From a stored log. Its dice secret stayed behind, so `rekey` comes before any play."""
        game = cls(players=(), seed=99)
        game.state, game.records, game.states = State(), [], [State()]
        game.ids = count(10**6)
        game.take(lines)
        return game

    def take(self, lines):
        for line in lines:
            self._fold(Record.read(line))
            self.at = max(self.at, self.records[-1].at)

    def rekey(self):
        self._keep(self.scribe.rekey(self.state, "a test", self.at).record)

    def copy(self):
        other = copy.copy(self)
        other.records, other.states = [*self.records], [*self.states]
        return other

    def member(self, name):
        members = self.state.table.members
        return members.get(name) or next(each for each in members.values() if each.name == name)

    def _request(self, type, fields):
        fields = {key.rstrip("_"): value for key, value in fields.items()}
        body = json.loads(json.dumps({"id": f"k{next(self.ids)}", "type": type, **fields}))
        return read_request(rules_of(self.state.table), body)

    def _past(self, request, sender):
        if (cited := request.command.cites(self.state)) is None:
            return Past()
        shown = [decode_entry(record.shown_to(sender, self.state.table)) for record in self.records]
        state = None if cited.state is None else self.state_at(cited.state)
        return Past(tuple(shown[cited.first - 1 : cited.last]), state, cited.images)

    def state_at(self, seq):
        return self.states[seq]

    def _keep(self, record):
        self._fold(record)
        return self.events()

    def _fold(self, record):
        self.before = self.state
        self.records.append(record)
        self.state = replay(
            self.state,
            [decode_entry(record.data)],
            dict(enumerate(self.states)) if b"game.rewound" in record.data else {},
        )
        self.states.append(self.state)

    def send(self, type, /, by="ref", **fields):
        """With the server's committed dice. Gives the entry's events as JSON."""
        request, sender = self._request(type, fields), self.member(by)
        written = self.scribe.write(
            self.state, request, sender, self.at, self._past(request, sender)
        )
        events = self._keep(written.record)
        assert self.state == written.state
        return events

    def when(self, type, /, by="ref", dice=(), **fields):
        """With the dice given, in the order the rules ask for them. `by_` is a field `by`."""
        request, sender, scripted = self._request(type, fields), self.member(by), Scripted(dice)
        tx = decide(self.state, request, sender, self.at, scripted, self._past(request, sender))
        assert not scripted.left, f"dice left unused: {scripted.left}"
        seq, id = self.state.seq + 1, request.envelope.id
        return self._keep(Record.write(self.state.hash, seq, id, self.at, sender.id, tx.events))

    def choose(self, option, by="ref", dice=(), **fields):
        return self.when("choice.make", by=by, dice=dice, option=option, **fields)

    def refused(self, type, /, by="ref", **fields):
        """Gives the refusal, having shown that it came before any die."""
        with pytest.raises(Refused) as caught:
            request, sender = self._request(type, fields), self.member(by)
            decide(self.state, request, sender, self.at, Scripted(()), self._past(request, sender))
        return caught.value

    def shown(self, reader="ref", seq=None):
        """An entry, by default the latest, as this reader gets it."""
        return self.records[(seq or self.state.seq) - 1].shown_to(
            self.member(reader), self.state.table
        )

    def events(self, type=None, reader="ref"):
        events = json.loads(self.shown(reader))["events"] if self.state.seq else []
        return [each for each in events if type in (None, each["type"])]

    def rolls(self, purpose=None):
        return [each for each in self.events("dice.rolled") if purpose in (None, each["purpose"])]

    def text(self, reader="ref"):
        return Narrator(self.before, self.member(reader)).tell(decode_entry(self.shown(reader)))

    def view(self, name, reader="ref"):
        entries = [
            decode_entry(each.shown_to(self.member(reader), self.state.table))
            for each in self.records
            if name in MARKS
        ]
        return json.loads(
            json.dumps(to_builtins(render(name, self.state, self.member(reader), entries)))
        )

    def __getitem__(self, name):
        """The latest creature of that name, as the referee sees it."""
        game = self.state.game
        return [c for c in (*game.party.fallen.values(), *game.creatures()) if c.name == name][-1]

    def numbers(self, name):
        return self.state.game.numbers(self[name].id)

    @property
    def fight(self):
        (fight,) = self.state.game.combat.fights.values()
        return fight

    @property
    def questions(self):
        return [each.question for each in self.state.game.choices.open.values()]
