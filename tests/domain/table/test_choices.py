from tests.domain.rulesets.desperate.support import (
    ROGUE,
    attack,
    check,
    fight,
    foe,
    has,
    hero,
    hp,
    hurt,
    mara,
    options,
    outcome,
)

ASK = {"claims": "ask"}


def test_a_trusted_claim_rolls_at_once_and_is_logged_unless_the_referee_made_it():
    game = mara(ROGUE | {"culture": "aristocrat"})
    check(game, 3, culture=True, favour=True)
    (claim,) = game.events("claim.made", "bob")
    assert claim["claims"] == ["the Aristocrat's favour", "a favourable situation"]
    check(game, 3, by="ref", culture=True)
    assert not game.events("claim.made")


def test_a_table_that_asks_rolls_nothing_until_the_referee_allows_it():
    game = fight(mara(ROGUE, ASK))
    attack(game, ambush=True)
    assert game.refused("choice.make", by="ann", option="allow").code == "illegal"
    game.choose("deny")
    attack(game, ambush=True)
    game.choose("allow", dice=[5, 3])
    assert hp(game, "Orc") == 14


def test_a_claim_against_someone_who_has_since_died_costs_no_action():
    game = fight(mara(ROGUE, ASK), foe(), foe("wolf"))
    attack(game, ambush=True, target="orc")
    hurt(game, "orc", 21)
    assert not game.questions
    attack(game, 5, 1)
    assert hp(game, "Wolf") == 19


def test_a_choice_about_someone_who_has_since_died_settles_itself_for_free():
    game = fight(hero(mara(ap=3), "Osk", by="bob"), foe(hp=1))
    attack(game, 1)
    choice = game.events("choice.offered")[0]["choice"]
    attack(game, 4, 2, by="bob")
    assert (game.events("choice.made")[0]["by"], outcome(game)) == ("rules", "victory")
    assert game.refused("choice.make", by="ann", option="reroll", choice=choice).code == "not_found"
    has(game, ap=3)


def test_the_offer_of_a_second_action_ends_with_the_fight():
    game = fight(mara(ROGUE, ap=3))
    attack(game, 5, 6)
    assert options(game) == ["done", "again"]
    game.when("fight.end", outcome="truce")
    assert not game.questions
    has(game, ap=3)
