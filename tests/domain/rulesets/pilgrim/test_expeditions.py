import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.pilgrim.support import carrying, conditions, fight, has, hero, hire


def pot(game):
    return game.state.game.wealth.purses["party"]


@pytest.mark.parametrize(("share", "hired", "full"), [("half", 125, 458), ("third", 83, 528)])
def test_P77_P78_PX2_PX14_shares(share, hired, full):
    game = hero(hero(hero(Game("pilgrim", henchman_share=share), charisma=12), "Osk"), "Pim")
    for n in range(5):
        hire(game, f"Hand {n}")
    hire(game, "Porter", role="hireling").when("session.open")
    game.when("treasure.recover", groats=2000)
    game.when("session.close")
    has(game, groats=90 + full, xp=full)
    has(game, "Hand 4", groats=hired, xp=hired)
    has(game, "Porter", groats=0, xp=0)
    assert pot(game) == {"groats": 1, "held_xp": 0}


def test_P71_P79_PX4_a_lone_finder_and_coin_that_is_no_treasure():
    game = hero(hero(), "Osk")
    game.when("session.open")
    game.when("treasure.recover", groats=19, among=["Mara"], kept=True, what="a ring")
    game.when("coin.grant", amount=19, to="Mara", reason="sold the ring")
    game.when("session.close")
    has(game, xp=19, groats=109)
    has(game, "Osk", xp=0)


def test_P74_P75_PX17_xp_waits_for_the_end_of_the_game_session():
    game = hero(hero(), "Osk")
    game.when("number.set", who="Mara", number="xp", value=1850, reason="given")
    game.when("session.open")
    game.when("deed.reward", deed="spared the goblin")
    game.when("treasure.recover", groats=200)
    has(game, xp=1850, level=1)
    game.when("session.close", dice=[2])
    has(game, xp=2000, level=2)


def test_P108_P109_PX5_a_side_trip():
    game = hero(hero(), "Osk", by="bob")
    for name, by in (("Ab", "ann"), ("Bo", "bob"), ("Cy", "bob")):
        hero(game, name, by=by, throwaway=True)
    game.refused("character.create", by="bob", name="Di", class_="thief", throwaway=True)
    assert "on a death" in game.refused("spare.enter", by="bob", who="Cy").detail
    assert len(fight(hire(game, who="Ab")).fight.sides) == 4
    game.when("damage.deal", targets=["Ab"], dice_="9", dice=[1])
    game.when("spare.enter", by="bob", who="Cy", to="ann")
    game.when("combat.pass", by="ann", who="Cy")
    game.when("fight.end", outcome="truce")
    game.when("session.open")
    game.when("treasure.recover", groats=619)
    game.when("side_trip.end")
    game.refused("side_trip.end")
    game.when("session.close")
    has(game, "Osk", xp=309, groats=399)
    assert game["Cy"].status == game["Tam"].status == "retired"


def test_P8_hunger():
    game = hero(constitution=4)
    game.when("day.end", days=3 + 4)
    game.when("day.end", provided=True)
    game.when("day.end", days=4)
    has(game, days_unfed=4)
    game.when("day.end")
    assert game["Mara"].status == "dead"


def test_P81_P102_P103_P111_turns_burn_light_and_bring_secret_encounter_checks():
    game = hero()
    game.when("light.kindle", by="ann")
    game.when("turns.spend", turns=5, dangerous=True, dice=[1])
    assert game.rolls()[0]["success"] and not game.events("dice.rolled", "ann")
    assert conditions(game) and carrying(game)["torch"] == 2
    game.when("turns.spend", spent="searching", dice=[2])
    assert not conditions(game) and not game.rolls()[0]["success"]
    assert (game.state.game.calendar.minutes, game.state.game.journey.feet) == (60, 600)
    game.when("day.end", spent="travel")
    assert game.state.game.journey.miles == 24
    for item in ("lantern", "oil"):
        game.when("item.grant", name=item, to="Mara")
    game.when("light.kindle", by="ann", light="lantern")
    assert game["Mara"].conditions[0].left == 240
