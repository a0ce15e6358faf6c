import pytest

from hardtack_rules.testing import assert_replays
from tests.domain.rulesets.desperate.support import (
    FIGHTER,
    FOES_FIRST,
    MAGE,
    PARTY_FIRST,
    attack,
    check,
    fight,
    foe,
    has,
    hp,
    mara,
    options,
    pair,
)

USUAL = {"orders": "usual"}


def ordered(*orders, **numbers):
    game = pair(**numbers)
    game.when("orders.set", by="ann", orders=orders)
    return game


def test_with_the_usual_orders_a_round_costs_one_visit():
    game = fight(mara(FIGHTER | USUAL, ap=3))
    attack(game, 1, 6, 2)
    has(game, ap=2)
    assert (hp(game, "Orc"), game.questions, game.fight.acting) == (18, [], ("foes",))
    assert_replays(game)


def test_the_usual_orders_save_the_last_point():
    game = mara(FIGHTER | USUAL, ap=1)
    check(game, 1)
    has(game, ap=1)
    assert not game.questions
    assert_replays(game)


def test_with_the_usual_orders_a_spell_and_a_purchase_cost_one_visit_each():
    game = mara(MAGE | USUAL, ap=3, hp=1, wealth=6)
    game.when("spell.heal", by="ann", target="Mara", duress=True, dice=[1, 6, 2])
    game.when("purchase.make", by="ann", thing="rope", tier=1, dice=[1, 6])
    has(game, ap=1, hp=3, wealth=5)
    assert not game.questions
    assert_replays(game)


@pytest.mark.parametrize(
    "order",
    [
        "reroll a miss while I have 2 points or more",
        "Attack: Reroll WHILE Action Points ≥ 2",
        "attack:reroll if ap>1 and face == 1",
    ],
)
def test_an_order_can_be_said_in_several_ways(order):
    game = fight(ordered(order, "attack: keep", ap=2))
    attack(game, 1, 1)
    has(game, ap=1)
    assert_replays(game)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("always win", "question: option"),
        ("dance: keep", "dance"),
        ("attack: add die", "add die"),
        ("attack: reroll if luck > 2", "luck"),
        ("attack: reroll if ap is high", "not a comparison"),
    ],
)
def test_a_bad_order_is_refused_with_the_cause(order, cause):
    game = mara()
    for refusal in (
        game.refused("orders.set", by="ann", orders=[order]),
        game.refused("check.roll", by="ann", task="climb", if_asked=[order]),
    ):
        assert refusal.code == "malformed"
        assert cause in str(refusal).partition("cannot be followed")[2]


def test_orders_are_only_for_ones_own():
    game = pair()
    assert game.refused("orders.set", by="bob", who="Mara", at_once=True).code == "forbidden"
    assert "monsters" in str(game.refused("orders.set", by="bob", who="monsters", at_once=True))


def test_new_orders_answer_a_choice_that_is_already_open():
    game = mara(ap=1)
    check(game, 1)
    game.when("orders.set", by="ann", orders=["check: reroll"], dice=[6])
    has(game, ap=0)
    assert not game.questions
    assert_replays(game)


def test_orders_for_one_action_come_first_and_do_not_last():
    game = ordered("check: keep", ap=3)
    check(game, 1, 1, if_asked=["check: reroll"])
    check(game, 1)
    has(game, ap=2)
    check(game, 1, if_asked=["check: ask"])
    assert options(game) == ["keep", "reroll"]
    assert_replays(game)


def test_orders_that_come_with_an_action_outlast_its_pause():
    game = fight(mara(options={"claims": "ask"}, ap=3))
    attack(game, favour=True, if_asked=["attack: reroll", "damage: keep", "second action: done"])
    game.choose("allow", dice=[1, 6, 2])
    assert (hp(game, "Orc"), options(game)) == (18, [])
    has(game, ap=2)


def test_correcting_a_miss_that_orders_rerolled_returns_the_point_and_undoes_the_reroll():
    game = fight(ordered("usual", ap=3))
    attack(game, 3, 6, 5)
    game.when("roll.correct", entry=game.state.seq, by_=1, reason="high ground")
    has(game, ap=3)
    assert hp(game, "Orc") == 15
    assert_replays(game)


def test_correcting_the_reroll_leaves_the_point_spent():
    game = fight(ordered("usual", ap=3))
    attack(game, 1, 4, 5)
    game.when("roll.correct", entry=game.state.seq, roll=2, by_=-1, reason="fog")
    has(game, ap=2)
    assert hp(game, "Orc") == 20
    assert_replays(game)


def test_correcting_damage_that_orders_rerolled_moves_the_wound():
    game = fight(ordered("damage: reroll if face <= 2", "usual", ap=3))
    attack(game, 6, 1, 4)
    entry = game.state.seq
    game.when("roll.correct", entry=entry, roll=3, by_=1, reason="blessed")
    has(game, ap=2)
    assert hp(game, "Orc") == 15
    assert_replays(game)


def test_a_round_runs_while_the_referee_sleeps():
    game = fight(mara())
    game.when("orders.set", who="monsters", at_once=True)
    assert not game.events("orders.set", reader="ann")
    attack(game, 1, 6, 3, *PARTY_FIRST)
    assert (hp(game), game.fight.round) == (6, 2)
    assert_replays(game)


def test_one_monsters_orders_start_from_those_of_all():
    game = fight(mara(), foe(), foe("goblin"))
    game.when("orders.set", who="monsters", at_once=True)
    game.when("orders.set", who="Goblin", default="flee")
    attack(game, 1, 1, *PARTY_FIRST, target="Orc")
    assert [each.name for each in game.state.game.combat.monsters.values()] == ["Orc"]
    assert_replays(game)


def test_an_away_player_takes_the_default_and_is_asked_nothing():
    game = pair(ap=3)
    game.when("orders.set", by="ann", default="attack")
    game.when("member.away", by="ann")
    fight(game, dice=[*PARTY_FIRST, 6, 2])
    assert (hp(game, "Orc"), game.questions) == (18, [])
    assert_replays(game)


def test_a_fight_does_not_run_with_the_whole_party_away():
    game = mara(FIGHTER | USUAL)
    game.when("member.away", by="ann")
    game.when("orders.set", who="monsters", at_once=True)
    fight(game, dice=[*FOES_FIRST, 1])
    assert (game.fight.round, game.fight.acting) == (1, ("party",))
    assert_replays(game)


def test_a_players_orders_cannot_read_a_hidden_number():
    def rerolls(secret):
        game = ordered("check: reroll if drained >= 3", "check: keep", ap=1)
        fields = {"who": "Mara", "number": "drained", "value": secret, "reason": "a curse"}
        game.when("number.set", new=True, hidden=True, **fields)
        check(game, 1)
        return game.numbers("Mara")["ap"] == 0

    assert not rerolls(2) and not rerolls(3)
