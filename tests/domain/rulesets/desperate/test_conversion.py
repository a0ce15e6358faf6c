"""NPCs, new races, and what comes from other games."""

import pytest

from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate.support import (
    BASICS,
    DWARF,
    ELF_FIGHTER,
    ELF_MAGE,
    FIGHTER,
    FOES_FIRST,
    HALFLING,
    MAGE,
    PARTY_FIRST,
    adventure,
    ambushed,
    conditions,
    fight,
    foe,
    has,
    hp,
    mara,
    maul,
    pair,
)


def converted(level, dice, game=None, **fields):
    game = game or Game()
    game.when("character.convert", level=level, dice=dice, player="ann", **BASICS | fields)
    return game


def test_D82_D131_an_npc_is_built_and_grows_as_a_character_but_is_not_counted():
    game = mara()
    game.when("character.create", npc=True, dice=[4], **BASICS | MAGE | {"name": "Hob"})
    game.when("party.add", who="Hob")
    game.when("magic.grant", who="Hob", magic="necromancy")
    adventure(game, 1, 3)
    has(game, "Hob", hp=7, ap=3, adventures=1)
    assert "necromancy" in game["Hob"].listing("magic")
    fight(game, "solo orc", dice=[3, *PARTY_FIRST])
    assert game["Hob"].id in game.fight.sides
    has(game, "Orc", hp=3, ap=2)


def test_D132_a_new_race_has_its_occupation_cap_languages_and_features():
    game, knack = Game(), {"type": "knack", "text": "talks to moles"}
    gnome = {"name": "gnome", "occupations": ["rogue"], "languages": ["Gnomish"], "growth_cap": 2}
    game.when("content.define", races=[gnome | {"traits": [knack]}])
    has(converted(5, [1, 1, 3, 3], game, race="gnome"), hp=8, max_ap=4)
    sheet = str(game.view("party", "ann"))
    assert "Gnomish" in sheet and "talks to moles" in sheet


@pytest.mark.parametrize(
    ("source", "race", "occupation", "count"),
    [
        ("Paladin", "human", "fighting_man", 3),
        ("thief", "human", "rogue", 2),
        ("cleric", "human", "magic_user", 1),
        ("Dwarf", "dwarf", "fighting_man", 3),
        ("halfling", "halfling", "rogue", 2),
    ],
)
def test_D132_a_class_becomes_the_nearest_occupation_or_race(source, race, occupation, count):
    facts = converted(0, [1] * count, source_class=source)["Mara"].facts
    assert (facts["race"], facts["occupation"]) == (race, occupation)


@pytest.mark.parametrize(
    ("kind", "level", "count", "numbers"),
    [
        (FIGHTER, 1, 3 + 1, {"as_fighting_man": 1}),
        (DWARF, 9, 3 + 6, {"as_fighting_man": 6}),
        (HALFLING, 7, 2 + 4, {"ap": 5, "max_ap": 5}),
        (ELF_FIGHTER, 6, 3 + 4, {"as_fighting_man": 4, "as_magic_user": 0}),
    ],
)
def test_D133_D134_each_level_is_an_adventure_within_the_caps(kind, level, count, numbers):
    has(converted(level, [2] * count, **kind), hp=2 * count, adventures=level, **numbers)


def test_D133_a_caster_has_two_types_and_those_from_growth():
    game = converted(6, [2] * 7, **MAGE)
    for magic in ("control", "summoning"):
        game.choose(magic, by="ann", choice=next(iter(game.state.game.choices.open)))
    assert (len(set(game["Mara"].listing("magic"))), game.questions) == (4, [])


def test_D134_an_elfs_levels_are_split():
    game = converted(5, [2] * 6, fighting_levels=3, **ELF_MAGE)
    has(game, as_fighting_man=3, as_magic_user=2, hp=12)
    refusal = Game().refused("character.convert", level=5, fighting_levels=3, **BASICS | FIGHTER)
    assert "elf" in refusal.detail


def lurker(line, game=None, **fields):
    game = game or mara()
    game.when("monster.convert", line=f"Lurker: {line}", **fields)
    return game


def test_D135_the_books_creature_is_used_if_there_is_one():
    game = mara()
    game.when("monster.convert", line="Ogre: HD 4+1, AC 5, Att club 1d10", rank="elite")
    assert "the book has" in game.text() and "elite ogre" in game.text()
    has(fight(game, "ogre", dice=[1, 2, 3, *PARTY_FIRST]), "Ogre", hp=6)


@pytest.mark.parametrize(
    ("hit_dice", "dice", "total"),
    [("4+1", [2] * 4, 8), ("3-1", [2] * 3, 6), ("1/2", d(3, 3), 3), ("2d8", [5, 5], 10)],
)
def test_D135_D136_hit_dice_are_plain_d6s(hit_dice, dice, total):
    game = fight(lurker(f"HD {hit_dice}, AC 5"), "lurker", dice=[*dice, *FOES_FIRST])
    has(game, "Lurker", hp=total)


@pytest.mark.parametrize(
    ("attack", "damage", "count"),
    [
        ("bite 1d2", [], 1),
        ("bite 1d8", [], 1),
        ("bite 1d12", [], 2),
        ("bite 2d10", [], 3),
        ("bite 1d4", ["3d6"], 3),
        ("hurled stone 2d6", [], 2),
    ],
)
def test_D137_damage_is_in_whole_d6s(attack, damage, count):
    game = ambushed(lurker(f"HD 2, Att {attack}", damage=damage), foe("lurker"))
    maul(game, 5, *[2] * count)
    assert (hp(game), conditions(game)) == (9 - 2 * count, [])


def test_D137_other_dice_are_refused():
    line = "Lurker: HD 2, Att bite 1d8"
    assert "d6" in mara().refused("monster.convert", line=line, damage=["1d8"]).detail


@pytest.mark.parametrize(
    ("rider", "dice", "condition"),
    [
        ("poison (save or die)", [3, 3], "poisoned"),
        ("paralysis", [3], "paralysed"),
        ("turn to stone", [], "petrified"),
    ],
)
def test_D137_a_special_attack_stays_and_allows_no_save(rider, dice, condition):
    game = ambushed(lurker(f"HD 2, Att bite 1d6 + {rider}", pair()), foe("lurker"))
    maul(game, 5, 2, *dice)
    assert (hp(game), conditions(game)) == (7, [condition])


@pytest.mark.parametrize(
    ("line", "fields", "ap"),
    [("HD 1", {"rank": "elite"}, 2), ("HD 1", {"rank": "solo"}, 4), ("HD 1, unique", {}, 4)],
)
def test_D138_a_rank_is_kept_and_the_unique_are_solos(line, fields, ap):
    game = fight(lurker(line, pair(), **fields), "lurker", dice=[3, *PARTY_FIRST])
    has(game, "Lurker", hp=6, ap=ap)
