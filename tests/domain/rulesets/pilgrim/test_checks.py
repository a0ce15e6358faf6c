import pytest

from hardtack_rules.testing import d
from tests.domain.rulesets.pilgrim.support import chores, has, hero, put


def check(game, *dice, by="ann", **fields):
    game.when("check.roll", by=by, dice=dice, **{"task": "climb", "attribute": "strength"} | fields)
    (roll,) = game.rolls()
    return roll["total"], roll["success"]


def test_P19_P20_P21_PX10_backgrounds_and_the_unskilled():
    game = hero(strength=14)
    assert check(game, 4, 4, background=True) == (9, True)
    assert check(game, 4, 4) == (8, False)
    game.refused(
        "check.roll", by="ann", task="x", attribute="wisdom", skill="sail", skilled_only=True
    )


@pytest.mark.parametrize(
    ("difficulty", "target"), [("easy", 7), ("average", 9), ("difficult", 11), ("impossible", 13)]
)
def test_P5_P18_P111_difficulties(difficulty, target):
    game, terms = hero(dexterity=18, skills=["stealth"] * 2), {"attribute": "dexterity"}
    terms |= {"skill": "stealth", "difficulty": difficulty}
    assert check(game, 1, 2, modifier=target - 7, **terms) == (target, True)
    assert check(game, 1, 1, modifier=target - 7, **terms) == (target - 1, False)


def test_P22_PX7_overlapping_skills_have_their_own_difficulties():
    game = hero(skills=["lore", "technology"])
    put(game, "Lore", 4)
    assert check(game, 2, 2, skill="lore", difficulty="easy") == (8, True)
    assert check(game, 2, 2, skill="technology") == (5, False)


@pytest.mark.parametrize("by", ["ann", "ref"])
def test_P23_a_secret_check_looks_the_same_whatever_comes_of_it(by):
    seen = []
    for face in (1, 6):
        game = hero()
        check(game, face, face, by=by, who="Mara", skill="perception", visibility="blind")
        assert not game.events("dice.rolled", "ann")
        assert {each["type"] for each in game.events(reader="bob")} == {"sealed"}
        seen.append((game.text("ann"), len(game.events(reader="ann")), game.state.public))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("name", "target"), [("poison", 13), ("breath", 14), ("spells", 15)])
def test_P13_P16_saves_by_their_older_names(name, target):
    game = hero(constitution=18, charisma=14)
    for face in (target - 1, target):
        game.when("save.roll", by="ann", save=name, dice=d(20, face))
        assert game.rolls()[0]["success"] == (face == target)


def test_P98_P101_attribute_checks_and_advantage():
    game = hero(wisdom=12)
    game.when("save.roll", by="ann", save="wisdom", dice=d(20, 13))
    assert not game.rolls()[0]["success"]
    game.when("save.roll", by="ann", save="wisdom", advantage=True, dice=d(20, 13, 12))
    assert game.rolls()[0]["success"] and "critical" in game.text()
    assert check(game, 6, 6, 1, 2, disadvantage=True) == (2, False)
    assert check(game, 6, 6, advantage=True, disadvantage=True) == (11, True)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [((9, 12), "Mara beats"), ((9, 10), "Osk beats"), ((9, 9), "ties"), ((15, 11), "ties")],
)
def test_P99_P100_PX15_opposed_checks(faces, outcome):
    game = hero(hero(dexterity=14), "Osk", by="bob")
    game.when("contest.roll", attribute="dexterity", who="Mara", against="Osk", dice=d(20, *faces))
    assert outcome in game.text()


@pytest.mark.parametrize(
    ("dice", "mood"),
    [((1, 2), "an attack"), ((3, 3), "hostility"), ((3, 4), "doubt"), ((6, 6), "openness")],
)
def test_P97_reactions(dice, mood):
    game = hero(charisma=7)
    game.when("reaction.roll", who="Mara", dice=dice)
    assert f"met with {mood}" in game.text()


def test_P104_PX6_a_week_of_jobs():
    game = hero()
    game.when("jobs.work", by="ann", dice=[6, *d(20, 10, 11, 2, 20, 15, 1)])
    has(game, groats=90 + 75)
    assert "Take 2" in chores(game)[0]
    game.when(
        "score.change", who="Mara", attribute="wisdom", by_=-2, reason="jobs", lasts="next_session"
    )
    assert not chores(game)


def test_P105_research_is_paid_for_even_if_it_fails():
    game = hero()
    game.refused("research.make", by="ann", seeking="map")
    game.when("coin.grant", amount=110, to="Mara")
    game.when("research.make", by="ann", seeking="map", dice=d(20, 11))
    game.when("research.make", by="ann", seeking="answers", dice=d(20, 10, 11))
    assert game.text().count("one-word answer") == 1
    has(game, groats=0)
