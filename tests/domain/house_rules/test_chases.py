import pytest

from domain.house_rules.chases.pursuit import pursuit_in
from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim.support import PARTY_FIRST, chores, hero
from tests.domain.rulesets.wretches.support import wretch

ALLEYS = (4, 2)
CREATION = {
    "pilgrim": {"class_": "warrior"},
    "desperate": {"occupation": "rogue", "culture": "barbarian", "code": "Pay every debt"},
    "murdersoup": {"origin": "human"},
    "wretches": {"spell": "sleep"},
}


def table(ruleset):
    return Game(ruleset, modules=("chases",))


def chased(game=None, monster="goblin", **fields):
    """By default Osk, of Dex 14, joined before Mara, of Dex 9."""
    game = game or hero(hero(table("pilgrim"), "Osk", by="bob", dexterity=14), dexterity=9)
    game.send("chase.start", monsters=[monster], **fields)
    return game


def race(game, mine, theirs, *then, **fields):
    game.when("chase.round", dice=[*d(20, mine, theirs), ALLEYS, *then], **fields)
    return game.state.game.get(game.rolls()[0]["who"]).name


def standing(game):
    pursuit = pursuit_in(game.state.public)
    return pursuit.steps, pursuit.on_scene


def is_over(game):
    return not (pursuit_in(game.state.game) or game.state.game.combat.monsters or game.questions)


def test_the_lead_swings_until_the_party_is_caught():
    """HX11, H-CHASE1, H-CHASE7, H-CHASE8, H-CHASE9, H-CHASE10."""
    game = chased()
    assert (race(game, 7, 12), standing(game)) == ("Mara", (1, False))
    assert (race(game, 6, 8), standing(game)) == ("Osk", (0, True))
    assert (race(game, 15, 11), standing(game)) == ("Mara", (0, True))
    assert race(game, 3, 4, *PARTY_FIRST) == "Osk"
    assert game.fight.started_by == "foes"
    assert list(game.fight.sides.values()) == ["party", "party", "foes"]
    assert not game.questions
    assert not game["Goblin"].conditions


def test_the_slowest_runs_first_and_the_rest_in_the_order_that_they_joined():
    """H-CHASE6."""
    game = table("pilgrim")
    for name, dexterity in ("Osk", 14), ("Mara", 9), ("Pim", 11):
        hero(game, name, dexterity=dexterity)
    chased(game)
    assert [race(game, 20, 20) for _ in range(4)] == ["Mara", "Osk", "Pim", "Mara"]


def test_three_steps_are_an_escape():
    """H-CHASE8, H-CHASE9."""
    assert table("pilgrim").refused("chase.start", monsters=["goblin"], lead=3).code == "malformed"
    game = chased(lead=2)
    race(game, 7, 12)
    assert is_over(game)


def test_the_destination_ends_it_in_the_middle_of_a_round():
    """H-CHASE9, H-CHASE10."""
    game = chased(destination="the docks")
    race(game, 7, 12)
    game.when("chase.end", outcome="arrived")
    assert is_over(game)


def test_a_round_is_contest_streets_steps_players_and_pursuers():
    """H-CHASE5, H-CHASE11."""
    game = chased(lead=1)
    race(game, 6, 8, streets=["Eel Street"], complication="a funeral")
    text = game.text("ann")
    said = ["in a contest", "Eel Street and 2 alleys", "a funeral", "loses a step", "What do"]
    assert sorted(said, key=text.index) == said
    game.when("chase.act", by="ann", deed="tips over a cart", way="alley")
    assert "tips over a cart" in game.text("bob")
    assert game.refused("chase.act", by="ann").code == "not_your_turn"
    assert not any("chase" in each for each in chores(game))
    game.when("chase.act", by="bob")
    assert "The pursuers are on the scene, and act. The chase waits for round 2." in chores(game)
    game.when("chase.round", dice=d(20, 20, 20), same_section=True)
    assert "alley" not in game.text().partition("What do")[0]


def test_an_hour_in_hiding_with_two_clear_checks_ends_it():
    """HX7, H-CHASE12."""
    game = chased()
    game.when("chase.hide", place="a sewer", dice=[2, 6])
    assert is_over(game)
    assert game.state.game.calendar.minutes == 60
    assert not game.events("dice.rolled", reader="ann")


def test_an_encounter_in_hiding_resumes_it_at_no_steps():
    """H-CHASE12."""
    game = chased(lead=2)
    game.when("chase.hide", place="a sewer", dice=[2, 1])
    assert standing(game) == (0, False)


@pytest.mark.parametrize(
    ("kind", "faces", "steps"),
    [
        (desperate.ROGUE, [4, 4], 2),
        (desperate.FIGHTER, [4, 4], 1),
        (desperate.FIGHTER, [5, 5], 1),
        (desperate.FIGHTER, [4, 5], 0),
    ],
)
def test_a_lone_success_wins_in_desperate(kind, faces, steps):
    """H-CHASE2."""
    game = chased(desperate.hero(table("desperate"), "Mara", kind), lead=1)
    game.when("chase.round", dice=[*faces, ALLEYS])
    assert standing(game)[0] == steps


@pytest.mark.parametrize(("monster", "steps"), [("goblin", 1), ("marsh flicker", 0)])
def test_the_quick_and_the_fast_add_one_in_murdersoup(monster, steps):
    """H-CHASE3."""
    game = chased(murdersoup.hero(table("murdersoup"), trait=murdersoup.QUICK), monster)
    game.when("chase.round", dice=[3, 4, 3, 4, ALLEYS])
    assert standing(game)[0] == steps


def test_wretches_hold_a_contest_of_dexterity():
    """H-CHASE4."""
    game = table("wretches")
    wretch(game, modifiers=(1, 4, 1, 1, 1, 1))
    race(chased(game), 10, 11)
    assert game.rolls("contest")[0]["total"] == 14
    assert standing(game) == (1, False)


@pytest.mark.parametrize("ruleset", CREATION)
def test_a_round_costs_each_player_one_visit(ruleset):
    game = table(ruleset)
    for player, name in ("ann", "Mara"), ("bob", "Osk"):
        game.send("character.create", by=player, name=name, **CREATION[ruleset])
        for question in game.questions:
            game.send("choice.make", by=player, option=question.options[0].name)
    for _ in range(4):
        chased(game, lead=1).send("chase.round")
        waits = game.view("waiting")["waiting"]
        assert sorted(w["member"] for w in waits if w["member"]) == sorted(
            game.member(each).id for each in ("ann", "bob")
        )
        game.send("chase.act", by="bob")
        game.send("chase.act", by="ann")
        assert not game.questions
        game.send("chase.end", outcome="escaped")


def test_the_chase_outlives_its_leading_pursuer():
    game = chased(monster="2 goblins", lead=1)
    game.send("damage.deal", targets=["Goblin 1"], dice_="50")
    race(game, 7, 12)
    assert standing(game) == (2, False)
    assert game["Goblin 2"].condition("in pursuit")


def test_what_makes_no_sense_is_refused():
    game = chased()
    assert "Nobody" in game.refused("chase.start", monsters=["goblin"]).detail
    assert "already" in game.refused("chase.start", monsters=["goblin"], party=["Osk"]).detail
    assert "End the chase" in game.refused("modules.set", off=["chases"]).detail
    game.when("chase.end", outcome="escaped")
    assert "No chase" in game.refused("chase.round").detail
    assert "hidden" in game.refused("chase.start", monsters=["hidden goblin"]).detail


def test_a_split_party_is_in_two_chases_that_do_not_touch():
    game = chased(party=["Mara"], lead=2)
    assert "no chase" in game.refused("chase.round", of="Osk").detail
    chased(game, "wolf")
    assert game.refused("chase.round").code == "ambiguous"
    assert race(game, 12, 7, of="Wolf") == "Osk"
    assert chores(game) == ["The chase of Mara waits for round 1."]
    assert race(game, 7, 12, of="Mara") == "Mara"
    assert "shakes off its pursuers (Mara)" in game.text("bob")
    assert [each.who for each in game.questions] == [game["Osk"].id]
    assert standing(game) == (1, False)
    game.when("chase.end", outcome="caught", dice=PARTY_FIRST)
    assert set(game.fight.sides) == {game["Osk"].id, game["Wolf"].id}


def test_the_held_do_not_run_and_go_where_their_holder_goes():
    game = desperate.hero(desperate.hero(table("desperate"), "Mara"), "Osk", by="bob")
    game.when("monsters.add", monsters=[desperate.foe("black ooze")])
    game.when("affliction.inflict", affliction="hold", on="Mara", by_="ooze")
    assert "Mara is held" in game.refused("chase.start", foes=["ooze"], party=["Mara"]).detail
    game.when("chase.start", foes=["ooze"])
    assert pursuit_in(game.state.game).runners == (game["Osk"].id,)
    escaped = game.copy()
    escaped.when("chase.end", outcome="escaped")
    assert escaped["Mara"].condition("held")
    game.when("chase.end", outcome="caught", dice=[1, *PARTY_FIRST])
    assert game["Mara"].id in game.fight.sides
