import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.pilgrim.support import (
    carrying,
    earn,
    has,
    hero,
    hire,
    put,
    saves,
    sheet,
    slots,
)

PX9 = {"strength": 13, "dexterity": 9, "constitution": 11, "intelligence": 7, "wisdom": 6}


def test_P1_P3_P4_P7_P9_P10_P11_P12_PX9_scores_in_order_and_a_trade():
    game = hero(**PX9, charisma=15)
    game.when("score.trade", by="ann", lower="charisma", raise_="strength")
    has(game, strength=14, charisma=13, free_languages=0)
    assert saves(game) == [14, 15, 16] and slots(game)[1] == 16
    for n in range(6):
        hire(game, f"Hand {n}", role=("henchman", "hireling")[n % 2])
    assert "6 followers" in game.refused("follower.hire", by="ann", who="Mara", name="X").detail
    late = game.refused("score.trade", by="ann", who="Mara", lower="wisdom", raise_="strength")
    assert "only at creation" in late.detail


def test_P4_P9_P58_trades_stay_in_range_and_move_what_follows():
    game = hero(calling="occultist", intelligence=14, strength=4, wisdom=18)
    has(game, free_languages=1, free_spells=2)
    assert "below 3" in str(
        game.refused("score.trade", by="ann", lower="strength", raise_="charisma")
    )
    assert "above 18" in str(
        game.refused("score.trade", by="ann", lower="charisma", raise_="wisdom")
    )
    game.when("score.trade", by="ann", lower="intelligence", raise_="strength")
    has(game, free_spells=1)
    game.when("language.pick", by="ann", language="Tamric")
    assert game["Mara"].facts["languages"] == ("Common", "Tamric")
    game.refused("language.pick", by="ann", language="Orrish")


@pytest.mark.parametrize(
    ("score", "adj"), [(3, -2), (4, -1), (7, -1), (8, 0), (13, 0), (14, 1), (17, 1), (18, 2)]
)
def test_P2_adjustments(score, adj):
    assert saves(hero(strength=score, constitution=3))[0] == 15 - adj


def test_P49_P53_P54_P55_P72_what_a_character_starts_with():
    game = hero(hp=3, ancestry="elf", mutation="moth's feelers", strength=3)
    has(game, hp=4, max_hp=4, groats=90, level=1)
    assert game["Mara"].facts["background"] == "Hunter"
    assert carrying(game) == {"sword": 1, "leather armour": 1, "ration": 3, "torch": 3}
    has(hero(calling="thief", hp=3), hp=3)
    assert "leather armour" not in carrying(hero(calling="occultist"))
    assert "mutation" in str(
        game.refused("character.create", name="E", class_="thief", ancestry="elf")
    )


def test_P73_slots():
    game = hero(constitution=3, weapon="halberd")
    assert "torch" not in carrying(game) and slots(game) == (4, 4)
    assert "0 free slots" in game.refused("item.grant", name="rope", to="Mara").detail
    game.refused("coin.grant", amount=9910, to="Mara")
    game = hero()
    game.when("item.grant", name="plate", to="Mara")
    game.when("coin.grant", amount=10_000, to="Mara")
    put(game, "constitution", 4)
    assert slots(game) == (9, 6)


def test_P24_P28_P48_P56_P57_P61_skill_points():
    game = hero(skills=["blades", "axes+clubs", "language: tamric"])
    has(game, Blades=2, Axes=1, Clubs=1, skill_points=1)
    assert "Tamric" in game["Mara"].facts["languages"]
    assert "stops at 2" in game.refused("skill.train", by="ann", skills=["axes"]).detail
    assert "1 skill point" in game.refused("skill.train", by="ann", skills=["ride"] * 2).detail
    game.when("schools.name", schools=[f"School {n}" for n in range(8)])
    game.when("skill.train", by="ann", skills=["magic: school 3"])
    assert game.numbers("Mara")["Magic (school 3)"] == 1
    has(hero(calling="thief", skills=["blades"]), Blades=1, skill_points=5)


def test_P14_P15_P76_PX1_levels_and_save_points():
    game = hero(**PX9 | {"strength": 14})
    game.refused("saves.improve", by="ann", fortitude=1)
    earn(game, 2000, 3).when("saves.improve", by="ann", fortitude=2, warding=1)
    assert saves(game) == [12, 15, 15]
    has(game, level=2, max_hp=10, hp=10, skill_points=6)
    has(earn(game, 10**7, *[1] * 8), level=10, save_points=24)
    assert "below 2" in game.refused("saves.improve", by="ann", fortitude=11).detail
    assert "stops at 4" in game.refused("skill.train", by="ann", skills=["ride"] * 5).detail


def test_P17_PX18_a_score_changed_for_the_next_game_session():
    game = hero(wisdom=14)
    game.when("session.open")
    game.when(
        "score.change", who="Mara", attribute="wisdom", by_=-2, reason="jobs", lasts="next_session"
    )
    game.when("session.close")
    game.when("session.open")
    assert saves(game)[2] == 15
    game.when("session.close")
    assert saves(game)[2] == 14


def test_P52_karma_reaches_no_player():
    game = hero()
    game.send("session.open")
    game.send("karma.shift", who="Mara", by_=-7, reason="robbed the dead", alignment="chaotic")
    game.send("session.close")
    has(game, karma=-7)
    assert game["Mara"].facts["alignment"] == "chaotic"
    told = [game.shown("ann", seq).decode() for seq in range(1, game.state.seq + 1)]
    assert not [t for t in (*told, str(sheet(game))) if "karma" in t or "robbed" in t]
    assert game.refused("karma.shift", by="ann", who="Mara", by_=1, reason="x").code == "forbidden"
    probe = game.refused("orders.set", by="ann", orders=["hit: blessing if karma < 0"])
    assert "no number called" in probe.detail


def test_P70_one_to_three_patrons_who_do_not_clash():
    game = hero(Game("pilgrim"), calling="pilgrim")
    game.refused("character.create", name="Osk", class_="pilgrim")
    game.refused("patron.take", by="ann", god="Old Milestone", renounce=True)
    game.when("patron.take", by="ann", god="sexton")
    assert "will not share" in game.refused("patron.take", by="ann", god="Rattlejack").detail
    game.when("patron.take", by="ann", god="Mother Poultice")
    game.when("content.define", gods=[{"name": "Ebb", "domains": ["tides"]}])
    assert "more than 3" in game.refused("patron.take", by="ann", god="Ebb").detail
