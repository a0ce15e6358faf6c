"""Corrections of each kind of roll, in the games and house rules that have them."""

from random import Random

import pytest

from domain.catalogue.discovery import GAMES
from domain.log.entry import decode_entry
from domain.text.refusal import Refused
from hardtack_rules.testing import Game, assert_replays, d, play
from hardtack_rules.testing.corrections import alike, assert_corrects_at_once, rolls_in
from hardtack_rules.testing.random_play import referee_of
from tests.domain.house_rules import test_firearms as firearms
from tests.domain.rulesets.pilgrim import support as pilgrim
from tests.domain.rulesets.wretches import support as wretches


def correct(game, by, *dice, **fields):
    game.when("roll.correct", entry=game.state.seq, by_=by, reason="x", dice=dice, **fields)


def test_a_musket_ball_that_now_pierces_proofed_armour_does_its_whole_damage():
    game = firearms.fight(firearms.armed(), weight="plate")
    pilgrim.put(game, "ac", 16, "Foe")
    assert firearms.shoot(game, (20, 15), 4, 4, 4) == 6
    correct(game, 1)
    assert game.numbers("Foe")["hp"] == 50 - 12


def test_a_death_table():
    game = pilgrim.hero()
    game.when("damage.deal", targets=["Mara"], dice_="9", dice=[3])
    assert not game["Mara"].alive
    correct(game, 1)
    assert game["Mara"].alive and len(pilgrim.conditions(game)) == 2
    assert game.view("fallen", "bob")["fallen"] == []


def test_surprise_takes_the_place_of_the_first_initiative():
    game = pilgrim.fight(pilgrim.hero(), unwary=["foes"], dice=[3, 1, 6])
    assert game.fight.acting == ("foes",)
    correct(game, -1)
    assert game.fight.phases == (("party",),)


def test_a_reaction():
    game = pilgrim.hero()
    game.when("reaction.roll", who="Mara", dice=[1, 1])
    correct(game, 10)
    assert "met with friendship" in game.text("bob")


def test_a_table_goes_no_further_than_its_last_row():
    game = Game()
    game.when("content.define", tables=[{"name": "Weather", "rows": ["rain", "fog", "sun"]}])
    game.when("table.roll", table="weather", dice=d(3, 2))
    correct(game, 5)
    assert "sun" in game.text("bob")


@pytest.mark.parametrize("ruleset", GAMES)
def test_every_roll_of_random_play_is_corrected_at_once(ruleset):
    game, chance, made = Game(ruleset, seed=1), Random(1), []
    play(game, 1, 150, watch=lambda: made.append(assert_corrects_at_once(game, chance)))
    assert sum(made) > 10


def unsplit(command):
    """One who is in a private scene is not taken back into an open fight."""
    return {"type": "post.write", "text": "Hm"} if command["type"] == "scene.set" else command


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_late_correction_and_its_opposite_leave_the_game_as_it_was(ruleset):
    game, chance, made = Game(ruleset, seed=2), Random(2), []

    def there_and_back():
        entry = decode_entry(chance.choice(game.records[-8:]).data)
        if not (rolls := rolls_in(entry)):
            return
        other, by = game.copy(), chance.choice([-9, -2, -1, 1, 2, 9])
        fields = {"entry": entry.seq, "roll": chance.randint(1, len(rolls)), "reason": "x"}
        try:
            other.send("roll.correct", by=referee_of(game), by_=by, **fields)
        except Refused:
            return
        other.send("roll.correct", by=referee_of(game), by_=-by, **fields)
        assert alike(other.state.game, entry.seq) == alike(game.state.game, entry.seq)
        made.append(other)

    play(game, 2, 150, unsplit, watch=there_and_back)
    assert len(made) > 10
    assert_replays(made[-1], ("party", "combat"))


def test_gear_that_a_wound_displaced_is_carried_again():
    game = wretches.table()
    wretches.grant(game, "brick", wretches.empty(game))
    carried = wretches.gear(game)
    wretches.fight(game)
    wretches.attack(game, 1, 4)
    blow = game.state.seq
    while game.questions and not wretches.stored(game):
        game.send("choice.make", by="ann", option=game.questions[0].options[0].name)
    assert wretches.stored(game)
    game.send("roll.correct", entry=blow, by_=3, reason="x")
    assert (wretches.gear(game), bool(wretches.stored(game))) == (carried, False)
