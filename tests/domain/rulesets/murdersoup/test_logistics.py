import pytest

from tests.domain.rulesets.murdersoup.support import (
    KNIGHT,
    go_thirsty,
    hero,
    hp,
    load,
    pack,
    put,
    states,
)


@pytest.mark.parametrize(
    ("light", "feet", "turns"), [("torch", 30, 6), ("candle", 10, 6), ("lantern", 30, 24)]
)
def test_a_light_burns_for_its_turns_even_at_rest(light, feet, turns):
    """M91, M92"""
    game = hero()
    for name in ("candle", "lantern", "oil flask"):
        game.when("item.grant", name=name, to="Mara")
    game.when("light.kindle", "ann", light=light)
    game.when("turns.spend", turns=turns - 1, spent="resting")
    assert game["Mara"].conditions[0].traits[0].feet == feet
    game.when("turns.spend", spent="resting")
    assert not states(game)


def test_a_doused_light_keeps_its_remainder():
    """M92"""
    game = hero()
    game.when("light.kindle", "ann")
    game.when("turns.spend", turns=2)
    game.when("light.douse", "ann")
    game.when("time.advance", hours=3)
    game.when("light.kindle", "ann")
    assert (game["Mara"].conditions[0].left, pack(game)["torch"]) == (40, 2)


@pytest.mark.parametrize(
    ("trade", "slowed", "feet"), [(1, False, 240), (1, True, 120), (KNIGHT, True, 120)]
)
def test_the_pace_is_halved_once_at_most(trade, slowed, feet):
    """M93, M94"""
    game = hero(hero(), "Osk", "bob", trade=trade)
    before = game.state.game.calendar.minutes
    game.when("turns.spend", slowed=slowed)
    assert (game.state.game.journey.feet, game.state.game.calendar.minutes - before) == (feet, 10)


def test_a_seventh_turn_tires_the_party_until_it_rests():
    """M91, M94, M95, M96, MX9"""
    game = hero(hero(), "Osk", "bob", trade=KNIGHT)
    game.when("light.kindle", "ann")
    game.when("turns.spend", turns=6)
    assert not states(game)
    game.when("turns.spend")
    assert (game.state.game.journey.feet, states(game, "Osk")) == (840, ["fatigued"])
    game.when("turns.spend", turns=12)
    game.when("check.roll", "ann", [3, 4], task="jump")
    assert game.rolls("save")[0]["total"] == 6
    game.when("turns.spend", spent="resting")
    game.when("turns.spend", turns=6)
    assert not states(game)


def test_each_size_rounds_up_and_only_full_sacks_count():
    """M99, M100, M101, MX10"""
    game = hero()
    for name, count in pack(game).items():
        game.when("item.drop", "ann", item=name, count=count)
    for name, count in {"sword": 1, "mail": 1, "ration": 4, "candle": 3, "torch": 4}.items():
        game.when("item.grant", name=name, count=count, to="Mara")
    game.when("coin.grant", amount=250, to="Mara")
    assert load(game) == 8


def test_more_than_capacity_is_refused_until_the_referee_resizes_something():
    """M98, M102"""
    game = hero()
    game.when("item.grant", name="anvil", count=12 - load(game), to="Mara")
    assert "0 free slots" in game.refused("item.grant", name="sword", to="Mara").detail
    assert "0 free slots" in game.refused("coin.grant", amount=100, to="Mara").detail
    game.when("item.resize", who="Mara", item="rope", slots=0)
    game.when("item.grant", name="sword", to="Mara")
    assert load(game) == 12


@pytest.mark.parametrize(
    ("fields", "miles"),
    [
        ({"spent": "travel"}, 24),
        ({"spent": "travel", "miles": 12}, 12),
        ({"spent": "exploration"}, 0),
    ],
)
def test_a_day_is_a_march_or_a_hex_and_takes_food_and_water(fields, miles):
    """M103, M104"""
    game = hero()
    game.when("day.end", **fields)
    assert (game.state.game.journey.miles, game.events("day.ended")[0]["spent"]) == (
        miles,
        fields["spent"],
    )
    assert (pack(game)["ration"], pack(game)["empty waterskin"], states(game)) == (2, 1, [])
    game.when("water.refill")
    assert pack(game)["waterskin"] == 1 and "empty waterskin" not in pack(game)


@pytest.mark.parametrize("water", [True, False])
def test_three_dry_days_starve_and_a_fourth_kills(water):
    """M105, M106, MX12"""
    game = hero()
    game.when("item.grant", name="ration", to="Mara")
    game.when("item.drop", "ann", item="waterskin")
    for days, stage in enumerate(["hungry", "famished", "starved"], 1):
        game.when("day.end")
        assert (states(game), pack(game)["ration"]) == ([stage], 4 - days)
        assert [each.value for each in game["Mara"].bonuses("save")] == [-days]
    game.when("day.end", water=water)
    assert (game["Mara"].alive, states(game)) == (water, [])


def test_water_is_still_drunk_with_no_food():
    """M106"""
    game = hero()
    game.when("item.drop", "ann", item="ration", count=3)
    game.when("day.end")
    assert states(game) == ["hungry"] and "waterskin" not in pack(game)


def test_only_a_fed_sleeper_heals_and_fatigue_does_not_lessen_it():
    """M89, M97"""
    game = hero()
    put(game, "hp", 4)
    go_thirsty(game, 1)
    game.when("day.end", provided=True, sleepless=["Mara"])
    game.when("turns.spend", turns=7)
    assert hp(game) == 4
    game.when("day.end", provided=True, dice=[5])
    assert hp(game) == 9
    game.when("day.end", provided=True, dice=[6])
    assert hp(game) == 12
