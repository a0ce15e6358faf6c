"""The corpus's logs: long random play, with the views that it led to."""

import json
import lzma
import random
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec import inspect

from domain.catalogue.deciding import rules_of
from domain.catalogue.discovery import GAMES
from domain.catalogue.stacking import legal_stacks
from domain.model.stored import tag_of
from domain.model.table import SERVER
from domain.table.times import stamp
from domain.text.refusal import Refused
from hardtack_rules.testing import Game, play
from tests.corpus.reading import checkpoint

STRETCH = 10
EFFECT = {"name": "dazed", "lasts": 2, "helpless": True}
BEAST = {"name": "beast", "hp": 12}


class Table:
    """Random play, and between moves the commands that `actions` does not offer."""

    def __init__(self, ruleset, modules, seed):
        self.chance = random.Random(seed)
        self.game = Game(ruleset, players=("ann", "bob", "cy"), seed=seed, modules=modules)
        self.game.ids = iter(lambda: self.chance.randbytes(4).hex(), None)
        self.monsters, self.checkpoints = [*GAMES[ruleset].bestiary], []
        self.game.send("pace.set", span="48h")
        self.attempt("content.define", effects=[EFFECT])
        self._define_every_trait()

    def attempt(self, type, by=None, **fields):
        members = self.game.state.table.members.values()
        by = by or next(each.id for each in members if each.is_referee)
        with suppress(Refused):
            return self.game.send(type, by=by, **fields)

    def _define_every_trait(self):
        """With as little said as it allows, so that its defaults are what the log rests on."""
        for kind in rules_of(self.game.state.table).traits:
            needed = (each for each in inspect.type_info(kind).fields if each.required)
            known = {"effect": "dazed", "monster": "beast", "roll": "attack", "name": "stuck"}
            words = {"to": ["fire"], "harmed_by": ["silver"], "text": "knows the old roads"}
            trait = {each.encode_name: (known | words).get(each.name, 2) for each in needed}
            trait["type"], name = tag_of(kind), f"{tag_of(kind)} beast".replace("_", " ")
            for place in ({"traits": [trait]}, {"attacks": [{"effects": [trait]}]}):
                if self.attempt("content.define", monsters=[BEAST, BEAST | {"name": name} | place]):
                    self.monsters.append(name)
                    break
            else:
                self.attempt("content.define", items=[{"name": f"{name} hide", "traits": [trait]}])

    def _steer(self, command):
        if command["type"] == "fight.start" and self.monsters:
            return command | {"monsters": [self.chance.choice(self.monsters)]}
        if command["type"] == "character.create" and self.chance.random() < 0.6:
            return command | {"orders": "none"}
        return command

    def play(self, moves):
        for _ in range(0, moves, STRETCH):
            play(self.game, self.chance.random(), min(moves, STRETCH), self._steer)
            self._between_moves()

    def _between_moves(self):
        game, chance = self.game, self.chance
        game.at = stamp(datetime.fromisoformat(game.at) + timedelta(hours=chance.randint(1, 30)))
        if (game.state.table.deadlines.alarm or "~") <= game.at:
            with suppress(Refused):
                written = game.scribe.write(
                    game.state, game._request("deadline.ring", {}), SERVER, game.at
                )
                game._keep(written.record)
        head = game.state.seq
        recent = chance.randint(max(2, head - 8), head)
        match chance.randrange(14):
            case 0:
                self.attempt("post.write", "ann", text="I pocket it [[1d20+2]]", to=["bob"])
            case 1:
                self.attempt("post.write", "bob", text="“Żywy?” she asks [[2d6 to listen]] 🐀")
                self.attempt("post.edit", "bob", post=head + 1, text="She asks again")
            case 2:
                self.attempt("post.write", "cy", text="Forget that I said this")
                self.attempt("post.retract", "cy", post=head + 1)
            case 3:
                self.attempt("game.rewind", to=recent - 1)
            case 4 | 5:
                self.attempt("roll.correct", entry=recent, by_=2, reason="higher ground")
            case 6:
                self.attempt("dice.roll", "ann", expression="4d6kh3", visibility="blind")
                self.attempt("roll.reveal", entry=head + 1)
            case 7:
                self.attempt("dice.roll", "bob", expression="3d4!+1d8rr<3; 2d20kl1>=11")
            case 8:
                self.attempt("tokens.revoke", member="cy")
            case 9:
                self.attempt("option.set", name="table_dice", value=True)
                self.attempt("dice.roll", "cy", expression="2d6", faces=[3, 5])
            case 10:
                game.rekey()
            case _:
                self.attempt(
                    "blessing.grant", who=chance.choice([*game.state.game.party.characters, "?"])
                )

    def switch_to(self, stack):
        """The rules change only with no fight on and no choice open."""
        while (now := self.game.state.game).choices.open or now.combat.fights:
            if choice := next(iter(now.choices.open.values()), None):
                done = self.attempt(
                    "choice.make", choice=choice.id, option=choice.question.options[0].name
                )
            else:
                done = self.attempt(
                    "fight.end", outcome="truce", fight=next(iter(now.combat.fights))
                )
            assert done
        playing = self.game.state.table.modules
        off, on = sorted({*playing} - {*stack}), sorted({*stack} - {*playing})
        return not (off or on) or self.attempt("modules.set", on=on, off=off)

    def mark(self):
        self.checkpoints.append(checkpoint(self.game))

    def save(self, path):
        self.mark()
        path.parent.mkdir(parents=True, exist_ok=True)
        log = b"".join(record.data + b"\n" for record in self.game.records)
        path.with_suffix(".jsonl.xz").write_bytes(lzma.compress(log))
        views = json.dumps(self.checkpoints).encode()
        path.with_suffix(".views.json.xz").write_bytes(lzma.compress(views))


def campaign(folder, ruleset, name, modules, moves):
    table = Table(ruleset, modules, f"{ruleset} {name}")
    for _ in range(3):
        table.play(moves // 3)
        table.mark()
    table.play(STRETCH)
    table.save(folder / ruleset / name)


def opened_up(folder, ruleset):
    """With reminders and portraits, and with its secrets opened at the end."""
    table = Table(ruleset, (), f"{ruleset} opened")
    table.game.send("pace.set", reminders=["30h"])
    table.play(150)
    for who in table.game.state.game.party.characters:
        table.attempt("portrait.set", who=who, image="ab" * 32)
    assert table.attempt("secrets.open", last=table.game.state.seq - 20, whispers=True)
    table.save(folder / ruleset / "opened")


def tour(folder, ruleset):
    """One campaign that plays a while under every stack. Some refuse a party as it then is."""
    left, number = legal_stacks(ruleset), 0
    while left:
        number += 1
        table, refused = Table(ruleset, left[0], f"{ruleset} tour {number}"), []
        for place, stack in enumerate(left[:60]):
            if not table.switch_to(stack):
                refused.append(stack)
                continue
            table.play(STRETCH)
            if place % 20 == 10:
                table.mark()
        table.save(folder / ruleset / f"tour-{number}")
        left = refused + left[60:]


def write_logs(folder):
    for ruleset in GAMES:
        stacks = legal_stacks(ruleset)
        campaign(folder, ruleset, "bare", (), 1200)
        opened_up(folder, ruleset)
        for (name,) in (each for each in stacks if len(each) == 1):
            campaign(folder, ruleset, name, (name,), 210)
        fullest = [one for one in stacks if one and not any({*one} < {*other} for other in stacks)]
        for number, stack in enumerate(fullest, 1):
            campaign(folder, ruleset, f"fullest-{number}", stack, 600)
        if fullest:
            tour(folder, ruleset)
