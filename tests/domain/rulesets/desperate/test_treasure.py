import pytest

from tests.domain.rulesets.desperate.support import (
    ROGUE,
    adventure,
    aimed,
    attack,
    fight,
    has,
    hero,
    hurt,
    mara,
    next_turn,
    succeeded,
)


def buy(game, tier, *dice, thing="mule", **fields):
    game.when("purchase.make", by="ann", thing=thing, tier=tier, dice=dice, **fields)


def why_not(game, tier=0, thing="mule", **fields):
    return game.refused("purchase.make", by="ann", thing=thing, tier=tier, **fields).detail


def test_D139_D140_D141_DX16_survivors_share_one_roll_up_to_18():
    game = hero(hero(mara(ap=3), "Osk", wealth=16), "Pim")
    hurt(game, "Pim", 10)
    adventure(game, 1, 1, treasure=(5, 4, 2))
    assert [game.numbers(name)["wealth"] for name in ("Mara", "Osk", "Pim")] == [4, 18, 0]
    assert not game.view("waiting")["waiting"]
    assert game.refused("adventure.close").code == "illegal"


def test_D141_a_found_item_waits_for_the_referee_to_define_it():
    game = mara()
    adventure(game, 1, treasure=(4, 5))
    has(game, wealth=0)
    assert [wait["kind"] for wait in game.view("waiting")["waiting"]] == ["referee"]
    game.when("item.grant", name="ring", to="Mara", favours="check")
    assert not game.view("waiting")["waiting"]


def test_several_found_items_wait_in_one_line():
    game = mara()
    for _ in range(2):
        adventure(game, 1, treasure=(4, 5))
    (wait,) = game.view("waiting")["waiting"]
    assert "2 magic items" in str(wait)


def test_D142_an_item_favours_its_own_roll_when_its_condition_is_met():
    game = mara(ROGUE)
    game.when("item.grant", name="Biter", to="Mara", weapon=True, favours="attack", when="vs orcs")
    assert game.refused("check.roll", by="ann", task="hide", items=["Biter"]).code == "illegal"
    attack(fight(game), 1)
    assert aimed(game) == (5, {})
    next_turn(game)
    sheathed = game.refused("combat.attack", by="ann", weapon="club", items=["Biter"])
    assert "Biter" in sheathed.detail
    attack(game, 1, items=["Biter"])
    assert aimed(game) == (4, {"Biter": -1})


def test_D143_nothing_is_bought_at_wealth_0():
    assert "no Wealth" in why_not(mara())


@pytest.mark.parametrize(
    ("wealth", "tier", "target"),
    [(1, 0, 4), (6, 1, 5), (7, 1, 4), (12, 3, 6), (13, 3, 5), (18, 0, 2)],
)
def test_D24_D144_D145_D147_the_target_and_the_cost(wealth, tier, target):
    game = mara(options={"favour_stacking": "single"}, wealth=wealth)
    buy(game, tier, target)
    assert (aimed(game)[0], [item.name for item in game["Mara"].items]) == (target, ["mule"])
    has(game, wealth=wealth - tier)


def test_D26_D147_DX12_the_last_of_ones_wealth_and_what_is_beyond_it():
    game = mara(wealth=1)
    buy(game, 2, 6)
    assert aimed(game) == (6, {"expensive": 2, "Wealth 1": -1})
    has(game, wealth=0)
    assert "beyond" in why_not(mara(wealth=6, ap=3), tier=3)


def test_D146_culture_counts_only_when_stated_and_adversity_never():
    game = mara(wealth=3)
    assert "only culture and items" in why_not(game, adverse=True)
    buy(game, 1, 4, culture=True)
    assert aimed(game) == (4, {"affordable": 1, "Wealth 3": -1, "Barbarian": -1})


def test_D30_a_purchase_may_be_rerolled():
    game = mara(wealth=3, ap=1)
    buy(game, 1, 1)
    game.choose("reroll", by="ann", dice=[5])
    has(game, wealth=2, ap=0)


def test_D147_D148_a_failure_is_free_but_bars_that_thing_for_a_time():
    game = mara(wealth=3)
    buy(game, 1, 4)
    has(game, wealth=3)
    buy(game, 1, 5, thing="rope")
    assert "Wealth rises" in why_not(game, thing="MULE")
    game.when("purchases.allow", who="Mara")
    buy(game, 1, 1)
    adventure(game, 1, treasure=(5, 1, 1))
    buy(game, 1, 5)
    assert succeeded(game)
