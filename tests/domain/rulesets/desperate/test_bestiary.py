"""Hit points, blows and variants of the book's creatures."""

import pytest

from hardtack_rules.testing import d
from tests.domain.rulesets.desperate.support import (
    DWARF,
    FOES_FIRST,
    HALFLING,
    PARTY_FIRST,
    aimed,
    ambushed,
    attack,
    conditions,
    fight,
    foe,
    has,
    hp,
    hurt,
    mara,
    maul,
    pair,
)

# The rule, the creature, its hit point dice, its damage dice, and the flat bonus to them.
BOOK = [
    ("D84", "skeleton", d(3, 2), 1, 0),
    ("D84", "ogre skeleton", [2], 1, 2),
    ("D84", "troll skeleton", [2] * 3, 1, 2),
    ("D85", "zombie", [2], 1, 0),
    ("D85", "giant zombie", [2] * 8, 1, 2),
    ("D87", "goblin zombie", d(3, 2), 1, 0),
    ("D87", "wolf skeleton", d(3, 2), 1, 0),
    ("D87", "thunderbird zombie", [2] * 8, 1, 2),
    ("D87", "purple worm skeleton", [2] * 5, 2, 0),
    ("D87", "hydra zombie", [2] * 8, 1, 0),
    ("D87", "basilisk zombie", [2] * 6, 1, 0),
    ("D88", "animal swarm", [2], 1, 0),
    ("D91", "black ooze", [2] * 8, 1, 2),
    ("D95", "dog", [2], 1, 0),
    ("D96", "doppelganger", [2] * 4, 1, 0),
    ("D100", "giant", [2] * 8, 1, 2),
    ("D105", "horse", [2] * 2, 1, 0),
    ("D106 D107 DX3", "hydra", [2] * 8, 1, 2),
    ("D108", "juggernaut", [2] * 12, 2, 0),
    ("D109", "manticore", [2] * 6, 1, 0),
    ("D116", "specter", [2] * 6, 2, 0),
    ("D117 D118", "thunderbird", d(10, *[9] * 8), 1, 2),
    ("D120", "troll", [2] * 6, 1, 2),
    ("D123", "vampire", [2] * 8, 2, 0),
]


def total(dice):
    return sum(die[1] if isinstance(die, tuple) else die for die in dice)


@pytest.mark.parametrize(("rule", "name", "dice", "count", "bonus"), BOOK)
def test_hit_points_and_one_plain_blow_a_turn(rule, name, dice, count, bonus):
    game = fight(mara(), name, dice=[*dice, *FOES_FIRST])
    has(game, name.capitalize(), hp=total(dice), ap=0)
    maul(game, 5, *[3] * count)
    assert (aimed(game), hp(game)) == ((5, {}), 9 - 3 * count - bonus)
    assert (conditions(game), game.fight.acting) == ([], ("party",))


@pytest.mark.parametrize(
    ("name", "hit_dice"),
    [
        ("Basilisk", 6),
        ("Gelatinous bear", 5),
        ("Ghoul", 2),
        ("Gorgon", 4),
        ("Merfolk", 1),
        ("Purple worm", 10),
        ("Wight", 3),
    ],
)
def test_D89_D97_D99_D103_D111_D114_D129_hit_dice(name, hit_dice):
    has(fight(mara(), name, dice=[*[3] * hit_dice, *PARTY_FIRST]), name, hp=3 * hit_dice)


@pytest.mark.parametrize("form", ["skeleton", "zombie"])
@pytest.mark.parametrize(
    "body",
    [
        "ghoul",
        "specter",
        "vampire",
        "wight",
        "juggernaut",
        "gelatinous bear",
        "black ooze",
        "skeleton",
        "zombie",
    ],
)
def test_D86_some_bodies_cannot_be_animated(body, form):
    refusal = mara().refused("fight.start", monsters=[f"{body} {form}"], started_by="foes")
    assert "makes no" in refusal.detail


def test_D87_a_troll_zombie_dies_like_anything_else():
    game = fight(mara(), foe("troll zombie", 2), foe())
    hurt(game, "Troll zombie", 6)
    assert not game["Troll zombie"].alive


def test_D45_D85_DX6_halving_comes_after_every_die_and_bonus():
    game = fight(mara(ap=3, as_fighting_man=2), foe("zombie", 9))
    attack(game, 4, 3)
    game.choose("reroll", by="ann", dice=[2])
    game.choose("add_die", by="ann", dice=[5])
    game.choose("keep", by="ann")
    assert (hp(game, "Zombie"), game.numbers("Mara")["ap"]) == (5, 1)


@pytest.mark.parametrize(("weapon", "damage"), [("sling", 5), ("thrown dagger", 4)])
def test_D84_DX7_a_halfling_ambushes_a_skeleton(weapon, damage):
    game = fight(mara(HALFLING), foe("skeleton"))
    attack(game, 5, 4, weapon=weapon, ambush=True)
    assert hp(game, "Skeleton") == 20 - damage


@pytest.mark.parametrize(
    ("name", "size", "hit_dice", "count", "bonus"),
    [
        ("giant", 8, 8, 1, 2),
        ("giant", 9, 9, 2, 0),
        ("giant", 10, 10, 2, 0),
        ("giant", 11, 11, 3, 0),
        ("giant", 12, 12, 4, 0),
        ("juggernaut", 30, 12, 2, 0),
        ("juggernaut", 40, 12, 3, 0),
        ("juggernaut", 50, 12, 4, 0),
    ],
)
def test_D100_D101_D108_size_sets_the_damage(name, size, hit_dice, count, bonus):
    game = fight(mara(), {"monster": name, "size": size}, dice=[*[1] * hit_dice, *FOES_FIRST])
    maul(game, 5, *[2] * count)
    assert (hp(game, name.title()), hp(game)) == (hit_dice, 9 - 2 * count - bonus)


def test_D101_the_referee_may_pick_another_of_the_four_damages():
    game = ambushed(mara(), foe("giant", damage="1d6+3d6"))
    maul(game, 5, 1, 2, 2, 3)
    assert hp(game) == 1


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        (foe("giant", size=13), "8, 9, 10, 11 or 12"),
        (foe("giant", damage="5d6"), "deals"),
        (foe("juggernaut", damage="1d6"), "2d6, 3d6 or 4d6"),
        (foe("fire ogre"), "element"),
        (foe("fire water giant"), "only one"),
    ],
)
def test_D100_D101_D108_other_variants_are_refused(group, cause):
    assert cause in mara().refused("fight.start", monsters=[group], started_by="foes").detail


@pytest.mark.parametrize("element", ["air", "earth", "fire", "water"])
def test_D45_D100_a_giant_takes_nothing_from_its_element_alone(element):
    game, giant = fight(pair(as_fighting_man=2), foe(f"{element} giant")), f"{element} giant"
    attack(game, 4, 6, qualities=[element])
    attack(game, 4, 3, by="bob", qualities=["fire" if element == "air" else "air"])
    assert hp(game, giant.capitalize()) == 17


@pytest.mark.parametrize(("ground", "target"), [(["water"], 4), ([], 6)])
def test_D111_merfolk_fight_better_in_water(ground, target):
    game = ambushed(mara(), foe("merfolk"), ground=ground)
    maul(game, 3)
    assert aimed(game)[0] == target


def test_D96_players_see_the_disguise_until_it_is_revealed():
    game = fight(mara(), foe("doppelganger", disguise="innkeeper"))
    seen = f"{game.view('combat', 'ann')} {game.text('ann')} {game.shown('ann')}"
    assert "Innkeeper" in seen and "oppelganger" not in seen
    game.when("monster.reveal", who="doppelganger")
    assert "Doppelganger" in game.text("ann")
    assert "Doppelganger" in str(game.view("combat", "ann"))


def test_D105_a_frightened_horse_flees():
    game = ambushed(mara(), foe("horse"))
    game.when("combat.flee")
    assert [each["outcome"] for each in game.events("fight.ended")] == ["flight"]


def test_D106_D107_hydra_blood_burns_when_the_referee_says_even_after_death():
    game = fight(mara(), foe("hydra", 1), foe())
    attack(game, 4, 6, target="hydra")
    assert (game["Hydra"].alive, hp(game)) == (False, 9)
    game.when("hazard.apply", source="hydra", targets=["Mara"], dice=[4])
    assert hp(game) == 5
    game.when("fight.end", outcome="truce")
    game.when("hazard.apply", source="hydra", targets=["Mara"], dice=[2])
    assert hp(game) == 3


def test_D109_D110_each_spike_is_its_own_attack():
    game = ambushed(pair(), foe("manticore"))
    game.when("combat.volley", targets=["Mara", "Osk", "Mara"], dice=[5, 2, 6, 4, 4])
    assert (hp(game), hp(game, "Osk"), game.fight.acting) == (7, 5, ("party",))


def test_D110_six_spikes_a_turn_even_with_a_second_action():
    game = ambushed(mara(), foe("elite manticore"))
    assert "only 6" in game.refused("combat.volley", targets=["Mara"] * 7).detail
    game.when("action.buy", who="manticore")
    game.when("combat.volley", targets=["Mara"] * 4, dice=[1] * 4)
    assert "only 2" in game.refused("combat.volley", targets=["Mara"] * 3).detail


def test_D109_twenty_four_spikes_a_day():
    game = ambushed(mara(), foe("manticore"))
    for _ in range(4):
        game.when("combat.volley", targets=["Mara"] * 6, dice=[1] * 6)
        game.when("combat.pass", by="ann", dice=FOES_FIRST)
    assert "only 0" in game.refused("combat.volley", targets=["Mara"]).detail


@pytest.mark.parametrize(
    ("kind", "dice", "left"), [(DWARF, [5], 9), ({"race": "halfling"}, [1], 7)]
)
def test_D47_D117_DX8_lightning_is_magical(kind, dice, left):
    game = ambushed(mara(kind), foe("thunderbird"))
    maul(game, 5, 2, 1, *dice, weapon="lightning")
    assert hp(game) == left


def test_D117_D119_a_gale_is_one_roll_and_a_duration_each():
    game = ambushed(pair(), foe("thunderbird"), foe())
    gale = {"who": "thunderbird", "weapon": "gale"}
    game.refused("combat.attack", target="Mara", others=["thunderbird"], **gale)
    maul(game, 5, 2, 4, others=["Osk"], **gale)
    for name, turns in (("Mara", 2), ("Osk", 4)):
        assert [(c.name, c.left) for c in game[name].conditions] == [("paralysed", turns)]
        assert hp(game, name) == 9
