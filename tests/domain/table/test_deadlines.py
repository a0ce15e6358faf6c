import pytest

from domain.model.table import SERVER
from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate.support import PARTY_FIRST, attack, fight, hero, mara, pair


def january(day, hour="21:00"):
    return f"2027-01-{day:02}T{hour}:00.000Z"


def timed(game, **pace):
    game.when("pace.set", **{"span": "1 day"} | pace)
    return fight(game)


def ring(game, at, dice=()):
    game.at, member = at, game.member
    game.member = lambda name: SERVER if name == "server" else member(name)
    return game.when("deadline.ring", by="server", dice=dice)


def dues(game):
    return [wait["due"] for wait in game.view("waiting")["waiting"] if "due" in wait]


def defaulted(game):
    return [game.state.game.get(each["who"]).name for each in game.events("default.taken")]


def test_two_silent_players_get_two_defaults_and_one_new_deadline_however_late():
    game = hero(hero(Game(players=("ann", "bob", "cy")), "Mara"), "Osk", by="bob")
    timed(hero(game, "Pell", by="cy"), reminders=["6h"])
    game.when("orders.set", who="monsters", default="pass", at_once=True)
    game.when("combat.pass", by="ann")
    ring(game, january(20), PARTY_FIRST)
    assert defaulted(game) == ["Osk", "Pell"]
    assert len(game.events("deadline.set")) == 1 and not game.events("deadline.neared")
    assert (game.fight.round, dues(game)) == (2, [january(21)] * 3)
    assert "Nothing is due" in str(game.refused("deadline.ring", by="server"))


def test_acting_in_time_clears_the_deadline():
    game = timed(mara())
    game.when("combat.pass", by="ann")
    assert game.state.table.deadlines.alarm is None


def test_an_unanswered_choice_spends_nothing():
    game = timed(mara(ap=1))
    game.at = january(2, "20:00")
    attack(game, 1)
    assert dues(game) == [january(3, "20:00")]
    ring(game, january(3, "20:00"))
    assert not game.questions and game.numbers("Mara")["ap"] == 1
    assert game.state.table.deadlines.alarm is None


def test_reminders_go_to_those_still_awaited_and_missed_ones_become_one():
    game = timed(pair(), reminders=["2 days", "12h", "6h", "1h"])
    game.when("combat.pass", by="ann")
    ring(game, january(2, "16:00"))
    (neared,) = game.events("deadline.neared")
    assert neared["members"] == [game.member("bob").id]
    assert game.state.table.deadlines.alarm == january(2, "20:00")


def test_a_campaign_may_ask_the_referee_instead():
    game = timed(pair(), on_expiry="ask")
    ring(game, january(3))
    assert not defaulted(game) and game.state.table.deadlines.alarm is None
    *late, chore = game.view("waiting")["waiting"]
    assert [each["overdue"] for each in late] == [True, True]
    assert chore["mine"] and "Time is up for ann and bob" in chore["text"]
    game.when("deadline.enforce")
    assert defaulted(game) == ["Mara", "Osk"]


@pytest.mark.parametrize(("now", "due"), [(january(2, "09:00"), 4), (january(10), 12)])
def test_an_extension_counts_from_the_deadline_or_from_now_if_that_is_later(now, due):
    game = timed(mara(), on_expiry="ask", reminders=["12h"])
    ring(game, now)
    game.when("deadline.extend", span="2 days")
    assert dues(game) == [january(due)]
    assert game.state.table.deadlines.alarm == january(due, "09:00")


def test_an_extension_skips_days_off():
    game = mara()
    game.at = january(7)  # A Thursday.
    timed(game, days_off=["weekends"]).when("deadline.extend", span="1 day")
    assert dues(game) == [january(11)]


def test_a_pause_stops_the_clock_and_resuming_gives_the_whole_time():
    game = timed(mara())
    game.when("pace.pause")
    assert game.state.table.deadlines.alarm is None
    assert "paused already" in str(game.refused("pace.pause"))
    game.at = january(15)
    game.when("pace.resume")
    assert dues(game) == [january(16)]


@pytest.mark.parametrize(
    ("change", "alarm"),
    [
        ({"reminders": ["1h"]}, january(9, "20:00")),
        ({"session_span": "2 weeks"}, january(9)),
        ({"on_expiry": "ask"}, january(9)),
    ],
)
def test_a_setting_that_moves_no_deadline_keeps_an_extension(change, alarm):
    game = timed(mara())
    game.when("deadline.extend", span="1 week")
    game.when("pace.set", **change)
    assert dues(game) == [january(9)] and game.state.table.deadlines.alarm == alarm


def test_a_new_span_counts_from_now():
    game = timed(mara())
    game.at = january(2, "20:00")
    game.when("pace.set", span="2h")
    assert dues(game) == [january(2, "22:00")]


def test_going_over_to_defaults_gives_the_overdue_a_fresh_deadline():
    game = timed(mara(), on_expiry="ask")
    ring(game, january(3))
    game.when("pace.set", on_expiry="default")
    assert game.state.table.deadlines.alarm == january(4)


def test_a_new_session_is_suggested_once_and_never_forced():
    game = mara()
    game.when("pace.set", span="1 day", session_span="1 week")
    game.when("session.open")
    ring(game, january(8))
    game.when("pace.pause")
    assert game.state.table.deadlines.alarm is None
    assert "session 1 has run its span" in game.view("waiting")["waiting"][-1]["text"]
    game.send("session.next")
    assert game.state.table.deadlines.alarm == january(15)
    game.when("pace.set", session_span="2 weeks")
    assert game.state.table.deadlines.alarm == january(22)


@pytest.mark.parametrize(
    ("type", "fields", "cause"),
    [
        ("pace.set", {}, "Give a span"),
        ("pace.set", {"reminders": [f"{n}h" for n in range(1, 7)]}, "5 reminders"),
        ("pace.pause", {}, "no deadlines"),
        ("pace.resume", {}, "not paused"),
        ("deadline.extend", {"span": "1h"}, "No deadline is running"),
        ("deadline.enforce", {}, "not waiting for any player"),
        ("deadline.ring", {}, "Only the server"),
        ("pace.set", {"span": "1h", "by": "ann"}, "referee"),
    ],
)
def test_refusals_name_the_cause(type, fields, cause):
    assert cause in str(mara().refused(type, **fields))
