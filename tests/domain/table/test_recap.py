from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate.support import fight, mara


def recap(game, **fields):
    game.send("session.next", **fields)
    (told,) = game.events("session.recapped", "bob")
    return str(told["highlights"])


def in_session():
    game = mara()
    game.when("session.open")
    return game


def test_one_command_settles_as_closing_does_posts_a_recap_and_opens_the_next():
    game, closed = in_session(), in_session()
    closed.send("session.close")
    recap(game, title="The ford", recap="They crossed at dusk.")
    assert game.numbers("Mara") == closed.numbers("Mara") != in_session().numbers("Mara")
    session = game.view("campaign")["session"]
    assert (session["number"], session["title"], session["open"]) == (2, "The ford", True)
    assert game.events("post.written", "bob")[0]["text"] == "They crossed at dusk."


def test_a_recap_tells_of_its_own_session_only():
    game = in_session()
    game.when("item.grant", name="lantern", to="Mara")
    assert "lantern" in recap(game)
    assert recap(game) == "[]"


def test_a_recap_names_fights_and_leaves_out_what_was_undone():
    game = fight(in_session(), name="Toll bridge")
    game.when("fight.end", outcome="surrender")
    before = game.state.seq
    game.when("item.grant", name="lantern", to="Mara")
    game.when("game.rewind", to=before)
    told = recap(game)
    assert "Toll bridge" in told and "surrender" in told and "lantern" not in told


def test_there_must_be_a_session_to_end():
    assert "No game session is open" in str(Game().refused("session.next"))
