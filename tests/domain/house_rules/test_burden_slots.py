import json

import pytest

from domain.catalogue.deciding import rules_of
from domain.mechanics.gear.slots import slots_used
from domain.text.refusal import Refused
from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim

ON = ("burden_slots",)
ARMED = {"weapons": ["axe", "bow"], "armour": "mail"}


def slots(game):
    rules, me = rules_of(game.state.table), game["Mara"]
    return slots_used(rules, game.state.game, me), rules.gear.carrying.capacity(me)


def injuries(game):
    return game.numbers("Mara").get("injuries", 0)


def hurt(game, amount, *dice, **fields):
    game.when("damage.deal", targets=["Mara"], dice_=str(amount), dice=dice, **fields)


def in_desperate(kind=desperate.FIGHTER, modules=ON, **fields):
    return desperate.hero(Game(modules=modules), "Mara", kind | fields | {"orders": "usual"})


def in_pilgrim(modules=ON, **fields):
    return pilgrim.hero(Game("pilgrim", modules=modules), orders="usual", **fields)


def in_murdersoup(**fields):
    return murdersoup.hero(Game("murdersoup", modules=ON), orders="usual", **fields)


def test_a_pilgrim_has_the_best_score_in_slots_and_a_spell_takes_one():
    """H-BURD1, H-BURD5."""
    game = in_pilgrim(calling="occultist", intelligence=16)
    assert slots(game) == (4, 16)
    game.when("spell.learn", by="ann", spell="Sleep")
    assert slots(game) == (5, 16)
    hurt(game, 7)
    assert (slots(game), game["Mara"].standing) == ((12, 16), True)


def test_a_displaced_spell_cannot_be_cast():
    """H-BURD1, H-BURD5."""
    game = in_pilgrim(calling="occultist", weapon="dagger")
    game.when("spell.learn", by="ann", spell="Sleep")
    hurt(game, 9)
    assert [item.name for item in game["Mara"].items] == ["dagger"]
    refusal = game.refused("spell.cast", by="ann", spell="sleep", targets=["Mara"])
    assert "no slot for Sleep" in str(refusal)


def test_a_full_burden_rolls_death_and_dismemberment():
    """H-BURD1, H-BURD7."""
    game = in_pilgrim()
    hurt(game, 30, 6)
    assert (injuries(game), game["Mara"].standing) == (9, False)
    game.when("day.end", provided=True)
    assert (injuries(game), game["Mara"].standing) == (8, True)
    hurt(game, 2, 3)
    assert not game["Mara"].alive


def test_treatment_removes_an_injury():
    """H-BURD7."""
    game = in_pilgrim()
    assert "unhurt" in str(game.refused("wounds.treat", by="ann", patient="Mara"))
    hurt(game, 3)
    game.when("wounds.treat", by="ann", patient="Mara", dice=[6, 6])
    assert injuries(game) == 2


def test_monsters_keep_their_hit_points():
    """H-BURD6."""
    game = pilgrim.fight(in_pilgrim())
    game.when("damage.deal", targets=["goblin"], dice_="4")
    assert [each.numbers["hp"] for each in game.state.game.combat.monsters.values()] == [16]


def test_a_dwarf_takes_the_final_damage_as_injuries():
    """HX16, H-BURD2, H-BURD6."""
    game = in_desperate(desperate.DWARF, **ARMED)
    assert slots(game) == (3, 13)
    hurt(game, 6, 2, tags=["spell"])
    used, capacity = slots(game)
    assert (injuries(game), capacity - used) == (4, 6)


@pytest.mark.parametrize(
    ("kind", "expected"), [(desperate.ROGUE, (0, 12)), (desperate.MAGE, (2, 11))]
)
def test_only_arms_and_magic_are_loads_in_desperate(kind, expected):
    """H-BURD2."""
    game = in_desperate(kind)
    game.when("item.grant", name="rope", to="Mara")
    assert slots(game) == expected


def test_a_displaced_type_of_magic_cannot_be_cast_and_a_full_burden_kills():
    """H-BURD2."""
    game = in_desperate(desperate.MAGE)
    hurt(game, 10)
    assert "no slot" in str(game.refused("spell.heal", by="ann", target="Mara"))
    hurt(game, 1)
    assert not game["Mara"].alive


def test_drain_outlasts_rest_and_an_adventure_lifts_it_and_adds_a_slot():
    """H-BURD2."""
    game = in_desperate()
    hurt(game, 5, tags=["drain"])
    game.when("party.rest")
    assert (injuries(game), slots(game)) == (0, (5, 13))
    game.when("adventure.open")
    game.send("adventure.close")
    assert slots(game) == (max(0, 5 - game.rolls("recovery")[0]["total"]), 14)


def test_rest_counts_once_a_day_and_magic_heals_an_injury_a_point():
    """H-BURD7."""
    game = in_desperate(desperate.MAGE)
    hurt(game, 8)
    game.when("party.rest")
    first = injuries(game)
    game.when("spell.heal", by="ann", target="Mara", dice=[3])
    assert (first, injuries(game)) == (7, 4)
    game.when("time.advance", hours=48 - game.state.game.calendar.minutes // 60)
    game.when("party.rest")
    game.when("party.rest")
    assert injuries(game) == 3


@pytest.mark.parametrize(("faces", "alive"), [((4, 3), True), ((3, 3), False)])
def test_a_full_burden_forces_the_death_save(faces, alive):
    """H-BURD3, H-BURD7."""
    game = in_murdersoup()
    hurt(game, 20, *faces)
    assert game["Mara"].alive == alive
    if alive:
        assert (injuries(game), slots(game)[1], game.numbers("Mara")["max_hp"]) == (11, 13, 12)
        assert game["Mara"].condition("knocked out")


def test_herbs_make_a_night_heal_1d4():
    """H-BURD5, H-BURD7."""
    game = in_murdersoup()
    hurt(game, 4)
    game.when("item.grant", name="herbs", to="Mara")
    game.when("day.end", provided=True, tended=["Mara"], dice=d(4, 3))
    assert injuries(game) == 1


def test_it_is_built_into_wretches():
    """H-BURD4."""
    with pytest.raises(Refused, match="built in"):
        Game("wretches", modules=ON)


def test_switching_turns_wounds_into_injuries_and_back():
    game = in_desperate(modules=(), **ARMED)
    hurt(game, 4)
    game.when("modules.set", on=ON)
    assert (injuries(game), slots(game)) == (4, (7, 13))
    hurt(game, 7)
    assert not game.questions
    game.when("modules.set", off=ON)
    assert (injuries(game), game.numbers("Mara")["hp"]) == (0, 1)


def test_only_a_monster_s_sheet_shows_hit_points():
    """H-BURD5, H-BURD6."""
    game = pilgrim.fight(in_pilgrim())
    sheet = pilgrim.sheet(game)
    assert not {"hp", "max_hp"} & {*sheet["numbers"], *(stat["name"] for stat in sheet["stats"])}
    assert '"name": "hp"' in json.dumps(game.view("combat"))


def test_growth_rolls_no_hit_points():
    """H-BURD7."""
    pilgrim.has(pilgrim.earn(in_pilgrim(), 2000), level=2, max_hp=6)
    game = in_desperate()
    game.when("adventure.open")
    game.send("adventure.close")
    assert not game.rolls("growth")
    assert (game.numbers("Mara")["max_hp"], slots(game)[1]) == (9, 14)


@pytest.mark.parametrize(("face", "asked"), [(2, ["healing"]), (3, [])])
def test_a_point_is_offered_on_healing_that_leaves_an_injury(face, asked):
    """H-BURD7."""
    game = desperate.hero(Game(modules=ON), "Mara", desperate.MAGE, ap=1)
    hurt(game, 3)
    game.when("spell.heal", by="ann", target="Mara", dice=[face])
    assert [question.kind for question in game.questions] == asked


def test_days_without_food_are_apart_from_the_hunger_encumbrance():
    """H-BURD1, P8."""
    game = in_pilgrim()
    game.when("day.end", days=3 + 2)
    pilgrim.has(game, days_unfed=2, hunger=0)


def test_a_new_pilgrim_s_kit_is_fitted_to_the_burden_and_not_to_constitution():
    """H-BURD1."""
    assert pilgrim.carrying(in_pilgrim(constitution=3, weapon="greatsword")) == pilgrim.carrying(
        in_pilgrim(weapon="greatsword")
    )
