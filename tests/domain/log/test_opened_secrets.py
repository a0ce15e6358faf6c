import json

import pytest

from hardtack_rules.testing import Game
from tests.support.forgery import export
from tests.support.verify import assert_chained

NOTE = {"type": "note.write", "text": "NOTE"}


def secretive():
    game = Game(players=("ann", "bob", "cy"))
    game.send("dice.roll", expression="1d6 SCREEN", visibility="blind")
    game.send("post.write", by="ann", text="WHISPER [[1d6]] [[blind: 1d6]]", to=["bob"])
    game.send("post.edit", by="ann", post=game.state.seq, text="WHISPER again")
    game.send("dice.roll", by="ann", expression="1d6 WHISPER", visibility="private")
    game.send("scene.set", name="Crypt", members=["bob"])
    game.send("post.write", by="bob", text="WHISPER in a scene")
    game.send("note.write", text="NOTE")
    game.send("post.write", text="Aloud [[blind: 1d6]]", action=NOTE)
    game.send("post.write", by="ann", text="RETRACTED")
    game.send("post.retract", by="ann", post=game.state.seq)
    return game


@pytest.mark.parametrize("notes", [False, True])
@pytest.mark.parametrize("whispers", [False, True])
def test_whispers_and_notes_open_only_when_asked_and_retractions_never(whispers, notes):
    game = secretive()
    game.send("secrets.open", last=game.state.seq, whispers=whispers, notes=notes)
    assert_chained(export(game, "cy"))
    text = json.dumps(export(game, "cy"))
    found = [word in text for word in ("SCREEN", "WHISPER", "NOTE", "RETRACTED")]
    assert found == [True, whispers, notes, False]
    assert text.count("seed.uncovered") == 1 + 2 * whispers + notes


def test_only_the_stretch_named_is_opened():
    game = Game()
    for label in ("BEFORE", "WITHIN", "AFTER"):
        game.send("dice.roll", expression=f"1d6 {label}", visibility="blind")
    game.send("secrets.open", first=5, last=5)
    text = json.dumps(export(game, "ann"))
    assert [word in text for word in ("BEFORE", "WITHIN", "AFTER")] == [False, True, False]


def test_only_a_referee_opens_and_only_what_has_happened():
    game = Game()
    assert game.refused("secrets.open", by="ann", last=1).code == "forbidden"
    assert game.refused("secrets.open", last=99).code == "not_found"
    assert game.refused("secrets.open", first=3, last=2).code == "malformed"
