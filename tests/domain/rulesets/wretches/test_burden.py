import pytest

from hardtack_rules.testing import Game, d
from tests.domain.rulesets.wretches.support import (
    burden,
    conditions,
    drop,
    empty,
    encumber,
    gear,
    grant,
    hurt,
    stored,
    table,
    wretch,
)

NO_SLEEP = "unable to use sleep"


def test_injuries_fill_empty_slots_first_and_cost_no_roll_anything():
    """W8, W10, W17"""
    game = table()
    hurt(game, 8)
    assert (burden(game), empty(game), game.questions, stored(game)) == ((8, 0, 0), 0, [], {})
    game.when("check.roll", by="ann", task="climb", attribute="strength", dice=d(20, 10))
    assert game.rolls()[0]["total"] == 12


def test_the_owner_picks_what_goes_and_only_the_spell_comes_back():
    """W9, W10, W12, W18, WX5, WX6"""
    game = table()
    grant(game, "rope", 4)
    grant(game, "herbs", 2)
    hurt(game, 5)
    assert "choice open" in game.refused("spell.cast", by="ann", spell="sleep").detail
    game.choose("sword", by="ann")
    game.choose("sleep")
    assert (burden(game)[0], empty(game), game.questions) == (5, 0, [])
    assert (stored(game), conditions(game)) == ({"sword": 1}, [NO_SLEEP])
    assert "no slot" in game.refused("spell.cast", by="ann", spell="sleep").detail

    game.when("day.end", tended=["Mara"], dice=d(4, 3))
    assert (burden(game)[0], empty(game), conditions(game)) == (2, 2, [])
    assert (stored(game), gear(game)["herbs"]) == ({"sword": 1}, 1)


def test_a_bundle_drops_whole_and_coin_can_be_picked_up():
    """W11, W12"""
    game = table()
    game.when("coin.grant", amount=850, to="Mara")
    hurt(game, 2)
    game.choose("torch", by="ann")
    game.choose("coins", by="ann")
    assert stored(game) == {"torch": 3, "bag of 100 coins": 1}
    assert game.numbers("Mara")["coins"] == 750
    drop(game, "sword")
    game.when("item.take", by="ann", item="coins")
    assert (game.numbers("Mara")["coins"], empty(game)) == (850, 0)


def test_the_owner_picks_among_powers_that_could_come_back():
    """W12"""
    game = table()
    game.when("power.grant", name="fly", to="Mara")
    hurt(game, 9)
    game.choose("sleep", by="ann")
    game.choose("fly", by="ann")
    drop(game, "torch")
    game.choose("sleep", by="ann")
    assert (conditions(game), game.questions) == (["unable to use fly"], [])


def test_the_usual_orders_drop_the_least_needed_and_others_can_name_a_load():
    """W10"""
    game = Game("wretches")
    wretch(game, orders="usual")
    grant(game, "rope")
    hurt(game, 9)
    assert (stored(game), game.questions) == ({"rope": 1, "torch": 3}, [])
    game.when("orders.set", by="ann", orders=["displace: bow", "displace: Swords", "usual"])
    hurt(game, 2)
    assert list(stored(game))[2:] == ["sword", "ration"]


def test_harm_while_a_choice_is_open_adds_to_it():
    """W10"""
    game = table()
    hurt(game, 9)
    hurt(game, 1)
    assert len(game.questions) == 1
    game.choose("torch", by="ann")
    game.choose("sword", by="ann")
    assert (game.questions, empty(game)) == ([], 0)


def test_a_side_effect_lasts_as_long_as_its_encumbrance():
    """W13"""
    game = table()
    numb = {"name": "numb", "traits": [{"type": "bonus", "roll": "save", "value": -2}]}
    game.when("content.define", effects=[numb])
    encumber(game, "exhaustion", 9, name="the cold", effect="numb")
    game.choose("sword", by="ann")
    game.when("check.roll", by="ann", task="climb", attribute="strength", dice=d(20, 10))
    assert (game.rolls()[0]["total"], stored(game)) == (10, {"sword": 1})
    game.when("day.end", bed=True)
    assert conditions(game) == []


@pytest.mark.parametrize(
    ("way_out", "command", "fields"),
    [
        ({"lasts": 2}, "time.advance", {"days": 2}),
        ({"until": "the witch is freed"}, "condition.end", {"who": "Mara", "condition": "magic"}),
    ],
)
def test_magic_has_a_way_out_which_frees_its_slots(way_out, command, fields):
    """W12, W14"""
    game = table()
    assert "way out" in game.refused("burden.assign", who="Mara", kind="magic").detail
    encumber(game, "magic", 9, **way_out)
    game.choose("sleep", by="ann")
    game.when(command, **fields)
    assert (conditions(game), empty(game)) == ([], 8)


def test_any_mix_of_encumbrances_kills():
    """W15, W16, W21, WX8"""
    game = Game("wretches")
    wretch(game, modifiers=(2,) * 6)
    drop(game, "sword", "light armour", "ration", "torch")
    hurt(game, 8)
    encumber(game, "exhaustion", 2)
    encumber(game, "magic", until="a quest")
    assert game["Mara"].alive
    game.when("day.end", provided=True, sleepless=["Mara"])
    assert (game["Mara"].status, game["Mara"].numbers["exhaustion"]) == ("dead", 3)


def test_excess_is_discarded_and_the_revived_have_a_slot():
    """W16"""
    game = table()
    hurt(game, 50)
    assert (game["Mara"].status, game["Mara"].numbers["injuries"]) == ("dead", 13)
    assert len(stored(game)) == 4
    game.when("status.set", who="Mara", status="alive", reason="a miracle")
    assert (game["Mara"].alive, burden(game)) == (True, (12, 0, 0))


@pytest.mark.parametrize(
    ("ruling", "status", "injuries"),
    [("dies", "dead", 11), ("injuries", "alive", 10), ("magic", "alive", 11)],
)
def test_the_referees_table_may_spare_them(ruling, status, injuries):
    """W15, W16"""
    game = table(full_burden="table")
    game.when("content.define", tables=[{"name": "full burden", "rows": ["dead", "scarred"]}])
    encumber(game, "magic", 2, until="a quest")
    hurt(game, 20, dice=d(2, 2))
    assert game.events("table.consulted")[0]["text"] == "scarred"
    game.refused("choice.make", by="ann", option="injuries")
    game.choose(ruling)
    assert (game["Mara"].status, game["Mara"].numbers["injuries"]) == (status, injuries)
    assert game.questions == []


@pytest.mark.parametrize(("bed", "exhaustion"), [(True, 0), (False, 2)])
def test_rest_lifts_injury_and_exhaustion_but_not_magic(bed, exhaustion):
    """W14, W18, W19, W20, WX9"""
    game = table()
    hurt(game, 3)
    encumber(game, "exhaustion", 3)
    encumber(game, "magic", until="a quest")
    game.when("day.end", bed=bed)
    assert (burden(game), conditions(game)) == ((2, exhaustion, 0), ["burdened with magic"])


def test_a_companions_herbs_serve_until_they_run_out():
    """W20"""
    game = table()
    wretch(game, "Osk", "bob")
    grant(game, "herbs", to="Osk")
    hurt(game, 7)
    game.when("day.end", days=2, tended=["Mara", "Osk"], dice=d(4, 4))
    assert burden(game)[0] == 2
    assert "herbs" not in gear(game, "Osk")


def test_hunger_grows_until_a_meal_and_comes_before_rest():
    """W21"""
    game = table()
    game.when("day.end", days=5)
    assert burden(game) == (0, 0, 2)
    grant(game, "ration")
    game.when("day.end")
    assert burden(game) == (0, 0, 0)
    drop(game, "sword", "light armour", "torch")
    hurt(game, 12)
    game.when("day.end")
    assert game["Mara"].status == "dead"


def test_a_torch_burns_for_six_turns_and_a_day_covers_eighteen_miles():
    """W22, W23"""
    game = table()
    game.when("light.kindle", by="ann")
    game.when("turns.spend", turns=5)
    assert (gear(game)["torch"], conditions(game)) == (2, ["carrying a lit torch"])
    game.when("turns.spend")
    assert (conditions(game), game.state.game.calendar.minutes) == ([], 60)
    game.when("day.end", spent="travel")
    assert game.events("day.ended")[0]["miles"] == 18


def test_uncounted_light_takes_no_slot():
    """W22"""
    game = table(count_torches="no")
    assert empty(game) == 9
    assert "for granted" in game.refused("light.kindle", by="ann").detail
