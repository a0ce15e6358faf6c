import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim
from tests.domain.rulesets.wretches import support as wretches

ROLL = "adjudication.roll"
STAKES = {"task": "leap the gap", "cost": "a long fall"}


def table(ruleset):
    return Game(ruleset, modules=("adjudication",))


def attempt(game, face, **fields):
    game.when(ROLL, who="Mara", dice=[(20, face)], **STAKES | fields)
    return game.rolls()[0]["total"]


def band(game):
    return game.events("rule.applied")[-1]["outcome"]


@pytest.mark.parametrize(
    ("modifier", "face", "outcome"),
    [
        (3, 2, "failure and"),
        (3, 1, "critical failure"),
        (-3, 2, "failure and"),
        (1, 8, "failure and"),
        (1, 9, "stalemate"),
        (1, 10, "stalemate"),
        (1, 11, "success"),
        (1, 15, "success"),
        (1, 16, "great success"),
        (1, 19, "great success"),
        (-15, 20, "critical success"),
    ],
)
def test_the_total_names_the_band_and_only_naturals_are_critical(modifier, face, outcome):
    """HX3, HX12, H-ADJ7, H-ADJ8, H-ADJ9, H-ADJ10, H-ADJ11, H-ADJ12."""
    game = pilgrim.hero(table("pilgrim"))
    assert attempt(game, face, attribute="wisdom", modifier=modifier) == face + modifier
    assert band(game).startswith(outcome)


def test_the_stakes_are_told_before_the_roll():
    """H-ADJ1, H-ADJ5, H-ADJ13."""
    game = pilgrim.hero(table("pilgrim"), dexterity=18)
    assert attempt(game, 10, attribute="dexterity", scale="the far roof") == 12
    text = game.text("bob", working=True)
    assert text.index("a long fall") < text.index("the far roof") < text.index("leap the gap")


def test_nobody_rolls_until_the_referee_has_named_the_cost():
    """H-ADJ5."""
    game = murdersoup.hero(table("murdersoup"))
    assert "cost" in game.refused(ROLL, task="leap the gap").detail
    assert game.refused(ROLL, by="ann", **STAKES).code == "forbidden"
    game.when("terms.post", command={"type": ROLL, **STAKES})
    game.when(ROLL, by="ann", task="leap the gap", cost="a scratch", dice=[(20, 5)])
    assert "a long fall" in game.text("ann") and "scratch" not in game.text("ann")


def test_a_called_roll_lets_a_player_claim_their_trait():
    """H-ADJ3."""
    game = murdersoup.hero(table("murdersoup"))
    game.when("check.call", command={"type": ROLL, **STAKES})
    game.choose("trait", by="ann", dice=[(20, 11)])
    assert band(game).startswith("success")


def test_hunger_counts_against_it_in_murdersoup():
    """H-ADJ3."""
    game = murdersoup.hero(table("murdersoup"))
    murdersoup.go_thirsty(game, 2)
    penalty = sum(each.value for each in game["Mara"].bonuses("save"))
    assert attempt(game, 12) == 12 + penalty < 12


def test_it_takes_a_checks_action_and_leaves_attacks_alone():
    """H-ADJ6."""
    game = pilgrim.fight(pilgrim.hero(table("pilgrim")))
    attempt(game, 20, attribute="strength")
    assert (game.fight.acting, game.numbers("Goblin")["hp"]) == (("foes",), 20)
    game = pilgrim.fight(pilgrim.hero(table("pilgrim")))
    assert pilgrim.attack(game, 2)["success"] is False


def test_in_wretches_the_attribute_is_added():
    """H-ADJ4."""
    game = table("wretches")
    wretches.wretch(game)
    assert attempt(game, 10, attribute="wisdom") == 10 + game.numbers("Mara")["wisdom"] != 10


def test_in_desperate_circumstances_add_up_and_a_point_rerolls_once():
    """H-ADJ2."""
    game = desperate.hero(table("desperate"), "Mara", ap=2)
    assert attempt(game, 5, favour=True, culture=True, adverse=True) == 6
    assert "failure" not in band(game)
    game.choose("reroll", by="ann", dice=[(20, 9)])
    assert band(game).startswith("stalemate")
    assert (game.numbers("Mara")["ap"], game.questions) == (1, [])


def test_a_blind_roll_shows_its_roller_nothing():
    game = desperate.hero(table("desperate"), "Mara", ap=2)
    attempt(game, 5, visibility="blind")
    assert {each["type"] for each in game.events(reader="ann")} == {"sealed"}
    assert not game.questions


def test_a_correction_names_the_band_anew():
    game = murdersoup.hero(table("murdersoup"))
    while game.send(ROLL, **STAKES) and band(game).startswith("critical"):
        pass
    game.send("roll.correct", entry=game.state.seq, by_=20, reason="a rope")
    assert band(game) == "great success"
