import pytest

from domain.catalogue.stacking import objection
from domain.house_rules.rough_encumbrance.tiers import TIERS, tier_of
from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim.support import attack, carrying, conditions, fight, hero, sheet

NAME = "rough_encumbrance"
SLOW_PARTY_FIRST = [6, 6, 1]


def mara(**fields):
    """In leather, with a sword, three rations and three torches."""
    return hero(Game("pilgrim", modules=(NAME,)), **fields)


def tier(game, who="Mara"):
    return TIERS[tier_of(game[who])]


def grant(game, name, to="Mara", **fields):
    game.when("item.grant", name=name, to=to, **fields)
    return game


def wearing(game, name, **fields):
    grant(game, name, **fields).when("armour.wear", "ann", item=name)
    return game


def laden(game, tier, who="Mara"):
    game.when("load.set", who=who, tier=tier)
    return game


def rolled(game, type, dice, **fields):
    game.when(type, "ann", dice, **fields)
    (roll,) = game.rolls()
    return roll


def features(game):
    return "\n".join(sheet(game)["features"])


def test_slots_give_way_to_tiers():
    """H-ENC1"""
    game = grant(mara(), "iron spike", count=40)
    assert tier(game) == "light"
    assert "slots_used" not in [stat["name"] for stat in sheet(game)["stats"]]


def test_the_penalty_goes_wherever_dexterity_does():
    """H-ENC1, H-ENC7, H-ENC8"""
    game = laden(grant(mara(dexterity=14), "sling"), "heavy")
    check = {"task": "tiptoe", "background": True}
    assert rolled(game, "check.roll", [3, 3], attribute="dexterity", **check)["total"] == 5
    assert rolled(game, "check.roll", [3, 3], attribute="wisdom", **check)["total"] == 6
    roll = rolled(game, "save.roll", d(20, 12), save="dexterity")
    assert (roll["target"], "critical" in str(roll["notes"])) == (12, True)
    # Charisma's +0 is now the better adjustment, so Reflex is 15 and not 16.
    assert not rolled(game, "save.roll", d(20, 14), save="reflex")["success"]
    assert rolled(game, "save.roll", d(20, 15), save="reflex")["success"]
    game.when("trap.spring", targets=["Mara"], save="reflex", effect="stuck", dice=d(20, 14))
    assert "stuck" in conditions(game)
    fight(game, dice=SLOW_PARTY_FIRST)
    assert attack(game, 5, weapon="sling")["total"] == 4


def test_a_sword_is_swung_as_well_under_a_load():
    """H-ENC1"""
    game = fight(laden(mara(), "heavy"), dice=SLOW_PARTY_FIRST)
    assert attack(game, 5)["total"] == 5


def test_in_desperate_armour_has_weight_and_the_penalty_is_the_one_adverse_shift():
    """H-ENC2"""
    kind = {**desperate.FIGHTER, "armour": "plate", "weapons": ["bow"]}
    game = desperate.hero(Game(modules=(NAME,)), "Mara", kind)
    assert tier(game) == "heavy"
    assert rolled(game, "check.roll", [5], task="recall")["target"] == 5
    assert rolled(game, "check.roll", [5], task="dodge", agility=True)["target"] == 6
    assert rolled(game, "check.roll", [5], task="dodge", agility=True, adverse=True)["target"] == 6
    assert rolled(game, "check.roll", [6, 2], task="scale", effort="climb")["total"] == 2
    desperate.fight(game, dice=[6, 3, 3], started_by="foes")
    # A Fighting Man would need 4.
    assert rolled(game, "combat.attack", [4], weapon="bow")["target"] == 5


def test_in_murdersoup_it_tells_on_shots_and_agility_but_not_on_the_pace():
    """H-ENC3, H-ENC16"""
    game = murdersoup.hero(Game("murdersoup", modules=(NAME,)))
    grant(grant(game, "heavy metal armour"), "bow")
    assert tier(game) == "heavy"
    game.when("turns.spend")
    assert [each["feet"] for each in game.events() if "feet" in each] == [240]
    assert rolled(game, "check.roll", [4, 4], task="duck", agility=True)["total"] == 6
    assert rolled(game, "check.roll", [4, 4], task="endure")["total"] == 8
    assert rolled(game, "check.roll", [4, 4, 1, 2], task="haul", effort="athletics")["total"] == 3
    murdersoup.fight(game, initiative=[6, 3, 3])
    assert game.fight.phases == (("party", "foes"),)
    assert rolled(game, "combat.attack", [3, 4], weapon="bow")["total"] == 5


def test_what_it_cannot_be_played_with():
    """H-ENC4, H-ALL2"""
    assert "slots are its health" in objection("wretches", (NAME,))
    for other in ("burden_slots", "logistics"):
        assert other.replace("_", " ") in objection("pilgrim", (NAME, other))


def test_a_pack_leather_or_two_weapons_is_light_and_less_is_nothing():
    """H-ENC5, H-ENC6"""
    game = mara()
    assert "Load: light; moves 120 ft" in features(game)
    game.when("item.drop", "ann", item="torch", count=3)
    assert tier(game) == "light"
    game.when("item.drop", "ann", item="leather armour")
    assert "Load: unencumbered; moves 120 ft" in features(game)
    for thing in ("backpack", "dagger"):
        assert tier(grant(game, thing)) == "light"
        game.when("item.drop", "ann", item=thing)
        assert tier(game) == "unencumbered"


@pytest.mark.parametrize(
    ("thing", "expected"),
    [("shield", "encumbered"), ("halberd", "encumbered"), ("staff", "light"), ("bow", "light")],
)
def test_a_shield_or_a_large_weapon_encumbers(thing, expected):
    """H-ENC7"""
    assert tier(grant(mara(), thing)) == expected


def test_the_encumbered_are_slower_and_poor_athletes():
    """H-ENC7"""
    game = wearing(mara(), "mail")
    assert "moves 90 ft" in features(game)
    task = {"task": "vault", "attribute": "strength", "skill": "athletics", "background": True}
    assert rolled(game, "check.roll", [6, 6, 1, 2], **task)["total"] == 3
    assert rolled(game, "check.roll", [6, 5], advantage=True, **task)["total"] == 11


def test_the_heavy_cannot_swim_jump_or_cast():
    """H-ENC8"""
    game = wearing(mara(), "plate")
    assert "Load: heavy; moves 60 ft" in features(game)
    task = {"task": "cross", "attribute": "strength", "background": True}
    for effort in ("swim", "jump"):
        assert f"cannot {effort}" in game.refused("check.roll", "ann", effort=effort, **task).detail
    assert rolled(game, "check.roll", [6, 6, 1, 2], effort="climb", **task)["total"] == 3
    mage = laden(desperate.hero(Game(modules=(NAME,)), "Mara", desperate.MAGE), "heavy")
    spell = {"effect": "a glow", "types": ["alteration"]}
    assert "cannot cast" in mage.refused("spell.cast", "ann", **spell).detail


def test_the_overloaded_cannot_fight_or_run_and_do_everything_badly():
    """H-ENC9"""
    game = laden(mara(), "overloaded")
    assert "moves 30 ft" in features(game)
    assert rolled(game, "save.roll", d(20, 19, 2), save="warding")["total"] == 2
    fight(game, dice=SLOW_PARTY_FIRST)
    assert "cannot fight" in game.refused("combat.attack", "ann").detail
    assert "cannot run" in game.refused("combat.flee", "ann").detail


def test_triggers_are_not_summed_and_the_referee_has_the_last_word():
    """H-ENC10"""
    game = grant(grant(wearing(mara(), "mail"), "shield"), "greatsword")
    assert tier(game) == "encumbered"
    assert tier(laden(game, "unencumbered")) == "unencumbered"
    assert game.refused("load.set", "ann", who="Mara").code == "forbidden"
    assert tier(laden(game, None)) == "encumbered"
    assert "decides already" in game.refused("load.set", who="Mara").detail


def test_every_two_bulky_things_add_a_tier():
    """H-ENC11"""
    game = mara()
    seen = [tier(grant(game, "bolt of silk", tags=["bulky"])) for _ in range(8)]
    assert seen == ["light", *["encumbered"] * 2, *["heavy"] * 2, *["overloaded"] * 3]


@pytest.mark.parametrize(
    ("coins", "expected"), [(9_999, "light"), (11_200, "encumbered"), (12_000, "encumbered")]
)
def test_each_full_thousand_gold_in_groats_is_a_sack(coins, expected):
    """H-ENC12, HX4"""
    game = mara()
    game.when("coin.grant", to="Mara", amount=coins - 90)
    assert tier(game) == "light"
    assert tier(grant(game, "painting")) == expected


def test_a_tapestry_and_a_sack_on_top_of_leather():
    """HX13"""
    game = grant(grant(mara(dexterity=14), "pack"), "tapestry")
    game.when("coin.grant", to="Mara", amount=9_910)
    assert "Load: encumbered; moves 90 ft" in features(game)
    assert "Dex +0" in features(game)


def test_dropping_a_pack_costs_no_action_but_its_owner_acts_last():
    """H-ENC13"""
    game = grant(mara(), "tapestry")
    game.when("coin.grant", to="Mara", amount=10_000)
    before = carrying(game)
    fight(game, dice=SLOW_PARTY_FIRST).when("pack.drop", "ann")
    assert (tier(game), game.numbers("Mara")["groats"]) == ("light", 90)
    assert game.refused("combat.attack", "ann").code == "not_your_turn"
    game.when("combat.pass")
    assert (game.fight.round, game.fight.phases) == (1, (("party",),))
    game.when("item.take", "ann", item="Mara's pack", dice=[6, 1])
    assert carrying(game) == before
    game.when("item.take", "ann", item="bag of 10000 groats")
    assert tier(game) == "encumbered"


def test_a_fight_that_ends_first_frees_whoever_was_shedding_a_pack():
    """H-ENC13"""
    game = fight(hero(mara(), "Osk", by="bob"))
    game.when("pack.drop", "ann")
    assert not game["Mara"].able
    game.when("fight.end", outcome="truce")
    assert game["Mara"].able
    assert "nothing in a pack" in game.refused("pack.drop", "ann").detail


@pytest.mark.parametrize(
    ("others", "dice", "winner"),
    [
        (["Osk"], [6, 2, 3], "foes"),
        (["Osk"], [6, 3, 3, 5, 4, 3], "party"),
        (["Osk", "Pim"], [6, 3], "party"),
    ],
)
def test_a_side_that_is_half_encumbered_keeps_the_worse_initiative(others, dice, winner):
    """H-ENC14"""
    game = grant(mara(), "shield")
    for name in others:
        hero(game, name, by="bob")
    assert fight(game, dice=dice).fight.acting == (winner,)


def test_plate_is_slow_to_leave_and_needs_a_mount():
    """H-ENC15"""
    game = wearing(mara(), "plate")
    assert "needs a mount" in game.refused("day.end", spent="travel").detail
    start = game.state.game.calendar.minutes
    game.when("armour.wear", "ann", item="plate", off=True)
    assert game.state.game.calendar.minutes == start + 20
    grant(game, "shield").send("day.end", spent="travel")
    assert "more than a walker should" in game.text()
    grant(game, "horse").when("armour.wear", "ann", item="plate")
    game.send("day.end", spent="travel")
    assert "walker" not in game.text()
    fight(game, dice=SLOW_PARTY_FIRST)
    assert "not in a fight" in game.refused("item.drop", "ann", item="plate").detail


def test_beasts_and_porters_take_loads():
    """H-ENC17"""
    game = grant(mara(), "tapestry", count=4)
    assert tier(grant(game, "horse whip")) == "heavy"
    assert tier(grant(game, "mule")) == "encumbered"
    game.when("follower.hire", "ann", [4], name="Tam")
    game.when("item.give", "ann", item="tapestry", count=2, to="Tam", who="Mara")
    assert tier(game) == "light"


@pytest.mark.parametrize(("face", "success"), [(2, True), (3, False)])
def test_a_feat_beyond_a_tier(face, success):
    """H-ENC17, HX5"""
    game = wearing(wearing(mara(strength=18), "mail"), "shield")
    assert tier(game) == "encumbered"
    game.when("load.feat", who="Mara", task="climb with a comrade", chance=2, dice=[face])
    assert game.rolls()[0]["success"] is success


def test_a_dropped_torch_may_go_out_each_turn():
    """H-ENC18"""
    game = mara()
    assert "not carrying a lit torch" in game.refused("light.drop", "ann").detail
    game.when("light.kindle", "ann")
    game.when("light.drop", "ann")
    game.when("turns.spend", turns=2, dice=[2, 6])
    game.when("light.take", "ann")
    game.when("turns.spend")
    assert game["Mara"].condition("carrying a lit torch").left == 30
    game.when("light.drop", "ann")
    game.when("turns.spend", turns=2, dice=[1])
    assert conditions(game) == ["lightly laden"]


@pytest.mark.parametrize(("face", "breaks"), [(1, True), (2, False)])
def test_a_dropped_lantern_rolls_once(face, breaks):
    """H-ENC19"""
    game = grant(grant(mara(), "lantern"), "oil")
    game.when("light.kindle", "ann", light="lantern")
    game.when("light.drop", "ann", [face], light="lantern")
    assert ("starts a fire" in game.text(), "lantern" not in carrying(game)) == (breaks, breaks)
    game.when("turns.spend", turns=2)
    assert ("lit by a dropped lantern" in conditions(game)) is not breaks


def test_magic_armour_may_be_lighter_and_draw_attention():
    """H-ENC20"""
    game = wearing(mara(), "plate")
    game.when("load.mark", who="Mara", item="plate", marks=["lighter", "showy"])
    assert tier(game) == "encumbered"
    assert "Draws attention with the plate" in features(game)


def test_switching_on_weighs_everyone_and_switching_off_loses_nothing():
    game = wearing(hero(), "mail")
    before = carrying(game)
    game.when("modules.set", on=[NAME])
    assert tier(game) == "encumbered"
    game.when("pack.drop", "ann")
    game.when("modules.set", off=[NAME])
    assert conditions(game) == []
    game.when("item.take", "ann", item="Mara's pack")
    game.when("item.use", "ann", item="Mara's pack")
    assert carrying(game) == before


def test_the_penalty_is_in_a_save_that_a_shot_forces():
    """H-ENC1"""
    game = laden(hero(Game("pilgrim", modules=(NAME, "firearms")), dexterity=14), "heavy")
    grant(fight(game, dice=[1, 1, 6]), "pistol", to="Goblin")
    game.when("combat.attack", who="Goblin", target="Mara", weapon="pistol", dice=d(20, 19))
    assert game.rolls("Reflex")[0]["target"] == 15


def test_a_contest_shows_each_score_and_what_the_load_takes_off():
    """H-ENC1, P99"""
    game = laden(hero(mara(dexterity=14), "Osk", by="bob"), "heavy")
    game.when("contest.roll", attribute="dexterity", who="Mara", against="Osk", dice=d(20, 13, 4))
    assert [roll["target"] for roll in game.rolls()] == [12, 10]
    assert all(each in game.text(working=True) for each in ("Dexterity 14", "load"))


def test_nothing_is_left_behind_for_want_of_slots():
    """H-ENC1"""
    assert carrying(mara(constitution=3, weapon="greatsword")) == carrying(
        mara(weapon="greatsword")
    )


def test_a_sack_is_a_thousand_where_the_coin_is_gold():
    """H-ENC12, HX4"""
    game = murdersoup.hero(Game("murdersoup", modules=(NAME,)))
    game.when("coin.grant", to="Mara", amount=1120)
    game.when("pack.drop", "ann")
    assert game.numbers("Mara")["gold"] == 120


def in_desperate(**fields):
    return desperate.hero(Game(modules=(NAME,)), "Mara", desperate.FIGHTER | fields)


def test_plate_on_a_desperate_sheet_takes_twenty_minutes_off_and_bars_walking():
    """H-ENC2, H-ENC15"""
    game = in_desperate(armour="plate")
    assert "needs a mount" in str(game.refused("day.end", spent="travel"))
    assert "fight" in str(
        desperate.fight(game.copy(), dice=SLOW_PARTY_FIRST).refused(
            "armour.wear", "ann", item="plate", off=True
        )
    )
    game.when("armour.wear", "ann", item="plate", off=True)
    assert (game.state.game.calendar.minutes, tier(game)) == (20, "unencumbered")
    game.when("day.end", spent="travel")
    game.when("armour.wear", "ann", item="plate")
    assert tier(game) == "heavy"


def test_a_torch_dropped_in_desperate_is_rolled_for_every_ten_minutes():
    """H-ENC18"""
    game = in_desperate()
    game.when("light.drop", "ann")
    game.when("time.advance", minutes=25, dice=[2, 6])
    assert conditions(game) == ["lit by a dropped torch"]
    taken = game.copy()
    taken.when("light.take", "ann")
    game.when("party.rest", dice=[3, 1])
    assert conditions(game) == conditions(taken) == []


@pytest.mark.parametrize(("face", "left"), [(1, []), (2, ["lit by a dropped lantern"])])
def test_a_lantern_dropped_in_desperate_is_rolled_for_once(face, left):
    """H-ENC19"""
    game = in_desperate()
    game.when("light.drop", "ann", [face], light="lantern")
    assert ("starts a fire" in game.text()) == (face == 1)
    game.when("time.advance", hours=1)
    assert conditions(game) == left
    game.when("modules.set", off=[NAME])
    assert conditions(game) == []


def test_a_dropped_torch_gutters_however_the_time_passes():
    """H-ENC18"""
    game = mara()
    game.when("light.kindle", "ann")
    game.when("light.drop", "ann")
    game.when("time.advance", minutes=30, dice=[4, 1])
    assert "no longer lit by a dropped torch" in game.text()
