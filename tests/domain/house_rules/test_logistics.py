import pytest

from domain.text.refusal import Refused
from hardtack_rules.testing import Game, d
from tests.domain.house_rules.test_burden_slots import in_desperate, in_pilgrim, slots
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.pilgrim import support as pilgrim
from tests.domain.rulesets.wretches.support import wretch

ON = ("logistics",)


def conditions(game):
    return [each.name for each in game["Mara"].conditions]


def feet(game):
    game.when("turns.spend")
    (turn,) = (each for each in game.events() if "feet" in each)
    return turn["feet"]


def test_a_pilgrim_keeps_the_slot_count_and_plate_slows_the_party():
    """H-LOG1, H-LOG5."""
    game = in_pilgrim(ON)
    game.when("item.grant", name="ration", count=3, to="Mara")
    game.when("item.grant", name="plate", to="Mara")
    assert (slots(game), feet(game)) == ((5, 15), 240)
    game.when("armour.wear", by="ann", item="plate")
    assert feet(game) == 120


def test_hunger_goes_by_stages_and_kills_on_the_fourth_day():
    """H-LOG1, H-LOG5."""
    game = in_pilgrim(ON)
    game.when("day.end", days=2)
    assert conditions(game) == ["famished"]
    pilgrim.fight(game)
    assert pilgrim.attack(game, 5)["total"] == 3
    game.when("fight.end", outcome="truce")
    game.when("day.end", days=2)
    assert not game["Mara"].alive


def test_a_pilgrims_oil_burns_in_a_lantern_for_24_turns():
    """H-LOG1, H-LOG5."""
    game = in_pilgrim(ON)
    for name in ("oil", "lantern"):
        game.when("item.grant", name=name, to="Mara")
    game.when("light.kindle", by="ann", light="lantern")
    game.when("turns.spend", turns=23, spent="resting")
    assert conditions(game) == ["carrying a lit lantern"]
    game.when("turns.spend", spent="resting")
    assert conditions(game) == []


def test_hunger_and_fatigue_are_one_adverse_shift():
    """HX17, H-LOG2."""
    game = in_desperate(modules=ON)
    game.when("day.end", days=2)
    game.when("turns.spend", turns=7)
    assert conditions(game) == ["famished", "fatigued"]
    desperate.fight(game)
    game.when("combat.attack", by="ann", dice=[5, 1])
    assert [(each["target"], each["success"]) for each in game.rolls("attack")] == [(5, True)]


def test_a_cheap_purchase_is_a_slots_worth_and_needs_room():
    """H-LOG2."""
    game = in_desperate(desperate.DWARF, ON, weapons=["axe"])
    desperate.given(game, "Mara", wealth=3)
    game.when("purchase.make", thing="rations", tier=0, dice=[6])
    assert (game["Mara"].carries("ration").count, slots(game)) == (6, (2, 14))
    game.when("item.grant", name="anvil", slots=12, to="Mara")
    assert "0 free slots" in str(game.refused("purchase.make", thing="rope", tier=0))


def test_wretches_tire_and_travel_but_keep_their_own_hunger():
    """H-LOG3."""
    game = Game("wretches", modules=ON)
    wretch(game)
    game.when("turns.spend", turns=7)
    game.when("check.roll", by="ann", task="leap", attribute="strength", dice=d(20, 10))
    assert {"name": "fatigued", "value": -1} in game.rolls("save")[0]["modifiers"]
    game.when("day.end", spent="travel", days=4)
    assert {each["miles"] for each in game.events("day.ended")} == {24}
    assert (conditions(game), game.numbers("Mara")["hunger"]) == ([], 1)


def test_it_is_built_into_murdersoup():
    """H-LOG4."""
    with pytest.raises(Refused, match="built in"):
        Game("murdersoup", modules=ON)


def test_burden_slots_set_the_capacity_and_logistics_the_sizes():
    """H-LOG6."""
    game = in_desperate(modules=(*ON, "burden_slots"), weapons=["dagger"])
    game.when("item.grant", name="ration", count=5, to="Mara")
    game.when("item.grant", name="torch", count=3, to="Mara")
    assert slots(game) == (2, 13)


def test_switching_on_repacks_and_switching_off_ends_hunger():
    game = in_pilgrim(())
    game.when("modules.set", on=ON)
    assert game["Mara"].carries("ration").per_slot == 6
    game.when("day.end")
    assert conditions(game) == ["hungry"]
    game.when("modules.set", off=ON)
    assert conditions(game) == []


def test_a_hundred_gold_in_groats_fill_a_slot():
    """H-LOG5, M101."""
    game = in_pilgrim(ON)
    before = slots(game)[0]
    game.when("coin.grant", to="Mara", amount=2500)
    assert slots(game)[0] == before + 2


@pytest.mark.parametrize(
    ("type", "fields", "is_rest"),
    [
        ("party.rest", {}, True),
        ("party.rest", {"hours": 1}, True),
        ("time.advance", {"hours": 8}, True),
        ("time.advance", {"minutes": 9}, False),
        ("time.advance", {"hours": 8, "toiling": True}, False),
    ],
)
def test_any_rest_of_a_turn_ends_fatigue_and_starts_the_count_again(type, fields, is_rest):
    """H-LOG5, M96."""
    game = in_desperate(modules=ON)
    game.when("turns.spend", turns=7)
    game.when(type, **fields)
    assert conditions(game) == ([] if is_rest else ["fatigued"])
    game.when("turns.spend", turns=6)
    assert conditions(game) == ([] if is_rest else ["fatigued"])


def test_only_those_who_rest_lose_their_fatigue():
    game = desperate.hero(in_desperate(modules=ON), "Osk", by="bob")
    game.when("turns.spend", turns=7)
    game.when("party.rest", who=["Osk"])
    assert (conditions(game), game["Osk"].conditions) == (["fatigued"], ())


def test_a_rest_wants_food_and_water_for_each_midnight_in_it():
    """H-LOG2, M104."""
    game = in_desperate(modules=ON)
    game.when("party.rest", hours=56)
    assert conditions(game) == ["famished"]
    game.when("party.rest", hours=24, provided=True)
    assert conditions(game) == []
    game.when("time.advance", days=1)
    assert "only when the referee ends a day" in game.text("ann")
