import pytest

from domain.mechanics.checks.random_tables import RandomTable
from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate.support import MAGE, attack, conditions, fight, hp, mara

DAZED = {"name": "dazed", "lasts": 2, "helpless": True}


def imp(**fields):
    return {"monsters": [{"name": "imp", "hp": 20, **fields}]}


def table(*rows, **fields):
    return {"tables": [{"name": "loot", "rows": rows, **fields}]}


def row(roll, text="gold"):
    return {"roll": roll, "text": text}


def defining(game, **material):
    game.when("content.define", **material)
    return game


@pytest.mark.parametrize(
    ("material", "cause"),
    [
        ({}, "nothing here"),
        (imp(hp=None), "“imp”: it needs Hit Dice or hit points"),
        (imp(hp="lots"), "“imp”: HP: "),
        (imp(name="..."), "needs a letter"),
        (imp(attacks=[{"damage": "1d8"}]), "Attacks 1, Damage: Damage comes in whole d6s"),
        (imp(attacks=[{"effects": ["halves"]}]), "Attacks 1: Effects 1: halves cannot go"),
        (imp(traits=["regenrates"]), "Try regenerates"),
        (imp(traits=[{"type": "raises", "monster": "snark"}]), "snark"),
        (imp(attacks=[{"effects": [{"type": "inflicts", "effect": "x"}]}]), "No effect called"),
        (imp(facts={"occupation": "cook"}), "“Occupation”"),
        ({"items": [{"name": "Rope"}, {"name": "rope"}]}, "here twice"),
        ({"spells": [{"name": "zap"}]}, "Types: "),
        ({"effects": [{"name": "slow", "lasts": "ages"}]}, "Lasts: "),
        (table(row("1-2"), row("4-6")), "none covers a roll of 3"),
        (table(row("1-3"), row("3-6")), "two cover 3"),
        (table(row("6-1")), "runs backwards"),
        (table("a", "b", dice="1d6"), "none covers a roll of 3"),
        (table(row("1-12"), dice="2d6"), "cannot roll 1"),
        (table("[[many]] coins", "b"), "Rows 1: "),
    ],
)
def test_a_bad_definition_is_refused_with_its_field_and_cause(material, cause):
    assert cause in Game().refused("content.define", **material).detail


@pytest.mark.parametrize(
    ("material", "dice", "text"),
    [
        (table("a", "b", "c"), d(3, 2), "b"),
        (table("only"), d(1, 1), "only"),
        (table("a", "b", "c", dice="2d2"), d(2, 2, 2), "c"),
        (table(row("1-3"), "gems"), d(4, 4), "gems"),
        (table(row("01–95"), row("96-00", "a crown")), d(100, 100), "a crown"),
        (table(row("01-99"), row("00", "a crown"), dice="d%"), d(100, 100), "a crown"),
        (table(row("0-8"), "gems", dice="1d10-1"), d(10, 10), "gems"),
        (table("a", "[[2d6]] coins"), [(2, 2), 3, 4], "7 coins"),
    ],
)
def test_a_table_gives_the_row_that_was_rolled(material, dice, text):
    game = defining(Game(), **material)
    assert game.when("table.roll", table="loot", dice=dice)[-1]["text"] == text


def test_tags_match_in_any_letter_case():
    game = defining(
        mara(),
        **imp(traits=[{"type": "immune", "to": ["FIRE"]}]),
        items=[{"name": "brand", "tags": ["Weapon", "Fire"]}],
    )
    game.when("item.grant", name="brand", to="Mara")
    attack(fight(game, "imp"), 6, 4, weapon="brand")
    assert hp(game, "Imp") == 20


def test_a_monster_inflicts_an_effect_that_runs_out():
    bite = {"damage": "1d6", "effects": [{"type": "inflicts", "effect": "Dazed"}]}
    game = fight(defining(mara(), **imp(attacks=[bite]), effects=[DAZED]), "imp", dice=[1, 6])
    attack(game, 6, 2, 1, 6, by="ref", who="imp")
    assert (hp(game), conditions(game), game["Mara"].able) == (7, ["dazed"], False)
    for _ in range(6):
        game.send("phase.end")
    assert conditions(game) == []


def test_a_spell_harms_and_leaves_its_effect():
    spell = {"name": "stun", "types": ["Conjuration"], "damage": "1d6", "effect": "dazed"}
    game = fight(defining(mara(MAGE), **imp(), spells=[spell], effects=[DAZED]), "imp")
    game.when("spell.invoke", by="ann", spell="stun", dice=[6, 3, 6, 1])
    assert (hp(game, "Imp"), conditions(game, "Imp")) == (17, ["dazed"])


def test_a_spell_heals():
    spell = {"name": "knit", "types": ["alteration"], "healing": "1d6"}
    game = defining(mara(MAGE, hp=2), spells=[spell])
    game.when("spell.invoke", by="ann", spell="knit", dice=[3])
    assert hp(game) == 5


def test_players_read_only_spells_and_races():
    game = defining(mara(), **imp(), spells=[{"name": "glow", "types": ["control"]}])
    assert b"imp" not in game.shown("ann") and "imp" not in game.text("ann")
    assert [each["name"] for each in game.view("library", "ann")["library"] if each["own"]] == [
        "glow"
    ]


def test_a_repeated_name_replaces_and_a_removed_one_is_gone():
    game = defining(defining(Game(), **table("a", "b")), **table("c", "d", name="Loot"))
    assert [each.rows for each in game.state.game.library.all(RandomTable)] == [("c", "d")]
    game.when("content.remove", name="loot")
    assert game.refused("table.roll", table="loot").code == "not_found"
