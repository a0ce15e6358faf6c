"""Ghouls, specters, vampires and wights, and the victims who rise."""

import pytest

from tests.domain.rulesets.desperate.support import (
    DWARF,
    ELF_FIGHTER,
    FOES_FIRST,
    MAGE,
    PARTY_FIRST,
    ROGUE,
    aimed,
    ambushed,
    attack,
    conditions,
    fight,
    foe,
    has,
    hero,
    hp,
    hurt,
    magic_sword,
    mara,
    maul,
    next_turn,
    outcome,
    pair,
)


def test_D99_a_ghoul_paralyses_even_an_elf():
    game = ambushed(pair(ELF_FIGHTER), foe("ghoul"))
    maul(game, 5, 2, 3)
    assert (hp(game), [(c.name, c.left) for c in game["Mara"].conditions]) == (
        7,
        [("paralysed", 3)],
    )


@pytest.mark.parametrize(
    ("kind", "damage", "hit_dice", "master"),
    [("ghoul", [6], 2, None), ("wight", [6], 3, None), ("specter", [3, 3], 6, "Specter")],
)
def test_D57_D99_D116_D129_the_slain_rise_next_turn_and_act(kind, damage, hit_dice, master):
    game, risen = ambushed(pair(hp=1), foe(kind)), f"Mara the {kind}"
    maul(game, 5, *damage)
    next_turn(game, *[2] * hit_dice, *FOES_FIRST)
    assert risen in game.text("bob")
    assert (hp(game, risen), game[risen].facts.get("master")) == (2 * hit_dice, master)
    assert (game.fight.sides[game[risen].id], game["Mara"].alive) == ("foes", False)
    maul(game, 1, who=risen, target="Osk")
    next_turn(game)
    assert len(game.state.game.combat.monsters) == 2


def test_D57_D81_a_solos_victim_joins_it_as_a_baseline_creature():
    game = ambushed(pair(hp=1), foe("solo ghoul"))
    maul(game, 5, 6)
    game.choose("keep")
    game.choose("done")
    next_turn(game, 3, 4, *PARTY_FIRST)
    has(game, "Mara the ghoul", hp=7, ap=0)


def test_D57_the_victim_rises_although_the_killer_has_fallen():
    game = ambushed(pair(hp=1), foe("ghoul", 1))
    maul(game, 5, 6)
    attack(game, 4, 6, 3, 4, *PARTY_FIRST, by="bob")
    assert hp(game, "Mara the ghoul") == 7


def test_D57_someone_brought_back_to_life_does_not_rise():
    game = ambushed(pair(hp=1), foe("ghoul"))
    maul(game, 5, 6)
    game.when("character.raise", who="Mara")
    next_turn(game)
    assert (len(game.state.game.combat.monsters), conditions(game)) == (1, [])


def test_D99_those_killed_by_something_else_stay_dead():
    game = fight(pair(), foe("ghoul"))
    hurt(game, "Mara", 10)
    next_turn(game)
    assert len(game.state.game.combat.monsters) == 1


def test_D40_rising_then_regeneration_then_ongoing_damage_then_initiative():
    game = ambushed(pair(hp=1), foe("gelatinous bear"), foe("troll"), foe("ghoul"))
    hurt(game, "Troll", 5)
    maul(game, 5, who="bear", target="Osk")
    maul(game, 5, 6, who="ghoul")
    next_turn(game, 1, 1, 2, *PARTY_FIRST)
    said = [each.get("purpose") or each.get("reason") for each in game.events()]
    order = ["hit points", "regeneration", "damage taken", "initiative"]
    assert list(dict.fromkeys(each for each in said if each in order)) == order


@pytest.mark.parametrize(("name", "silver"), [("Specter", 0), ("Vampire", 0), ("Wight", 4)])
@pytest.mark.parametrize("weapon", ["sword", "silvered sword", "runeblade"])
def test_D47_D116_D123_D129_D142_DX10_what_harms_them(name, silver, weapon):
    game = fight(magic_sword(mara(), when="against giants"), foe(name))
    attack(game, 4, 4, weapon=weapon)
    assert aimed(game)[0] == 4
    assert 20 - hp(game, name) == {"sword": 0, "silvered sword": silver, "runeblade": 4}[weapon]


@pytest.mark.parametrize("name", ["Specter", "Vampire", "Wight"])
def test_D116_D123_D129_spells_harm_them(name):
    game = fight(mara(MAGE), foe(name))
    game.when("spell.attack", by="ann", types=["conjuration"], dice=[4, 5])
    assert hp(game, name) == 15


@pytest.mark.parametrize("name", ["specter", "vampire"])
def test_D47_D116_D123_drain_is_not_magical_damage(name):
    game = ambushed(mara(DWARF), foe(name))
    maul(game, 5, 2, 3)
    has(game, hp=4, max_hp=4, drained=5)


def test_D129_DX9_a_wight_drains_and_paralyses():
    game = ambushed(mara(ROGUE, hp=5, max_hp=8), foe("wight"))
    maul(game, 5, 5, 2, *PARTY_FIRST)
    has(game, hp=0, max_hp=3, drained=5)
    assert (game.fight.round, game.fight.acting) == (2, ("foes",))
    game.when("combat.pass", dice=PARTY_FIRST)
    assert (game.fight.round, game.fight.acting) == (3, ("party",))
    game.when("fight.end", outcome="truce")
    game.when("party.rest", dice=[6])
    has(game, hp=3, max_hp=3)


@pytest.mark.parametrize("left", [3, 9])
def test_D124_DX10_at_zero_or_below_a_vampire_flees_as_bats(left):
    game = fight(magic_sword(mara(as_fighting_man=3)), foe("vampire", left))
    attack(game, 4, 6, weapon="runeblade")
    assert [each for each in game.events() if each.get("name") == "hp"][-1]["value"] == 0
    assert (outcome(game), "bats" in game.text("ann")) == ("flight", True)


def test_D125_a_stake_kills_a_vampire_at_any_hit_points():
    game = fight(mara(), foe("vampire"))
    game.when("status.set", who="vampire", status="dead", reason="a stake through the heart")
    assert (outcome(game), "stake" in game.text("ann")) == ("victory", True)


def test_D126_D127_a_repelled_vampire_spares_each_believer_until_the_referee_says():
    game = fight(hero(pair(), "Pim", by="bob"), foe("vampire"))
    for who, face in (("Mara", 5), ("Osk", 6), ("Pim", 4)):
        game.when("undead.repel", who=who, dice=[face])
    for who in ("Mara", "Osk"):
        assert "repelled" in game.refused("combat.attack", target=who).detail
    maul(game, 1, *FOES_FIRST, target="Pim")
    assert "repelled" in game.refused("combat.attack", target="Mara").detail
    game.when("condition.end", who="vampire", condition="repelled")
    maul(game, 5, 1, 1)
    assert hp(game) == 7


def test_D128_a_vampires_victim_rises_when_the_referee_says():
    game = ambushed(pair(hp=1), foe("vampire"))
    maul(game, 5, 3, 3)
    next_turn(game)
    game.when("victim.raise", who="Mara", dice=[2] * 8)
    assert (hp(game, "Mara the vampire"), game["Mara the vampire"].facts["master"]) == (
        16,
        "Vampire",
    )
    assert "not waiting" in game.refused("victim.raise", who="Mara").detail
