import json

import pytest

from hardtack_rules.testing import Game, assert_replays, d
from tests.domain.rulesets.desperate.support import fight, hero, mara
from tests.support.verify import assert_chained


def post(game, text, by="ann", **fields):
    game.when("post.write", by=by, text=text, **fields)
    return game.events("post.written")[0]


def test_the_voice_follows_who_writes_unless_they_say():
    game = mara()
    assert post(game, "Hm.")["speaker"] == game["Mara"].id
    assert post(game, "brb", voice="out_of_character").keys().isdisjoint({"speaker"})
    assert post(game, "Hello", by="bob")["voice"] == "out_of_character"
    assert post(game, "Rain.", by="ref")["voice"] == "narration"
    assert game.refused("post.write", by="ann", text="x", voice="narration").code == "forbidden"
    assert game.refused("post.write", by="bob", text="x", who="Mara").code == "forbidden"


def test_inline_dice_are_rolled_in_order_but_not_in_code_or_when_escaped():
    game = Game()
    text = r"I listen [[1d6<=2]], `[[1d4]]`, \[[1d4]] and stab [[1d8[steel]+1 hard]]"
    post(game, text, dice=[2, *d(8, 5)])
    assert [(r["marker"], r["total"], r.get("success")) for r in game.rolls()] == [
        ("1d6<=2", 2, True),
        ("1d8[steel]+1 hard", 6, None),
    ]


def test_a_post_with_bad_dice_is_refused_whole():
    refusal = Game().refused("post.write", by="ann", text="[[1d6]] then [[1d20+]]")
    assert refusal.code == "bad_dice" and "[[1d20+]]" in refusal.detail
    assert Game().refused("post.write", by="ann", text="[[d6]]" * 21).code == "over_limit"


def test_dice_are_no_more_public_than_their_post_and_can_be_less():
    game = Game(players=("ann", "bob", "cy"))
    post(game, "[[1d6]] [[private: 1d6]] [[Blind: 1d6]]", to=["bob"], dice=[1, 2, 3])
    seen = {
        m: [r["total"] for r in game.events("dice.rolled", m)] for m in ("ref", "ann", "bob", "cy")
    }
    assert seen == {"ref": [1, 2, 3], "ann": [1, 2], "bob": [1], "cy": []}


def test_a_post_carries_an_action_and_both_stand_or_fall_together():
    game = fight(mara())
    post(game, "For the salt!", action={"type": "combat.attack", "target": "orc"}, dice=[6, 4])
    assert game.numbers("Orc")["hp"] == 16
    late = game.refused("post.write", by="ann", text="Again!", action={"type": "combat.attack"})
    assert late.code == "not_your_turn"
    for smuggled, code in [
        ({"type": "session.open"}, "forbidden"),
        ({"type": "post.write", "text": "x"}, "malformed"),
    ]:
        assert game.refused("post.write", by="ann", text="x", action=smuggled).code == code


def test_an_edit_never_rolls_again_and_the_old_wording_stays():
    game = Game()
    post(game, "I stab [[1d20]]", dice=d(20, 3))
    seq = game.state.seq
    for text in ("I lunge [[1d20]] [[1d20]]", "I only watch"):
        game.when("post.edit", by="ann", post=seq, text=text)
        assert game.events("post.edited", "bob")[0]["text"] == text
    assert b"I stab" in game.shown("bob", seq) and b"dice.rolled" in game.shown("bob", seq)
    assert game.refused("post.edit", by="bob", post=seq, text="x").code == "forbidden"
    assert game.refused("post.edit", by="ann", post=1, text="x").code == "not_found"
    assert game.refused("post.edit", by="ann", post=99, text="x").code == "not_found"


@pytest.mark.parametrize("by", ["ann", "ref"])
def test_a_retraction_seals_every_version_leaves_the_rolls_and_keeps_the_chain(by):
    game = Game()
    game.send("post.write", by="ann", text="ring 555-0100 [[1d6]]")
    seq = game.state.seq
    game.send("post.edit", by="ann", post=seq, text="ring 555-0199")
    assert game.refused("post.retract", by="bob", post=seq).code == "forbidden"
    game.send("post.retract", by=by, post=seq)
    for reader in ("ann", "bob"):
        log = [game.shown(reader, each.seq) for each in game.records]
        assert b"555-01" not in b"".join(log) and b"dice.rolled" in log[seq - 1]
        assert_chained([json.loads(each) for each in log])
    assert b"555-0100" in game.shown("ref", seq)
    assert "retracted" in game.refused("post.edit", by="ann", post=seq, text="x").detail
    assert_replays(game)


def test_a_private_scene_takes_its_members_story_posts():
    game = hero(mara(), "Osk", by="bob")
    game.when("scene.set", name="The crypt", members=["Mara"])
    assert post(game, "A lid moves.")["audience"] == ["m2"]
    assert post(game, "back Tuesday", voice="out_of_character")["audience"] == "all"
    assert post(game, "HELP!", scene="all")["audience"] == "all"
    assert post(game, "Dust.", by="ref", scene="crypt")["audience"] == ["m1", "m2"]
    assert game.refused("post.write", by="bob", text="x", scene="crypt").code == "not_found"
    game.when("scene.set", name="the crypt")
    assert post(game, "Out at last.")["audience"] == "all"
