import pytest

from hardtack_rules.testing import d
from tests.domain.rulesets.wretches.support import (
    empty,
    fight,
    gear,
    grant,
    hurt,
    stored,
    table,
    wretch,
)


@pytest.fixture
def game():
    game = table()
    wretch(game, "Osk", "bob")
    game.when("coin.grant", amount=50, to="Mara")
    return game


def purses(game):
    pot = game.state.game.wealth.purses.get("party", {})
    return tuple(each.get("coins", 0) for each in (game.numbers("Mara"), game.numbers("Osk"), pot))


def test_giving_moves_part_of_a_stack(game):
    game.when("item.give", by="ann", item="Torches", count=2, to="Osk")
    assert (gear(game)["torch"], gear(game, "Osk")["torch"]) == (1, 5)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"item": "torch", "count": 4}, "only 3"),
        ({"item": "harp"}, "no item"),
        ({"item": "sword", "to": "Mara"}, "already"),
        ({"item": "sword", "who": "Osk", "to": "Mara"}, "do not play"),
        ({"item": "sword"}, "0 free slots"),
    ],
)
def test_a_gift_that_cannot_be_made_is_refused(game, fields, why):
    grant(game, "rope", 8, "Osk")
    assert why in game.refused("item.give", by="ann", **{"to": "Osk"} | fields).detail


@pytest.mark.parametrize(("command", "place"), [("item.drop", "ground"), ("item.pool", "party")])
def test_what_is_put_down_can_be_taken_by_another_once(game, command, place):
    game.when(command, by="ann", item="sword")
    assert (stored(game, place), "sword" in gear(game)) == ({"sword": 1}, False)
    game.when("item.take", by="bob", item="sword")
    assert (stored(game, place), gear(game, "Osk")["sword"]) == ({}, 2)
    assert game.refused("item.take", by="ann", item="sword").code == "not_found"


def test_travel_leaves_the_ground_behind_and_not_the_pool(game):
    game.when("item.drop", by="ann", item="sword")
    game.when("item.pool", by="ann", item="torch")
    game.when("day.end", spent="travel")
    assert (stored(game), stored(game, "party")) == ({}, {"torch": 1})


def test_the_pool_and_the_shops_are_out_of_reach_in_a_fight(game):
    game.when("item.pool", by="ann", item="torch")
    fight(game)
    for command in ("item.pool", "item.take"):
        assert "in a fight" in game.refused(command, by="ann", item="torch").detail
    assert "in a fight" in game.refused("purchase.make", by="ann", thing="rope", price=1).detail


def test_an_item_works_until_its_uses_are_gone(game):
    salve = {"name": "salve", "uses": 2, "traits": [{"type": "heals", "healing": "1d4"}]}
    game.when("content.define", items=[salve])
    grant(game, "salve")
    hurt(game, 5)
    game.when("item.use", by="ann", item="salve", dice=d(4, 3))
    assert (game.numbers("Mara")["injuries"], game["Mara"].items[-1].uses) == (2, 1)
    game.when("item.use", by="ann", item="salve", dice=d(4, 4))
    assert (game.numbers("Mara")["injuries"], "salve" in gear(game)) == (0, False)


def test_the_referee_resizes_an_item(game):
    game.when("item.resize", item="sword", who="Mara", slots=3)
    assert empty(game) == 6


def test_coin_is_given_pooled_drawn_and_spent(game):
    game.when("coin.give", by="ann", amount=10, to="Osk")
    game.when("coin.give", by="ann", amount=20, to="party")
    game.when("coin.draw", by="bob", amount=5)
    game.when("coin.spend", by="ann", amount=3, on="ale")
    assert purses(game) == (17, 15, 15)
    assert "only 17" in game.refused("coin.spend", by="ann", amount=18).detail
    assert "only 15" in game.refused("coin.draw", by="ann", amount=16).detail


def test_a_purchase_goes_by_the_posted_price(game):
    assert "No price" in game.refused("purchase.make", by="ann", thing="herbs").detail
    game.when("terms.post", command={"type": "purchase.make", "thing": "herbs", "price": 20})
    game.when("purchase.make", by="ann", thing="herbs", count=2)
    assert (purses(game)[0], gear(game)["herbs"], game.events("claim.made")) == (10, 2, [])
    assert "only 10" in game.refused("purchase.make", by="ann", thing="herbs").detail


def test_the_coin_paid_makes_room_for_what_it_buys(game):
    game.when("coin.grant", amount=750, to="Mara")
    assert "free slots" in game.refused("purchase.make", by="ann", thing="maul", price=1).detail
    game.when("purchase.make", by="ann", thing="rope", price=1)
    assert (empty(game), len(game.events("claim.made"))) == (0, 1)


def test_a_price_allowed_too_late_buys_nothing(game):
    game.when("option.set", name="claims", value="ask")
    game.when("purchase.make", by="ann", thing="rope", price=40)
    game.when("coin.spend", by="ann", amount=20)
    game.choose("allow")
    assert (purses(game)[0], "rope" in gear(game)) == (30, False)
