"""What a spectator may write."""

import pytest

from domain.catalogue.discovery import GAMES
from hardtack_rules.testing import Game, assert_replays


def watched(ruleset="freeform"):
    game = Game(ruleset, ("ann", "sam"))
    game.send("member.role", member="sam", role="spectator")
    return game


@pytest.fixture
def game():
    game = watched()
    game.send("option.set", name="spectator_talk", value=True)
    return game


def offered(game):
    return [each["type"] for each in game.view("actions", "sam")["actions"]]


@pytest.mark.parametrize("ruleset", GAMES)
def test_they_write_only_while_the_referee_allows_it(ruleset):
    game = watched(ruleset)
    assert "spectator talk" in game.refused("post.write", by="sam", text="Hi").detail
    assert "post.write" not in offered(game)
    game.send("option.set", name="spectator talk", value="on")
    assert "post.write" in offered(game)
    game.send("post.write", by="sam", text="Hi, `[[1d6]]`")
    assert game.events("post.written")[0]["voice"] == "out_of_character"
    post = game.state.seq
    game.send("post.edit", by="sam", post=post, text="Hello")
    game.send("option.set", name="spectator talk", value="off")
    assert game.refused("post.edit", by="sam", post=post, text="Spam").code == "forbidden"
    game.send("post.retract", by="sam", post=post)
    assert_replays(game, ["actions"])


@pytest.mark.parametrize(
    "fields",
    [
        {"to": ["ann"]},
        {"scene": "Inn"},
        {"voice": "narration"},
        {"voice": "in_character"},
        {"who": "Mara"},
        {"speaker": "Mother Hobb"},
        {"awaits": ["ann"]},
        {"options": ["a", "b"]},
        {"action": {"type": "dice.roll", "expression": "d6"}},
        {"images": ["0" * 64]},
        {"text": "[[1d6]]"},
    ],
)
def test_they_write_nothing_but_talk(game, fields):
    refusal = game.refused("post.write", by="sam", **{"text": "Hi"} | fields)
    assert refusal.fields == (*fields,)


def test_they_whisper_to_referees_and_post_in_no_scene(game):
    game.send("scene.set", name="Inn", members=["ann", "sam"])
    game.send("post.write", by="sam", text="Hi")
    assert "scene" not in game.events("post.written")[0]
    game.send("post.write", by="sam", text="A word", to=["ref"])
    assert not game.events("post.written", "ann")


def test_they_touch_neither_others_posts_nor_their_old_story(game):
    game.send("post.write", by="ann", text="Mine")
    assert game.refused("post.retract", by="sam", post=game.state.seq).code == "forbidden"
    game.send("member.role", member="sam", role="referee")
    game.send("post.write", by="sam", text="Once upon a time")
    story = game.state.seq
    game.send("member.role", member="sam", role="spectator")
    assert game.refused("post.edit", by="sam", post=story, text="Twice").code == "forbidden"
