"""What restrains a creature meets every way of leaving, and what it holds goes with it."""

import pytest

from hardtack_rules.testing import Game, d
from tests.domain.house_rules.test_grappling import WON, grapple, next_round, ring, states
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.pilgrim import support as pilgrim


def test_the_held_do_not_flee_when_their_morale_fails():
    """H-GRAP8."""
    game = grapple(ring("toll ogre"))
    game.when("morale.check", dice=[6, 6])
    assert "Toll ogre is held, and cannot flee" in game.text("ann")
    assert states(game, "Toll ogre") == ["held"]
    game.when("morale.check", dice=[6, 6], how="surrender")
    assert (desperate.outcome(game), states(game)) == ("surrender", [])


def test_nor_do_the_prone():
    """H-GRAP8."""
    game = next_round(grapple(ring()))
    game.when("grapple.slam", by="ann", dice=[(12, 7), (4, 2)])
    game.when("morale.check", dice=[6, 6])
    assert "is prone, and cannot flee" in game.text("ann")


def test_a_holder_whose_morale_fails_lets_go_and_runs():
    """H-GRAP8."""
    game = ring()
    game.when("combat.pass", by="ann")
    grapple(game, [*d(20, 9, 3), *pilgrim.PARTY_FIRST], "Brute")
    game.when("morale.check", dice=[6, 6])
    assert (desperate.outcome(game), states(game)) == ("flight", [])


def test_the_held_are_not_routed_by_a_prayer():
    """H-GRAP8, P69."""
    game = ring("skeleton", helpers=["Osk"])
    game.when("fact.set", who="Osk", fact="prayers", value="Knell", reason="staged")
    grapple(game, WON).when("spell.cast", by="bob", spell="Knell", dice=[1, 1, (20, 1)])
    assert "is held, and cannot flee" in game.text("ann")


def test_a_held_vampire_slips_away_only_once_it_is_free():
    """D124, H-GRAP8."""
    game = desperate.hero(Game(modules=("grappling",)), "Mara")
    desperate.fight(game, desperate.foe("vampire")).when("grapple.take", by="ann", dice=[6])
    desperate.hurt(game, "Vampire", 30, tags=["magic"])
    assert (desperate.hp(game, "Vampire"), states(game, "Vampire")) == (0, ["held"])
    game.when("grapple.release", by="ann")
    game.when("phase.end")
    assert desperate.outcome(game) == "flight"


def swallowed(game):
    desperate.ambushed(game, desperate.foe("purple worm"))
    desperate.maul(game, 5, 1, 1, 6)
    desperate.next_turn(game, 1, *desperate.FOES_FIRST)
    return game


def test_a_worm_that_flees_takes_the_swallowed_into_a_fight_of_their_own():
    """D114."""
    game = swallowed(desperate.pair())
    game.when("combat.flee", dice=[1, *desperate.PARTY_FIRST])
    assert (desperate.outcome(game), states(game)) == ("flight", ["swallowed"])
    assert set(game.fight.sides) == {game["Mara"].id, game["Purple worm"].id}
    desperate.attack(game, 6, 6)


def test_with_nobody_left_behind_it_is_the_same_fight():
    game = swallowed(desperate.mara())
    before = game.fight.id
    game.when("combat.flee")
    assert (game.fight.id, states(game)) == (before, ["swallowed"])


def test_one_that_yields_lets_go():
    game = swallowed(desperate.pair())
    game.when("combat.surrender")
    assert (desperate.outcome(game), states(game)) == ("surrender", [])


@pytest.mark.parametrize(
    ("type", "fields"), [("day.end", {"spent": "travel"}), ("turns.spend", {})]
)
def test_the_party_does_not_walk_off_with_someone_who_is_held(type, fields):
    game = desperate.hero(Game(modules=("logistics",)), "Mara")
    game.when("monsters.add", monsters=[desperate.foe("black ooze")])
    game.when("affliction.inflict", affliction="hold", on="Mara", by_="ooze")
    assert "Mara is held" in game.refused(type, **fields).detail
    game.when("condition.end", who="Mara", condition="held")
    game.send(type, **fields)
