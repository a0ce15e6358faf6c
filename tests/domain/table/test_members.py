import pytest

from hardtack_rules.testing import Game, assert_replays
from tests.domain.rulesets.desperate.support import check, mara


def test_a_lent_character_is_the_borrowers_until_reclaimed():
    game = mara()
    game.when("character.lend", by="ann", to="bob")
    check(game, 5, by="bob")
    assert game.refused("check.roll", by="ann", who="Mara", task="x").code == "forbidden"
    assert game.refused("character.lend", by="bob", to="bob", for_good=True).code == "forbidden"
    game.when("character.reclaim", by="ann", who="Mara")
    assert (game["Mara"].player, game["Mara"].lender) == ("m2", None)
    assert_replays(game)


def test_a_character_handed_over_cannot_be_reclaimed():
    game = mara()
    game.when("character.lend", who="Mara", to="bob", for_good=True)
    assert "not on loan" in game.refused("character.reclaim", by="ann", who="Mara").detail


def test_a_co_referee_reads_past_secrets_and_a_campaign_keeps_a_referee():
    game = mara()
    game.when("note.write", text="swordfish")
    seq = game.state.seq
    assert "needs a referee" in game.refused("member.role", member="ref", role="player").detail
    game.when("member.role", member="bob", role="referee")
    game.when("member.role", by="bob", member="ref", role="spectator")
    assert b"swordfish" in game.shown("bob", seq)
    assert "Mara" in game.refused("member.role", by="bob", member="ann", role="spectator").detail
    assert game.refused("post.write", text="hi").code == "forbidden"


def test_only_a_referee_marks_another_away_or_revokes_their_links():
    game = mara()
    for type in ("member.away", "tokens.revoke"):
        assert game.refused(type, by="bob", member="ann").code == "forbidden"
    game.when("member.away", member="ann")
    assert game.view("campaign", "bob")["away"] == ["m2"]
    game.when("member.back", by="ann")
    assert game.view("campaign", "bob")["away"] == []


def test_a_lender_who_is_now_a_spectator_gets_nobody_back():
    game = Game("freeform")
    game.send("character.create", by="ann", name="Wren")
    game.send("character.lend", by="ann", to="bob")
    game.send("member.role", member="ann", role="spectator")
    assert "spectator" in game.refused("character.reclaim", who="Wren").detail


@pytest.mark.parametrize("way", ["status.set", "game.rewind"])
def test_a_character_who_comes_back_to_a_spectator_is_lent_to_the_referee(way):
    game = mara()
    back = {"status.set": {"who": "Mara", "status": "alive"}, "game.rewind": {"to": game.state.seq}}
    game.send("status.set", who="Mara", status="dead", reason="a rockfall")
    game.send("member.role", member="ann", role="spectator")
    game.send(way, reason="a miracle", **back[way])
    assert (game["Mara"].player, game["Mara"].lender) == ("m1", "m2")
