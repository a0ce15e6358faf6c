"""How a fight ends, and what is seen to first."""

import pytest

from hardtack_rules.testing import d
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim


def test_the_last_character_to_fall_still_rises():
    """D99."""
    game = desperate.ambushed(desperate.mara(hp=1), desperate.foe("ghoul"))
    desperate.maul(game, 5, 6, 3, 4)
    assert (desperate.outcome(game), desperate.hp(game, "Mara the ghoul")) == ("defeat", 7)
    assert not game["Mara"].conditions


def test_a_victim_rises_although_the_referee_ends_the_fight():
    """D99."""
    game = desperate.ambushed(desperate.pair(hp=1), desperate.foe("ghoul"))
    desperate.maul(game, 5, 6)
    game.when("fight.end", outcome="flight", dice=[3, 4])
    assert "Mara the ghoul" in game.text("bob")


def test_a_vampires_last_victim_waits_for_the_referee():
    """D128."""
    game = desperate.ambushed(desperate.mara(hp=1), desperate.foe("vampire"))
    desperate.maul(game, 5, 3, 3)
    assert not game.state.game.combat.monsters
    game.when("victim.raise", who="Mara", dice=[2] * 8)


def side_trip(*spares):
    """A wolf has just killed Ab, who was alone in the fight."""
    game = pilgrim.hero(name="Ab", throwaway=True)
    for name, by in spares:
        pilgrim.hero(game, name, by=by, throwaway=True)
    pilgrim.fight(game, "wolf", dice=pilgrim.FOES_FIRST)
    game.when("combat.attack", dice=[*d(20, 19), 6, 1])
    return game


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("choice.make", {"option": "enter"}),
        ("spare.enter", {"who": "Bo"}),
        ("spare.enter", {"who": "Bo", "to": "bob"}),
    ],
)
def test_a_fight_is_not_lost_while_a_spare_waits(type, fields):
    """P108."""
    game = side_trip(("Bo", "ann"))
    assert "Bo" in game.refused("phase.end").detail
    game.when(type, by="ann", **fields)
    assert game.fight.waits_for(game["Bo"])
    assert (game["Ab"].facts["successor"], game.questions) == ("Bo", [])


def test_it_is_lost_once_every_spare_has_stayed_back():
    """P108."""
    game = side_trip(("Cy", "ref"), ("Bo", "ann"))
    game.choose("stay_back", by="ann")
    game.choose("stay_back")
    assert desperate.outcome(game) == "defeat"
    assert not game["Ab"].conditions


def test_another_spare_may_come_in_for_the_one_who_was_asked():
    game = side_trip(("Cy", "ref"), ("Bo", "ann"))
    game.when("spare.enter", who="Cy")
    assert game.fight.waits_for(game["Cy"])
    assert (game["Bo"].facts["role"], game.questions) == ("spare", [])


def test_a_spare_stays_one_if_the_referee_ends_the_fight():
    game = side_trip(("Bo", "ann"))
    game.when("fight.end", outcome="defeat")
    assert (game["Bo"].facts["role"], game.questions) == ("spare", [])


@pytest.mark.parametrize(
    ("save", "foes_fate", "outcome"),
    [
        ([6, 6], "dead", "victory"),
        ([1, 1], "dead", "draw"),
        ([6, 6], "dying", "draw"),
        ([1, 1], "dying", "defeat"),
    ],
)
def test_when_both_sides_fall_the_day_goes_to_the_one_with_a_survivor(save, foes_fate, outcome):
    game = murdersoup.fight(murdersoup.hero(), "ogre", murdersoup.AT_ONCE, hp=1)
    game.when("fact.set", who="Ogre", fact="fate", value=foes_fate, reason="staged")
    game.when("combat.attack", "ann", [4, 4, 3])
    game.when("combat.attack", dice=[4, 4, 6, 6, 6, *save])
    assert desperate.outcome(game) == outcome
