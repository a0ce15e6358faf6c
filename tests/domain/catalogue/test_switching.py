import pytest

from domain.text.refusal import Refused
from hardtack_rules.testing import Game, assert_replays
from tests.domain.rulesets.desperate.support import FIGHTER, hero


def offered(game):
    return {each["type"] for each in game.view("actions")["actions"]}


def test_a_module_is_off_until_an_event_switches_it_on():
    """H-ALL1."""
    game = Game()
    hero(game, "Mara", FIGHTER, "ann")
    plain = offered(game)
    game.send("modules.set", on=["Firearms"])
    assert game.state.table.modules == ("firearms",)
    assert game.state.table.logged_options["firearm_armour"] == "bands"
    assert "firearms" in game.text("ann") and offered(game) > plain
    game.send("modules.set", off=["firearms"])
    assert offered(game) == plain and "firearm_armour" not in game.state.table.logged_options
    assert_replays(game)


def test_a_module_that_the_ruleset_cannot_take_is_refused_with_the_reason():
    """H-ALL1."""
    assert "damage dice" in Game("wretches").refused("modules.set", on=["firearms"]).detail
    with pytest.raises(Refused, match="cannot be played with “wretches”"):
        Game("wretches", modules=("firearms",))


@pytest.mark.parametrize("one", ["rough_encumbrance", "starving"])
@pytest.mark.parametrize("other", ["burden_slots", "logistics"])
def test_modules_that_clash_are_refused_in_either_order(one, other):
    """H-ALL2."""
    for first, second in ((one, other), (other, one)):
        detail = Game("pilgrim", modules=(first,)).refused("modules.set", on=[second]).detail
        assert all(name.replace("_", " ") in detail for name in (one, other))


def test_only_a_referee_changes_the_rules_and_only_between_fights():
    game = Game()
    hero(game, "Mara", FIGHTER, "ann")
    assert game.refused("modules.set", by="ann", on=["firearms"]).code == "forbidden"
    game.send("fight.start", monsters=["goblin"], started_by="party")
    assert "between fights" in game.refused("modules.set", on=["firearms"]).detail


def blessed_with(*traits, ap=0):
    game = Game()
    hero(game, "Mara", FIGHTER, "ann", ap=ap)
    game.send("content.define", effects=[{"name": "charm", "traits": list(traits)}])
    game.send("condition.set", who="Mara", condition="charm", reason="a gift")
    return game


@pytest.mark.parametrize(("against", "kept"), [(False, 6), (True, 2)])
def test_advantage_and_disadvantage_in_desperate(against, kept):
    """H-ALL3."""
    game = blessed_with({"type": "edge", "roll": "check", "against": against})
    game.when("check.roll", by="ann", task="climb", dice=[2, 6])
    assert game.rolls()[0]["total"] == kept


def test_an_action_point_rerolls_only_the_kept_die():
    """H-ALL3."""
    game = blessed_with({"type": "edge", "roll": "check"}, ap=1)
    game.when("check.roll", by="ann", task="climb", dice=[2, 3])
    game.choose("reroll", by="ann", dice=[5])
    assert game.rolls()[0]["success"]


@pytest.mark.parametrize(("bonus", "target"), [(1, 4), (-1, 6)])
def test_a_bonus_moves_the_target_in_desperate(bonus, target):
    """H-ALL4."""
    game = blessed_with({"type": "bonus", "roll": "check", "value": bonus})
    game.when("check.roll", by="ann", task="climb", dice=[6])
    assert game.rolls()[0]["target"] == target
