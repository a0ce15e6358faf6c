import pytest

from domain.catalogue.stacking import objection
from domain.rulesets.pilgrim.scores import score
from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim
from tests.domain.rulesets.wretches import support as wretches

ON = ("starving",)
PASS, FAIL = d(20, 20), d(20, 1)


def put(game, **numbers):
    for number, value in numbers.items():
        game.when("number.set", who="Mara", number=number, value=value, reason="given")
    return game


def pack(game, who="Mara"):
    return {item.name: item.count for item in game[who].items}


def states(game, who="Mara"):
    return [each.name for each in game[who].conditions]


def hp(game):
    return game.numbers("Mara")["hp"]


def starved(game):
    if count := pack(game).get("ration"):
        game.when("item.drop", "ann", item="ration", count=count)
    return game


def grant(game, name, count=1, **fields):
    game.when("item.grant", name=name, count=count, to="Mara", **fields)


def meat(game, name="eel", dice=(), **fields):
    game.when("starving.meat", to="Mara", name=name, dice=dice, **fields)


def dine(game, food="eel", dice=(), **fields):
    game.when("starving.dine", "ann", dice, food=food, who="Mara", **fields)


def days(game, count):
    game.when("day.end", days=count, provided=True)


def remedy(game, dice):
    game.when("starving.remedy", "ann", dice, patient="Mara", treatment="a bitter tea")


@pytest.fixture
def game():
    """A pilgrim warrior, unhurt at 20 hit points, with nothing to eat."""
    return starved(put(pilgrim.hero(Game("pilgrim", modules=ON)), max_hp=20, hp=20))


def test_it_clashes_with_the_other_rules_for_hunger():
    """H-ALL2."""
    for other in ("logistics", "burden_slots"):
        assert "hunger" in objection("pilgrim", ("starving", other))


def test_only_food_and_sleep_together_heal_and_hunger_never_kills(game):
    """H-FOOD1, H-FOOD5, H-FOOD7."""
    put(game, hp=1).when("day.end", days=30)
    assert (game["Mara"].alive, hp(game), states(game)) == (True, 1, [])
    grant(game, "ration")
    game.when("day.end", dice=[4])
    assert hp(game) == 5
    assert "ration" not in pack(game)


def test_a_sleepless_night_gives_disadvantage_until_sleep(game):
    """H-FOOD6."""
    game.when("day.end", sleepless=["Mara"])
    game.when("starving.forage", "ann", [6, 6, 1, 2])
    assert game.rolls()[0]["success"] is False
    game.when("day.end")
    assert states(game) == []


@pytest.mark.parametrize(("sleepless", "dice", "healed"), [([], [2, 5], 6), (["Mara"], [], 0)])
def test_a_favourite_dish(game, sleepless, dice, healed):
    """HX14, H-FOOD8, H-FOOD9, H-FOOD11."""
    put(game, hp=1).when("starving.favourite", "ann", food="Eel Pie")
    assert game.refused("starving.favourite", "ann", food="ration").code == "forbidden"
    meat(game)
    grant(game, "flour")
    assert "ingredients" in game.refused("starving.dine", "ann", food="eel", bonus=1).detail
    dine(game, ingredients=["flour"], dish="eel pie", bonus=1)
    game.when("day.end", sleepless=sleepless, dice=dice)
    assert hp(game) == 1 + healed
    assert not {"flour", "raw eel"} & {*pack(game)}


def test_a_dish_helps_every_eater(game):
    """H-FOOD9, H-FOOD11."""
    pilgrim.hero(game, "Osk", by="bob")
    game.when("number.set", who="Osk", number="hp", value=1, reason="given")
    meat(game, count=2)
    grant(game, "thyme")
    dine(game, eaters=["Mara", "Osk"], ingredients=["thyme"], bonus=2)
    game.when("day.end", dice=[1])
    assert game.numbers("Osk")["hp"] == 4
    assert game.refused("starving.dine", "ann", food="eel", bonus=4).code == "malformed"


def test_foraging_is_once_in_four_hours_and_never_underground(game):
    """H-FOOD1, H-FOOD10, H-FOOD11."""
    game.when("starving.forage", "ann", [6, 6, (3, 2)], local=True)
    helped = game.rolls("check")[0]["total"]
    assert pack(game)["raw wild food"] == 2
    assert "four hours" in game.refused("starving.forage", "ann").detail
    game.when("time.advance", hours=4)
    game.when("starving.forage", "ann", [1, 1], barren=True)
    assert game.rolls("check")[0]["total"] == helped - 10 - 2
    game.when("starving.depth", depth="upper")
    assert "Underground" in game.refused("starving.forage", "ann").detail


@pytest.mark.parametrize(("how", "keeps"), [(None, 1), ("cook", 4)])
def test_meat_goes_plainly_rancid_above_ground(game, how, keeps):
    """H-FOOD12, H-FOOD14. It is a day old when cooked."""
    meat(game)
    days(game, 1)
    if how:
        game.when("starving.cook", "ann", food="eel")
    days(game, keeps)
    assert "rancid eel" not in pack(game)
    days(game, 1)
    assert pack(game)["rancid eel"] == 1
    for command in ("starving.cook", "starving.preserve"):
        assert "has spoiled" in game.refused(command, "ann", food="eel").detail


def test_preserved_meat_keeps_anywhere_but_the_deeps(game):
    """H-FOOD12, H-FOOD13, H-FOOD22."""
    meat(game, "bandit")
    game.when("starving.depth", depth="upper")
    meat(game, dice=d(3, 1))
    game.when("starving.depth", depth="deeps")
    meat(game, "grub", count=2)
    for food in ("bandit", "eel", "grub"):
        game.when("starving.preserve", "ann", food=food)
    game.when("time.advance", minutes=59)
    dine(game, "grub")
    game.when("time.advance", minutes=1)
    dine(game, "grub", PASS)
    days(game, 30)
    for food in ("bandit", "eel"):
        dine(game, food)
        assert game.rolls() == []


def test_underground_nothing_tells_a_player_that_meat_has_turned(game):
    """H-FOOD13, H-FOOD14, H-FOOD16."""
    game.when("starving.depth", depth="upper")
    meat(game, count=3, dice=d(3, 2))
    assert [each["type"] for each in game.events(reader="ann")].count("dice.rolled") == 0
    assert "last_good_day" not in str(game.view("party", "ann"))
    days(game, 2)
    game.when("day.end")
    assert (game.rolls(), pack(game)["raw eel"]) == ([], 2)
    game.when("starving.preserve", "ann", food="eel")
    game.when("day.end", dice=PASS)
    assert game.rolls("Fortitude")[0]["label"] == "stomach spoiled food"
    game.when("starving.depth", depth="surface")
    assert pack(game)["rancid eel"] == 1
    game.when("day.end")
    assert pack(game)["rancid eel"] == 1


def test_monster_soup_brewed_in_a_skull(game):
    """HX6, H-FOOD15."""
    meat(game, "owlbear", monster=True)
    game.when("day.end")
    dine(game, "owlbear", d(20, 14), resourceful=True)
    (save,) = game.rolls("Fortitude")
    assert (save["total"], save["success"]) == (15, True)


def sickened(game, dice=FAIL):
    meat(game, "owlbear", monster=True)
    dine(game, "owlbear", dice)
    return game


def test_a_sickening_meal_still_feeds_and_disadvantage_lasts_through_the_next_day(game):
    """H-FOOD16, H-FOOD17, H-FOOD18."""
    sickened(put(game, hp=1))
    assert game.refused("choice.make", "ann", option="disadvantage")
    game.choose("disadvantage")
    game.when("day.end", dice=[3])
    assert (hp(game), states(game)) == (4, ["queasy"])
    game.when("day.end")
    assert states(game) == []


def test_the_nights_healing_waits_for_the_referees_pick(game):
    """H-FOOD17, H-FOOD18."""
    sickened(put(game, hp=1)).when("day.end")
    game.choose("no_healing")
    days(game, 1)
    assert (hp(game), states(game)) == (1, [])
    game.when("day.end", provided=True, dice=[2])
    assert hp(game) == 3


def test_raving_is_helpless_for_2d20_hours(game):
    """H-FOOD17."""
    sickened(game).choose("raving", dice=d(20, 3, 4))
    game.when("time.advance", hours=6)
    assert not game["Mara"].able
    game.when("time.advance", hours=1)
    assert game["Mara"].able


def test_herbs_are_spent_either_way_and_a_cure_restores_the_loss(game):
    """H-FOOD17, H-FOOD18, H-FOOD19."""
    sickened(game).choose("strength")
    assert (
        "no herbs" in game.refused("starving.remedy", "ann", patient="Mara", treatment="x").detail
    )
    grant(game, "herbs", uses=2)
    remedy(game, d(20, 11))
    assert score(game["Mara"], "strength") == 9
    remedy(game, d(20, 9))
    assert score(game["Mara"], "strength") == 10
    assert "herbs" not in pack(game)


def test_a_mutation_worsens_past_herbs_until_it_kills(game):
    """H-FOOD20, H-FOOD21."""
    terms = {"name": "gills", "symptoms": "a thirst for brine", "amount": 4, "days": 2}
    game.when("starving.sicken", who="Mara", effect="mutation", attribute="cha", **terms)
    assert "a thirst for brine" in game.text("ann")
    grant(game, "herbs")
    assert "no herb" in game.refused("starving.remedy", "ann", patient="Mara", treatment="x").detail
    days(game, 2)
    assert score(game["Mara"], "charisma") == 6
    days(game, 1)
    assert score(game["Mara"], "charisma") == 2
    days(game, 2)
    assert game["Mara"].status == "dead"


def test_desperate_heals_by_the_day_and_an_action_point_rerolls_the_kept_die():
    """H-FOOD2, H-FOOD8."""
    game = desperate.hero(Game(modules=ON), "Mara", hp=1)
    assert game.refused("party.rest")
    game.when("starving.forage", "ann", [4, (3, 1)])
    game.when("starving.favourite", "ann", food="wild food")
    desperate.given(game, "Mara", ap=1)
    game.when("day.end", dice=[1, 2])
    game.choose("reroll", "ann", [5])
    assert hp(game) == 6


def test_a_disease_lowers_maximum_hit_points_until_a_cure_or_death():
    """H-FOOD2, H-FOOD20, H-FOOD21."""
    game = desperate.hero(Game(modules=ON), "Mara")
    game.when("starving.sicken", who="Mara", name="worms")
    game.when("day.end", days=3)
    assert (hp(game), game.numbers("Mara")["max_hp"]) == (6, 6)
    game.when("condition.end", who="Mara", condition="worms", reason="a prayer")
    assert (hp(game), game.numbers("Mara")["max_hp"]) == (6, 9)
    game.when("starving.sicken", who="Mara", amount=20)
    assert game["Mara"].status == "dead"


@pytest.mark.parametrize(("trait", "totals"), [(3, [3, 12]), (5, [2, 13])])
def test_murdersoup_saves_are_helped_by_being_tough_or_wise(trait, totals):
    """H-FOOD3."""
    game = murdersoup.hero(Game("murdersoup", modules=ON), trait=trait)
    most = game.numbers("Mara")["max_hp"]
    rolls = sickened(game, [1, 1]).rolls()
    game.choose("attribute")
    assert game.numbers("Mara")["max_hp"] == most - 1
    grant(game, "herbs")
    remedy(game, [6, 6])
    assert [each["total"] for each in rolls + game.rolls()] == totals
    assert game.numbers("Mara")["max_hp"] == most


def test_switching_on_ends_hunger_and_switching_off_ends_sleeplessness():
    """H-FOOD3, H-FOOD7."""
    game = starved(murdersoup.hero())
    game.when("day.end")
    assert states(game) == ["hungry"]
    game.when("modules.set", on=ON)
    game.when("day.end", days=5, sleepless=["Mara"])
    assert states(game) == ["sleepless"]
    game.when("modules.set", off=ON)
    assert states(game) == []


def test_wretches_rest_only_when_fed_and_a_favourite_helps_only_the_herbs():
    """H-FOOD4."""
    game = starved(wretches.table(modules=ON))
    wretches.hurt(game, 5)
    game.when("day.end")
    assert wretches.burden(game) == (5, 0, 0)
    game.when("starving.favourite", "ann", food="eel")
    meat(game, count=2)
    game.when("day.end")
    assert wretches.burden(game) == (4, 0, 0)
    grant(game, "herbs")
    game.when("day.end", tended=["Mara"], dice=d(4, 1, 3))
    assert wretches.burden(game) == (1, 0, 0)
    free = wretches.empty(game)
    sickened(game).choose("attribute")
    assert wretches.empty(game) == free - 1


def test_meat_is_seen_to_be_rancid_however_the_days_passed():
    """H-FOOD14."""
    game = pilgrim.hero(Game("pilgrim", modules=ON))
    meat(game)
    game.when("time.advance", days=2)
    assert "raw eel" in pack(game)
    game.when("time.advance", days=1)
    assert "rancid eel" in pack(game)
