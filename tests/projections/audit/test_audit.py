"""Honest logs pass, for every reader, and what cannot be checked is counted apart."""

import io
import json
import random

import pytest
from msgspec.structs import replace

from domain.log.entry import decode_entry
from domain.model.table import SERVER
from hardtack_rules.testing import Game, play
from projections.audit import Head, audit
from projections.audit.proof import prove
from projections.audit.report import Unverified
from projections.history.archive import Archive
from tests.domain.rulesets.desperate.support import BASICS, FIGHTER
from tests.support.forgery import audited, event, export


def rekey(game):
    game.scribe = replace(game.scribe, key=f"key{game.state.seq}", secret=b"new" * 11)
    game._keep(game.scribe.rekey(game.state, "a test", game.at).record)


def assert_sound(game):
    for reader in game.state.table.members:
        report = audited(export(game, reader), kept=Head(game.state.seq, game.state.hash))
        assert (report.problem, report.verdict, report.bad_entry) == (None, "sound", None)


@pytest.mark.parametrize("first", ["", "[[d6]]", "[[blind: d6]]"])
@pytest.mark.parametrize("marker", ["0d6", "blind: 0d6", "0d6+2", "5", "blind: 5", "d1"])
def test_a_roll_that_needs_no_chance_is_sound(first, marker):
    game = Game()
    game.send("post.write", by="ann", text=f"{first} [[{marker}]]")
    assert_sound(game)
    assert proof(game, game.state.seq, "ann").holds


def test_a_log_with_everything_in_it_is_sound_for_every_reader():
    game = Game(table_dice=True)
    game.send("member.add", name="cy", role="spectator")
    game.send("character.create", by="ann", **BASICS | FIGHTER)
    game.send("check.roll", by="ann", task="climb")
    game.send("roll.correct", entry=game.state.seq, by_=3, reason="a rope")
    game.send("game.rewind", to=5)
    game.send("post.write", by="bob", text="555 0100 [[blind: 1d6]]", images=["ab" * 32])
    post = game.state.seq
    game.send("post.edit", by="bob", post=post, text="555 0101")
    game.send("post.retract", by="bob", post=post)
    game.send("roll.reveal", entry=post)
    game.send("portrait.set", by="ann", image="ab" * 32)
    rekey(game)
    game.send("dice.roll", by="bob", expression="4d6kh3", faces=[1, 2, 3, 4])
    game.send("pace.set", span="1 day")
    game.send("check.call", command={"type": "check.roll", "task": "duck"})
    game.at, member = "2027-01-09T00:00:00.000Z", game.member
    game.member = lambda name: SERVER if name == "server" else member(name)
    game.send("deadline.ring", by="server")
    assert game.events("deadline.passed")
    assert_sound(game)
    game.send("secrets.open", last=game.state.seq)
    assert_sound(game)
    assert audited(export(game)).decided_again == game.state.seq - 2


@pytest.mark.parametrize("seed", range(3))
def test_any_stretch_of_secrets_can_be_opened(seed):
    game = Game(seed=seed)
    game.send("monsters.add", monsters=[{"monster": "orc", "hidden": True}])
    game.send("damage.deal", targets=["Orc"], dice="1")
    play(game, seed, moves=80)
    referee = next(each.id for each in game.state.table.members.values() if each.is_referee)
    game.send(
        "secrets.open", by=referee, first=5, last=random.Random(seed).randrange(40, game.state.seq)
    )
    assert_sound(game)


def test_what_cannot_be_verified_is_counted_apart():
    game = Game(table_dice=True)
    game.send("dice.roll", by="ann", expression="3d6")
    game.send("dice.roll", by="ann", expression="1d6", faces=[4])
    game.send("dice.roll", expression="1d6")
    game.send("post.write", by="ann", text="[[private: 1d6]] [[blind: 1d6]]")
    game.send("game.rewind", to=3)
    rekey(game)
    common = Unverified(table_dice=1, rolls_on_trust=1, overrides=1, rekeys=1)
    whole, anns = audited(export(game)), audited(export(game, "ann"))
    assert (whole.rolls, whole.dice, whole.decided_again, whole.unverified) == (4, 6, 7, common)
    assert (anns.rolls, anns.dice, anns.decided_again) == (2, 4, 2)
    assert anns.unverified == replace(common, sealed_events=6, hidden_rolls=1, undecided=5)


def test_a_file_as_an_editor_saves_it_audits_the_same():
    game = Game()
    game.send("post.write", by="ann", text="é\u2028𝄞 [[2d6]]")
    lines = (json.dumps(dict(reversed(each.items())) | {"text": "told"}) for each in export(game))
    saved = ("\r\n\r\n".join(lines) + "\r\n").encode("utf-8-sig")
    assert audit(Archive(io.BytesIO(saved))) == audited(export(game))


@pytest.mark.parametrize("line", [b'{"seq": 4, "id', b"[1]", b"{}", b"\xff\xfe", b"[" * 10**5])
def test_a_torn_or_foreign_line_is_unreadable_and_named(line):
    report = audit(Archive(io.BytesIO(b"\n".join([*(r.data for r in Game().records), line]))))
    assert (report.verdict, report.bad_entry) == ("unreadable", 4)
    assert report.problem.startswith("Line 4 ")


def test_an_empty_file_is_unreadable():
    assert audited([]).verdict == "unreadable"


def proof(game, seq, reader, change=lambda entry: None):
    entries = export(game, reader)
    change(entries[seq - 1])
    entry, *later = (decode_entry(json.dumps(each)) for each in entries[seq - 1 :])
    return prove(game.states[seq - 1], entry, game.member(reader), later, False)


def test_a_proof_gives_the_faces_the_seed_and_later_corrections():
    game = Game()
    game.send("dice.roll", by="ann", expression="2d6+1")
    faces = game.rolls()[0]["dice"][0]["faces"]
    game.send("roll.correct", entry=4, by_=2, reason="high ground")
    shown = proof(game, 4, "bob")
    assert shown.holds and list(shown.rolls[0].dice[0].faces) == faces
    assert shown.commitment == game.states[3].table.seeds["m2"].commitment
    assert [(each.seq, "high ground" in each.text) for each in shown.later] == [(5, True)]
    forged = proof(game, 4, "bob", lambda entry: event(entry, "dice.rolled").update(total=99))
    assert not forged.holds and "99" in forged.problem == forged.rolls[0].basis


def test_a_revealed_roll_is_in_the_proofs_of_both_entries():
    game = Game()
    game.send("dice.roll", expression="1d20", visibility="blind")
    faces = game.rolls()[0]["dice"][0]["faces"]
    game.send("roll.reveal", entry=4)
    game.send("roll.correct", entry=4, by_=2, reason="high ground")
    for reader in ("ref", "bob"):
        rolled, revealed, corrected = (proof(game, seq, reader) for seq in (4, 5, 6))
        for shown in (rolled, revealed):
            assert [list(each.dice[0].faces) for each in shown.rolls] == [faces]
        assert (rolled.about, revealed.about) == ([], [4])
    assert proof(game, 6, "ref").about == [4]
    assert corrected.about or corrected.sealed_events


def test_a_proof_tells_nothing_of_a_blind_roll():
    game = Game()
    game.send("dice.roll", by="ann", expression="1d20", visibility="blind")
    shown = proof(game, 4, "ann")
    assert (shown.rolls, shown.covered, shown.sealed_events) == ([], None, 2)
    assert proof(game, 4, "ref").covered
