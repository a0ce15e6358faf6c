"""What a member's device is told."""

from msgspec import json

from hardtack_rules.testing import Game
from projections.narration.digest import digest, news_for
from tests.domain.rulesets.desperate.support import fight, hero
from tests.domain.table.test_deadlines import january, ring, timed
from tests.projections.narration.test_discord import call, party


def news(game, name):
    reader = game.member(name)
    entry = game.records[-1].read_by(reader, game.state.table)
    return news_for(reader, game.before, entry, game.state)


def told(game, name, held=None):
    made = digest(news(game, name) if held is None else held, game.state, game.member(name))
    return made and made.body


def all_told(game):
    return {name: body for name in ("ref", "ann", "bob") if (body := told(game, name))}


def test_a_turn_is_told_once_and_not_after_it_is_taken():
    game = timed(party())
    held = news(game, "ann")
    assert all_told(game) == {"ann": "Mara is to act.", "bob": "Osk is to act."}
    game.when("combat.pass", by="ann")
    assert all_told(game) == {} and told(game, "ann", held) is None


def test_nobody_is_told_of_what_their_own_command_led_to():
    game = hero(Game(), "Mara", ap=1)
    game.when("check.roll", by="ann", task="sneak", dice=[1])
    assert game.questions and all_told(game) == {}


def test_a_reminder_and_an_overdue_turn_stand_until_the_member_acts():
    game = timed(party(), reminders=["6h"], on_expiry="ask")
    ring(game, january(2, "15:00"))
    held = news(game, "ann")
    assert told(game, "ann") == "Time is running out.\nMara is to act."
    ring(game, january(2))
    held += news(game, "ann")
    assert told(game, "ann", held) == "Time is up. The referee decides.\nMara is to act."
    assert told(game, "ref").startswith("Time is up for ann and bob")
    game.when("combat.pass", by="ann")
    assert told(game, "ann", held) is None


def test_a_whisper_is_told_to_its_hearers_without_its_words_and_keeps_the_turn_in_sight():
    game = timed(party())
    game.send("post.write", by="bob", text="@ann ||swordfish||", to=["ann"])
    seq, held = game.state.seq, news(game, "ann")
    assert all_told(game) == {
        "ann": f"bob whispers to you in entry {seq}.\nMara is to act.",
        "ref": f"bob whispers to ann in entry {seq}.",
    }
    game.send("post.retract", by="bob", post=seq)
    assert told(game, "ann", held) is None


def test_a_mention_added_by_an_edit_leads_to_the_post():
    game = party()
    game.send("post.write", by="bob", text="Hello, @ref")
    seq = game.state.seq
    game.send("post.edit", by="bob", post=seq, text="Hello, @ref and @Mara")
    assert all_told(game) == {"ann": f"bob mentions you in entry {seq}."}
    assert digest(news(game, "ann"), game.state, game.member("ann")).entry == seq


def test_a_private_question_or_fight_tells_nobody_else():
    assert list(all_told(call(party()))) == ["ann"]
    game = party()
    game.send("scene.set", name="The crypt", members=["ann"])
    assert list(all_told(fight(game, party=["Mara"]))) == ["ann"]


def test_any_amount_of_news_fits_one_push():
    game, held = party(), []
    game.send("member.rename", member="bob", name="🐀" * 60 + "b")
    for _ in range(30):
        game.send("post.write", by=game.member("🐀" * 60 + "b").id, text="Psst", to=["ann"])
        held += news(game, "ann")
    assert told(game, "ann", held).endswith("And 27 more.")
    assert len(json.encode(digest(held, game.state, game.member("ann")))) < 3000
