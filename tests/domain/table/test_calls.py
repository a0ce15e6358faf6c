import pytest

from hardtack_rules.testing import assert_replays
from tests.domain.rulesets.desperate.support import aimed, check, fight, has, mara, pair

LEAP = {"type": "check.roll", "task": "leap the pit"}
ROPE = {"type": "purchase.make", "thing": "Rope", "tier": 1}


def test_several_are_asked_at_once_and_it_takes_no_action():
    game = fight(pair())
    game.when("check.call", command=LEAP | {"adverse": True})
    game.choose("roll", by="bob", dice=[6])
    assert aimed(game)[0] == 6
    game.choose("decline", by="ann")
    assert (game.questions, game.fight.actions) == ([], {})
    assert_replays(game)


def test_orders_and_absence_answer_a_call_at_once():
    game = pair()
    game.when("orders.set", by="ann", orders=["called check: roll"])
    game.when("member.away", by="bob")
    game.when("check.call", command=LEAP, dice=[5, 2])
    assert [each["success"] for each in game.rolls()] == [True, False]
    assert_replays(game)


def test_a_second_call_does_not_spoil_the_first():
    game = mara()
    game.when("check.call", command=LEAP)
    game.when("check.call", command=LEAP | {"task": "duck"})
    for task in ("leap the pit", "duck"):
        game.choose("roll", by="ann", dice=[5])
        assert game.rolls()[0]["label"] == task
    assert_replays(game)


def test_a_claim_is_logged_and_rolled_at_once():
    game = mara()
    game.when("check.call", command=LEAP)
    game.choose("culture", by="ann", dice=[4])
    assert aimed(game)[0] == 4
    assert game.events("claim.made")
    assert_replays(game)


@pytest.mark.parametrize(("ruling", "target"), [("allow", 4), ("deny", 5)])
def test_a_table_that_asks_first_is_asked_and_the_roll_is_made_either_way(ruling, target):
    game = mara(options={"claims": "ask"})
    game.when("check.call", command=LEAP)
    game.choose("culture", by="ann")
    game.choose(ruling, dice=[4])
    assert aimed(game)[0] == target
    assert_replays(game)


@pytest.mark.parametrize("visibility", ["private", "blind"])
def test_a_secret_call_is_kept_from_the_other_players(visibility):
    game = pair()
    game.when("check.call", command=LEAP | {"visibility": visibility}, of=["Mara"])
    assert b"leap" not in game.shown("bob")
    game.choose("culture", by="ann", dice=[4])
    assert b"culture" not in game.shown("bob")
    assert_replays(game)


@pytest.mark.parametrize(
    ("type", "command", "cause"),
    [
        ("check.call", ROPE, "Only a check"),
        ("check.call", LEAP | {"who": "Mara"}, "“Of”"),
        ("check.call", {"type": "dice.roll", "expression": "2d"}, "dice option"),
        ("terms.post", {"type": "dice.roll", "expression": "2d6"}, "check or a purchase"),
        ("terms.post", ROPE | {"tier": 9}, "“Tier”"),
        ("terms.post", ROPE | {"who": "Mara"}, "everyone"),
    ],
)
def test_bad_calls_and_terms_are_refused_with_the_cause(type, command, cause):
    assert cause in str(mara().refused(type, command=command))


def test_a_posted_price_needs_no_ruling_and_cannot_be_undercut():
    game = mara(options={"claims": "ask"}, wealth=6)
    game.when("terms.post", command=ROPE)
    offers = [each["given"] for each in game.view("actions", "ann")["actions"]]
    assert {"who": game["Mara"].id, "thing": "Rope", "tier": 1} in offers
    game.when("purchase.make", by="ann", thing="rope", tier=0, dice=[6])
    has(game, wealth=5)
    assert_replays(game)


def test_a_posted_difficulty_holds_until_it_is_withdrawn():
    game = mara()
    game.when("terms.post", command=LEAP | {"task": "Force the door", "adverse": True})
    check(game, 5)
    assert aimed(game)[0] == 6
    game.when("terms.withdraw", subject="force")
    check(game, 5)
    assert aimed(game)[0] == 5
    assert_replays(game)


def test_a_price_and_a_difficulty_of_one_name_come_down_together():
    game = mara(wealth=6)
    game.when("terms.post", command=ROPE)
    game.when("terms.post", command=LEAP | {"task": "rope"})
    game.when("terms.withdraw", subject="rope")
    assert not game.state.game.plans.terms
    assert "No price is posted" in str(game.refused("purchase.make", by="ann", thing="rope"))
    assert_replays(game)
