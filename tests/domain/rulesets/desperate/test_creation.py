import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate.support import (
    BASICS,
    DWARF,
    ELF_FIGHTER,
    ELF_MAGE,
    FIGHTER,
    HALFLING,
    MAGE,
    PARTY_FIRST,
    ROGUE,
    aimed,
    attack,
    fight,
    has,
    hp,
    mara,
    options,
)


@pytest.mark.parametrize(
    ("kind", "dice", "occupation", "languages"),
    [
        (FIGHTER, [2, 3, 4], "fighting_man", "Common"),
        (ROGUE, [2, 3], "rogue", "Common"),
        (MAGE, [2], "magic_user", "Common"),
        (DWARF, [2, 3, 4], "fighting_man", "Common Dwarf Elf Goblin"),
        (HALFLING, [2, 3], "rogue", "Common"),
        (ELF_FIGHTER, [2, 3, 4], "fighting_man", "Common Dwarf Elf Orc"),
        (ELF_MAGE, [2], "magic_user", "Common Dwarf Elf Orc"),
    ],
)
def test_what_each_folk_starts_with(kind, dice, occupation, languages):
    """D1, D4, D5, D9, D10, D13, D14, D19, D20. D30: these dice offer no reroll."""
    game = Game()
    game.when("character.create", by="ann", dice=dice, **BASICS | kind | {"culture": "aristocrat"})
    has(game, hp=sum(dice), max_hp=sum(dice), ap=3, max_ap=3, wealth=0, adventures=0)
    facts = game["Mara"].facts
    assert (facts["culture"], facts["occupation"]) == ("aristocrat", occupation)
    assert " ".join(facts["languages"]) == languages
    assert not game.questions


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        pytest.param(FIGHTER | {"culture": "pirate"}, "culture", id="D1"),
        pytest.param(FIGHTER | {"culture": "commoner"}, "craft", id="D3"),
        pytest.param({}, "occupation", id="D5-human"),
        pytest.param(DWARF | ROGUE, "occupation", id="D5-dwarf"),
        pytest.param(MAGE | {"magic": ["control", "control"]}, "different", id="D7-same"),
        pytest.param(MAGE | {"magic": ["control", "necromancy"]}, "magic", id="D7-lost"),
        pytest.param(MAGE | FIGHTER, "Magic-User", id="D7-fighter"),
        pytest.param({"race": "elf"} | ROGUE, "occupation", id="D10"),
        pytest.param(FIGHTER | {"weapons": ["axe", "bow", "club"]}, "weapons", id="D15"),
        pytest.param(FIGHTER | {"code": " "}, "code", id="D18"),
    ],
)
def test_an_unlawful_character_is_refused(fields, cause):
    assert (
        cause.lower()
        in Game().refused("character.create", by="ann", **BASICS | fields).detail.lower()
    )


def test_D7_magic_left_out_is_asked_for():
    game = mara({"occupation": "magic_user"})
    game.choose("control", by="ann")
    assert "control" not in options(game)
    game.choose("summoning", by="ann")
    assert game["Mara"].listing("magic") == ("control", "summoning")


def test_D15_D16_D17_kit_is_recorded_or_assumed_and_changes_no_number():
    kit = {"armour": "plate", "clothes": "furs", "picture": "a red boar"}
    game = mara(FIGHTER | kit | {"weapons": ["axe", "bare hands"]})
    assert (kit | {"code": BASICS["code"]}).items() <= game["Mara"].facts.items()
    attack(fight(game), 4, 3, weapon="tent peg")
    assert (game.rolls()[0]["label"], hp(game, "Orc")) == ("tent peg", 17)
    attack(game, 5, 3, *PARTY_FIRST, by="ref")
    assert (aimed(game), hp(game)) == ((5, {}), 6)


def test_D11_only_an_elf_switches_and_only_between_adventures():
    assert "no elf" in mara().refused("occupation.change", by="ann").detail
    game = mara(ELF_MAGE)
    game.when("adventure.open")
    assert "between adventures" in game.refused("occupation.change", by="ann").detail


def test_D12_an_elf_has_only_the_present_occupation():
    game = mara(ELF_FIGHTER, as_fighting_man=2, ap=1)
    game.when("occupation.change", by="ann", magic=["control", "alteration"])
    has(game, hp=9, max_hp=9)
    attack(fight(game), 5, 6, weapon="sword")
    assert (aimed(game), hp(game, "Orc")) == ((5, {}), 14)
    game.when("fight.end", outcome="truce")
    game.when("occupation.change", by="ann")
    assert "cannot cast" in game.refused("spell.heal", by="ann", target="Mara").detail
    game.when("occupation.change", by="ann")
    assert (game["Mara"].listing("magic"), game.questions) == (("control", "alteration"), [])
