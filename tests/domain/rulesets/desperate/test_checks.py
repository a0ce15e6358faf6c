import pytest

from tests.domain.rulesets.desperate.support import (
    FIGHTER,
    FOES_FIRST,
    ROGUE,
    adventure,
    aimed,
    attack,
    check,
    fight,
    foe,
    has,
    hero,
    hp,
    mara,
    options,
    succeeded,
)


@pytest.mark.parametrize("face", range(1, 7))
def test_D22_a_check_succeeds_on_5_or_more(face):
    game = mara()
    check(game, face)
    assert (aimed(game), succeeded(game)) == ((5, {}), face >= 5)


@pytest.mark.parametrize(
    ("kind", "claim", "source"),
    [
        pytest.param({}, "culture", "Barbarian", id="D2"),
        pytest.param({"culture": "commoner", "craft": "mason"}, "culture", "Commoner", id="D3"),
        pytest.param({"culture": "aristocrat"}, "culture", "Aristocrat", id="D4"),
        pytest.param(FIGHTER, "occupation", "Fighting Man", id="D6"),
        pytest.param(ROGUE, "occupation", "Rogue", id="D8"),
    ],
)
def test_a_fitting_background_is_favourable(kind, claim, source):
    game = mara(ROGUE | kind)
    check(game, 4, **{claim: True})
    assert (aimed(game), succeeded(game)) == ((4, {source: -1}), True)


def test_D23_DX1_adverse_conditions_raise_the_target_by_one():
    game = mara()
    check(game, 5, adverse=True)
    assert (aimed(game), succeeded(game)) == ((6, {"adverse conditions": 1}), False)


@pytest.mark.parametrize(("stacking", "target"), [("stack", 2), ("single", 4)])
def test_D24_D25_DX4_favours_stack_but_a_1_fails(stacking, target):
    game = mara(ROGUE, {"favour_stacking": stacking}, ap=3)
    game.when("item.grant", name="owl feather", to="Mara", favours="check", when="on a trail")
    check(game, 1, culture=True, occupation=True, favour=True, items=["owl feather"])
    assert (aimed(game)[0], succeeded(game)) == (target, False)
    assert ("a 1 always fails" in aimed(game)[1]) == (stacking == "stack")
    game.choose("reroll", by="ann", dice=[2])
    assert succeeded(game) == (stacking == "stack")


def test_D26_D27_at_7_an_attack_fails_with_no_die_and_no_offer():
    game = fight(mara(), foe("goblin", templates=["elite"]), dice=FOES_FIRST, ground=["sunlight"])
    attack(game, by="ref", adverse=True)
    assert game.events("rule.applied")[0]["rule"] == "D26"
    assert "reroll" not in options(game)
    has(game, "Goblin", ap=1)
    has(game, hp=9)


def test_D29_D31_the_second_face_stands_and_is_final():
    game = mara(ap=3)
    check(game, 4)
    assert options(game) == ["keep", "reroll"]
    game.choose("reroll", by="ann", dice=[1])
    assert (succeeded(game), game.rolls()[0]["reroll"], game.questions) == (False, True, [])
    has(game, ap=2)


@pytest.mark.parametrize(("ap", "face"), [(0, 1), (3, 5)])
def test_D31_a_roll_is_final_with_no_points_or_nothing_to_gain(ap, face):
    game = mara(ap=ap)
    check(game, face)
    assert not game.questions


@pytest.mark.parametrize("chooser", ["ann", "ref"])
def test_D30_D31_damage_waits_for_its_owner_or_the_referee(chooser):
    game = fight(hero(mara(ap=1), "Osk", by="bob", ap=3))
    attack(game, 4, 2)
    assert hp(game, "Orc") == 20
    choice = game.events("choice.offered")[0]["choice"]
    assert game.refused("choice.make", by="bob", option="reroll", choice=choice).code == "forbidden"
    assert "choice open" in game.refused("action.buy", by="ann").detail
    game.choose("keep", by=chooser)
    assert hp(game, "Orc") == 18
    has(game, ap=1)


def test_D32_D33_points_return_only_when_a_game_session_ends():
    game = mara(ap=1)
    game.when("session.open")
    adventure(game, 1)
    game.when("party.rest", hours=24)
    game.when("adventure.open")
    has(game, ap=1)
    game.when("session.close")
    has(game, ap=3)
    assert game.view("campaign")["adventure"]["open"]
    assert game.refused("session.close").code == "illegal"


@pytest.mark.parametrize("type", ["session.open", "adventure.open", "time.advance"])
def test_D33_the_calendar_is_the_referees(type):
    assert mara().refused(type, by="ann").code == "forbidden"


def test_D21_D149_what_the_referee_rules_is_recorded_with_no_roll():
    game = mara()
    game.when("ruling.record", text="The door opens.", about="Mara")
    assert game.events("ruling.recorded", "bob")[0]["text"] == "The door opens."
    assert not game.rolls()
