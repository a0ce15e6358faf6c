"""Posts that wait for answers, votes and mentions."""

import random
from contextlib import suppress
from datetime import datetime, timedelta

import pytest

from domain.catalogue.discovery import GAMES
from domain.model.table import SERVER
from domain.table.times import stamp
from domain.text.refusal import Refused
from hardtack_rules.testing import Game, assert_replays

PLAYERS = ("ann", "bob", "cy")
WAYS = ["Left", "Right", "Back"]


@pytest.fixture
def game():
    game = Game("freeform", PLAYERS)
    for player, name in zip(PLAYERS, ("Mara", "Old Wick", "Łucja"), strict=True):
        game.send("character.create", by=player, name=name)
    game.send("pace.set", span="48h", reminders=["6h"])
    yield game
    assert_replays(game, ["waiting", "actions"])


def post(game, by="ref", text="What do you do?", **fields):
    game.send("post.write", by=by, text=text, **fields)
    return game.state.seq


def awaited(game, reader="ref"):
    members = game.state.table.members
    waits = game.view("waiting", reader)["waiting"]
    return [members[each["member"]].name if each["member"] else "the referee" for each in waits]


def later(game, hours):
    game.at = stamp(datetime.fromisoformat(game.at) + timedelta(hours=hours))
    while (game.state.table.deadlines.alarm or "~") <= game.at:
        request = game._request("deadline.ring", {})
        game._keep(game.scribe.write(game.state, request, SERVER, game.at).record)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_scene_goes_round_the_table_and_back_to_the_referee(ruleset):
    game = Game(ruleset, PLAYERS)
    game.send("pace.set", span="48h")
    seq = post(game, awaits=["all"])
    assert game.text("ann").endswith("Waiting for ann, bob and cy, until Sun 3 Jan 21:00 UTC.")
    (wait,) = [each for each in game.view("waiting", "ann")["waiting"] if each["mine"]]
    assert (wait["kind"], wait["post"], wait["since"]) == ("post", seq, game.at)
    assert wait["due"] == "2027-01-03T21:00:00.000Z"

    post(game, "ann", "I have no character yet, and order an ale.")
    game.send("dice.roll", by="bob", expression="1d6")
    assert awaited(game) == ["cy"]
    later(game, 1)
    game.send("combat.pass", by="cy")
    assert game.text("ann") == "cy passes. Everyone has answered. It is the referee's turn."
    (wait,) = game.view("waiting")["waiting"]
    assert (wait["kind"], wait["mine"], wait["since"]) == ("referee", True, game.at)
    assert not game.state.table.deadlines.running

    post(game, text="The door opens.")
    assert awaited(game) == [] and not game.state.table.open_posts
    assert_replays(game, ["waiting"])


def test_table_talk_and_paperwork_answer_nothing(game):
    post(game, awaits=["Mara"])
    post(game, "ann", "Slow today [[1d6]]", voice="out_of_character")
    game.send("orders.set", by="ann", default="pass")
    game.send("character.create", by="ann", name="Spare")
    game.send("note.write", text="She is stalling.")
    assert awaited(game) == ["ann"]
    post(game, "ann", "I pocket it.", to=[])
    assert awaited(game, "bob") == ["the referee"]
    post(game, text="Back in five.", voice="out_of_character")
    post(game, text="Only you see this.", to=["bob"])
    assert awaited(game) == ["the referee"]
    game.send("post.pass")
    assert awaited(game) == []


def test_a_deputy_or_the_referee_can_answer_for_a_player(game):
    post(game, awaits=["ann", "bob"])
    game.send("deputy.allow", by="ann", member="cy")
    post(game, "cy", "Mara waits.", as_="ann")
    post(game, text="Wick nods.", who="Old Wick")
    assert awaited(game) == ["the referee"]


def test_what_a_referee_does_to_a_character_costs_its_player_no_turn(game):
    wound = {"who": "Mara", "field": "HP", "value": "1"}
    post(game, awaits=["ann"])
    game.send("field.write", **wound)
    assert awaited(game) == ["ann"]
    game.send("field.write", as_="ann", field="Ale", value="1")
    assert awaited(game) == ["the referee"]
    post(game, text="The trap bites.", awaits=["bob"], action={"type": "field.write", **wound})
    assert awaited(game) == ["bob"]


def test_a_deputy_neither_learns_of_a_whisper_nor_answers_it(game):
    game.send("deputy.allow", by="ann", member="cy")
    post(game, to=["ann"], options=["Poison Cy", "Spare Cy"])
    post(game, to=["ann"], awaits=["ann"])
    assert game.refused("vote.cast", by="cy", as_="ann", option="x").detail == "No vote is open."
    assert game.refused("post.pass", by="cy", as_="ann").detail == "No post waits for you."
    post(game, "cy", "Mara waits.", as_="ann")
    assert awaited(game) == ["ann", "ann"]


def test_the_revoked_are_skipped_until_they_have_a_link_and_so_are_the_promoted(game):
    post(game, awaits=["all"])
    game.send("tokens.revoke", member="ann")
    game.send("member.role", member="bob", role="referee")
    assert awaited(game) == ["cy"]
    post(game, awaits=["all"])
    assert awaited(game) == ["cy"]
    game.send("tokens.reissue", member="ann")
    post(game, awaits=["all"])
    assert awaited(game) == ["ann", "cy"]


def test_a_question_for_a_referee_outlasts_their_absence_and_their_seat(game):
    game.send("member.role", member="cy", role="referee")
    game.send("member.away", by="cy")
    post(game, "ann", "Is the door warm?", awaits=["cy"])
    assert awaited(game) == ["cy"]
    game.send("member.remove", member="cy")
    assert awaited(game) == ["the referee"]


def test_the_referees_turn_follows_the_players_into_a_scene_and_out_again(game):
    post(game, awaits=["ann"])
    post(game, "ann", "To the inn.")
    game.send("scene.set", name="The inn", members=["ann"], private=False)
    post(game, scene="inn", awaits=["all"])
    assert awaited(game) == ["ann"]
    post(game, "ann", "I leave.")
    post(game, text="Outside, it rains.")
    assert awaited(game) == ["the referee"]
    game.send("scene.set", name="The inn")
    post(game, text="You are all outside.")
    assert awaited(game) == []


def test_the_silent_are_reminded_and_then_passed_over(game):
    seq = post(game, awaits=["all"])
    post(game, "ann", "I go in.")
    later(game, 43)
    assert game.text().startswith("A reminder for bob and cy")
    game.send("deadline.extend", span="1 day")
    later(game, 6)
    assert awaited(game) == ["bob", "cy"]
    later(game, 48)
    assert game.text("ann") == "Time is up for bob and cy.\nIt is the referee's turn."
    (wait,) = game.view("waiting")["waiting"]
    assert wait["text"] == f"Time is up for entry {seq}. It is the referee's turn."


def test_with_no_default_the_referee_is_asked_and_can_move_on(game):
    game.send("pace.set", on_expiry="ask")
    post(game, awaits=["ann"])
    later(game, 49)
    assert awaited(game) == ["ann", "the referee"]
    game.send("deadline.enforce")
    assert awaited(game) == ["the referee"]


def test_those_who_are_away_or_stop_playing_are_skipped(game):
    game.send("member.away", by="cy")
    post(game, awaits=["all"])
    assert awaited(game) == ["ann", "bob"]
    game.send("member.away", by="bob")
    game.send("character.retire", who="Mara")
    game.send("member.role", member="ann", role="spectator")
    assert awaited(game) == ["the referee"]
    assert game.view("waiting")["waiting"][0]["text"].startswith("Nobody is left to answer")
    assert "only watches" in game.refused("post.write", text="You?", awaits=["ann"]).detail


def test_a_new_post_takes_the_place_of_the_last(game):
    post(game, awaits=["all"])
    post(game, "ann", "I go in.")
    later(game, 24)
    seq = post(game, text="And it is dark.", awaits=["all"])
    waits = game.view("waiting")["waiting"]
    assert {(each["post"], each["due"]) for each in waits} == {(seq, "2027-01-04T21:00:00.000Z")}
    assert len(waits) == 3 and "turn" not in game.text()


def test_a_player_can_await_the_referee_who_is_never_passed_over(game):
    post(game, "ann", "Is the door warm?", awaits=["referee"])
    (wait,) = game.view("waiting")["waiting"]
    assert wait["mine"] and wait["kind"] == "post" and wait["due"]
    later(game, 100)
    assert awaited(game) == ["ref"] and game.view("waiting")["waiting"][0]["overdue"]
    post(game, text="It is.", to=["ann"])
    assert awaited(game) == []


def test_a_question_out_of_character_is_answered_out_of_character(game):
    post(game, text="Is Sunday good?", voice="out_of_character", awaits=["bob"])
    post(game, "bob", "Yes", voice="out_of_character")
    assert awaited(game) == []


def test_a_fight_cuts_in_and_hands_the_turn_back_when_it_ends(game):
    post(game, awaits=["all"])
    game.send("fight.start", monsters=["bandit"])
    assert {each["kind"] for each in game.view("waiting")["waiting"]} == {"action"}
    began = game.at
    later(game, 1)
    post(game, text="He snarls.")
    assert {each["since"] for each in game.view("waiting", "ann")["waiting"]} == {began}
    game.send("fight.end")
    (wait,) = game.view("waiting")["waiting"]
    assert wait["text"] == "The fight is over. It is the referee's turn."


def test_a_private_scenes_turn_is_its_own_and_secret(game):
    game.send("scene.set", name="The crypt", members=["ann", "bob"], private=True)
    hall = post(game, awaits=["cy"])
    first = post(game, scene="crypt", awaits=["all"])
    assert (awaited(game, "cy"), awaited(game, "ann")) == (["cy"], ["cy", "ann", "bob"])
    refusal = game.refused("post.write", text="You?", scene="crypt", awaits=["cy"])
    assert "cannot read" in refusal.detail
    unknown, secret = (game.refused("post.pass", by="cy", post=n).detail for n in (999, first))
    assert unknown == secret
    game.send("scene.remove", name="crypt", members=["bob"])
    assert awaited(game, "bob") == ["cy"]
    later(game, 43)
    post(game, "ann", "I lift the lid.")
    post(game, text="In the hall, nothing stirs.")
    assert awaited(game) == ["cy", "the referee"] and awaited(game, "bob") == ["cy"]
    for seq in range(first, game.state.seq + 1):
        shown = game.shown("cy", seq)
        assert f'"p{first}"'.encode() not in shown and f'"post":{first}'.encode() not in shown
    game.send("scene.set", name="The crypt")
    assert list(game.state.table.open_posts) == [hall]


def test_a_whispers_wait_and_deadline_reach_only_its_readers(game):
    post(game, to=["ann"], awaits=["all"])
    assert (awaited(game, "ann"), awaited(game, "bob")) == (["ann"], [])
    assert b"deadline" not in game.shown("bob")
    assert game.view("status") == game.view("status", "ann") == game.view("status", "bob")
    later(game, 49)
    assert game.text("bob") == "Something happens behind the screen."


def test_a_retracted_post_waits_for_nobody_and_a_rewind_leaves_it_waiting(game):
    before = game.state.seq
    game.send("field.write", by="ann", field="Ale", value="1")
    seq = post(game, text="@ann, which way?", options=WAYS)
    game.send("vote.cast", by="ann", option="left")
    game.send("game.rewind", to=before)
    assert awaited(game) == ["bob", "cy"]
    game.send("post.retract", post=seq)
    view = game.view("waiting", "ann")
    assert view["waiting"] == view["votes"] == view["mentions"] == []
    assert not game.state.table.deadlines.running


def test_a_vote_can_be_changed_and_closes_when_it_cannot_turn(game):
    seq = post(game, text="Which way?", options=WAYS)
    assert "A vote: “Left”, “Right” or “Back”. Waiting for ann, bob and cy" in game.text("cy")
    post(game, "ann", "I say left.")
    assert awaited(game) == ["ann", "bob", "cy"]
    game.send("vote.cast", by="ann", post=seq, option="Left")
    game.send("vote.cast", by="ann", option="2")
    (vote,) = game.view("waiting", "ann")["votes"]
    assert vote["mine"] == "Right" and [len(each["voters"]) for each in vote["ballots"]] == [
        0,
        1,
        0,
    ]
    game.send("vote.cast", by="bob", option="ri")
    assert game.text("cy") == (
        f"bob votes for “Right”. The vote of entry {seq} goes to “Right” (2 to 0). "
        "It is the referee's turn."
    )
    assert "No vote is open" in game.refused("vote.cast", by="cy", post=seq, option="Left").detail
    assert "went to “Right”" in game.view("waiting")["waiting"][0]["text"]


def test_at_the_deadline_the_votes_that_were_cast_decide(game):
    post(game, options=WAYS)
    game.send("vote.cast", by="cy", option="Back")
    later(game, 49)
    assert game.events("vote.closed")[0]["winner"] == "Back"


def tie(game):
    post(game, options=WAYS)
    game.send("vote.cast", by="ann", option="Left")
    game.send("vote.cast", by="bob", option="Right")


def test_a_tie_goes_to_the_referee(game):
    tie(game)
    game.send("post.pass", by="cy")
    (wait,) = game.view("waiting")["waiting"]
    assert wait["mine"] and [each["name"] for each in wait["options"]] == ["Left", "Right"]
    assert "tie" in game.refused("vote.cast", by="ann", option="Left").detail
    assert "did not tie" in game.refused("vote.cast", option="Back").detail
    post(game, text="You argue.")
    assert awaited(game) == ["the referee"]
    post(game, text="Right it is.", action={"type": "vote.cast", "option": "Right"})
    assert "ref broke the tie" in game.text("cy") and awaited(game) == []


def test_options_keep_their_numbers_after_a_tie(game):
    post(game, options=WAYS, awaits=["ann", "bob"])
    game.send("vote.cast", by="ann", option=2)
    game.send("vote.cast", by="bob", option="3")
    assert "no option" in game.refused("vote.cast", option=0).detail
    assert "“Left” did not tie" in game.refused("vote.cast", option=1).detail
    game.send("vote.cast", option="2")
    assert game.events("vote.closed")[0]["winner"] == "Right"


def test_a_removed_members_vote_goes_with_them(game):
    tie(game)
    game.send("member.remove", member="ann")
    game.send("post.pass", by="cy")
    assert game.events("vote.closed")[0]["winner"] == "Right"


def test_a_caller_who_has_left_the_scene_is_not_asked_to_break_its_tie(game):
    game.send("caller.set", member="cy")
    game.send("scene.set", name="The crypt", members=PLAYERS, private=True)
    post(game, options=WAYS, scene="crypt")
    game.send("scene.remove", name="crypt", members=["cy"])
    game.send("vote.cast", by="ann", option="Left")
    game.send("vote.cast", by="bob", option="Right")
    assert awaited(game) == ["the referee"]


def test_a_tie_goes_to_the_caller_whose_own_vote_saves_a_visit(game):
    game.send("caller.set", member="Old Wick")
    tie(game)
    later(game, 49)
    assert game.events("vote.closed")[0]["winner"] == "Right"

    game.send("caller.set", member="cy")
    tie(game)
    game.send("post.pass", by="cy")
    assert awaited(game)[-1] == "cy"
    silent = game.copy()
    game.send("vote.cast", by="cy", option="Left")
    assert game.events("vote.closed")[0]["winner"] == "Left"
    later(silent, 49)
    assert silent.text().endswith("The referee decides.")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"options": ["Left"]}, "two options"),
        ({"options": ["Left", " left"]}, "the same"),
        ({"options": WAYS, "awaits": []}, "Nobody is there"),
        ({"awaits": ["Zed"]}, "Zed"),
        ({"to": ["ann"], "awaits": ["bob"]}, "cannot read"),
    ],
)
def test_a_post_that_could_not_be_answered_is_refused(game, fields, cause):
    assert cause in game.refused("post.write", text="Well?", **fields).detail


def test_only_those_who_were_asked_vote(game):
    post(game, options=WAYS, awaits=["ann", "bob"])
    for who in ("cy", "ref"):
        assert game.refused("vote.cast", by=who, option="Left").code == "forbidden"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("@Bob, look!", ["bob"]),
        ("Is that @old wick's hat, @LUCJA?", ["bob", "cy"]),
        ("**@Old** and ||@cy||", ["bob", "cy"]),
        ("@referee: does it hit? @GM", ["ref"]),
        ("@Mara talks to herself, @ann", []),
        ("bob@cy.org, https://example.org/@bob, `@bob`, @bobby, @ bob, @here", []),
        ("> @bob said so\nAnd @cy agrees", ["cy"]),
    ],
)
def test_a_mention_finds_a_member_or_their_character(game, text, named):
    seq = post(game, "ann", text)
    told = [each for each in ("ref", *PLAYERS) if game.view("waiting", each)["mentions"]]
    assert told == named
    assert all(game.view("waiting", each)["mentions"][0]["post"] == seq for each in told)


def test_only_a_reader_is_mentioned_and_an_edit_tells_only_the_new(game):
    seq = post(game, "ann", "Do not tell @cy, @bob.", to=["bob"])
    assert game.events("post.written")[0]["mentions"] == [game.member("bob").id]
    game.send("post.edit", by="ann", post=seq, text="Do not tell @cy, @bob. Or @referee.")
    assert game.events("post.edited")[0]["mentions"] == [game.member("ref").id]
    assert game.view("waiting", "cy")["mentions"] == []


def any_move(game, chance):
    """Who sends what. Much of it is refused."""
    someone = chance.choice(PLAYERS)
    some = chance.sample([*PLAYERS, "ref"], chance.randint(1, 3))
    recent = chance.randint(max(2, game.state.seq - 8), game.state.seq)
    where = chance.choice([{}, {}, {"to": some}, {"scene": "crypt"}, {"voice": "out_of_character"}])
    asking = chance.choice([{}, {"awaits": ["all"]}, {"awaits": some}, {"options": WAYS}])
    written = ("post.write", {"text": f"Well, @{someone}?", **where, **asking})
    players = [written, ("post.write", {"text": "I act."}), ("post.pass", {})]
    players += [("vote.cast", {"option": chance.choice(WAYS)})] * 3
    players += [("combat.pass", {}), (chance.choice(["member.away", "member.back"]), {})]
    referees = [
        *(written, written, written, ("vote.cast", {"option": chance.choice(WAYS)})),
        ("scene.set", {"name": "crypt", "members": some[: chance.randrange(3)], "private": True}),
        ("scene.remove", {"name": "crypt", "members": [someone]}),
        ("fight.start", {"monsters": ["bandit"], "party": ["Mara"]}),
        *(("fight.end", {}), ("deadline.enforce", {}), ("caller.set", {"member": someone})),
        *(("post.retract", {"post": recent}), ("game.rewind", {"to": recent})),
        ("member.role", {"member": someone, "role": chance.choice(["player", "referee"])}),
    ]
    by = chance.choice(["ref", someone])
    return by, *chance.choice(referees if by == "ref" else players)


@pytest.mark.parametrize("seed", range(4))
def test_in_random_play_every_wait_is_timed_and_can_be_met(game, seed):
    chance = random.Random(seed)
    for step in range(200):
        by, type, fields = any_move(game, chance)
        with suppress(Refused):
            game.send(type, by=by, **fields)
        later(game, chance.choice([0, 0, 0, 1, 45]))
        for wait in game.view("waiting")["waiting"]:
            assert wait.get("since") or not (wait.get("post") or wait.get("fight"))
            if wait["kind"] == "post":
                theirs = game.view("waiting", wait["member"])["waiting"]
                assert wait["due"] and wait | {"mine": True} in theirs
                game.copy().send("post.pass", by=wait["member"], post=wait["post"])
        if step % 100 == 50:
            assert_replays(game, ["waiting"])
