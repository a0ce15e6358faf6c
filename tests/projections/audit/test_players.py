"""What a reader who is not a referee can check, and what they are told that they could not."""

import pytest

from hardtack_rules.testing import Game
from hardtack_rules.testing.random_play import assert_replays
from tests.domain.rulesets.desperate.support import BASICS, FIGHTER
from tests.projections.audit.test_audit import proof
from tests.support.forgery import audited, event, export, rechained
from tests.support.public_forgeries import CHECK, FORGERIES, HARM, TYPED, forged, played


@pytest.mark.parametrize("name", FORGERIES)
def test_public_events_give_a_forgery_away(name):
    entries, seq, words = forged(played(), name)
    report = audited(entries)
    assert (report.verdict, report.bad_entry) == ("tampered", seq) and words in report.problem


def flipped(roll):
    return {"success": not roll["success"], "notes": ["at or under", "a boon"]}


@pytest.mark.parametrize(
    ("seq", "change"),
    [
        (CHECK, flipped),
        (CHECK, lambda roll: {"expression": "?", "total": 99}),
        (
            CHECK,
            lambda roll: {
                "dice": [roll["dice"][0] | {"dropped": [0]}],
                "total": 0,
                "success": False,
            },
        ),
        (
            TYPED,
            lambda roll: {
                "expression": "1d20 + 20 >= 11",
                "total": roll["total"] + 20,
                "success": True,
            },
        ),
    ],
)
def test_a_secret_elsewhere_excuses_no_change_to_a_roll(seq, change):
    entries = export(played(), "ann")
    event(entries[seq - 1], "dice.rolled").update(change(event(entries[seq - 1], "dice.rolled")))
    assert audited(rechained(entries)).bad_entry == seq


def test_nor_a_gift_that_rides_on_a_typed_roll():
    entries = export(played(), "bob")
    gift = event(entries[HARM - 1], "number.changed") | {"by": 50, "value": 80}
    entries[TYPED - 1]["events"].append(gift)
    assert audited(rechained(entries)).bad_entry == TYPED


def test_a_forger_who_calls_an_entry_mended_is_not_sound():
    entries = export(played())
    entries[HARM - 1]["events"].insert(0, {"type": "entry.mended"})
    report = audited(rechained(entries))
    assert report.verdict == "mended" and "could have changed anything" in report.summary


def test_damage_that_takes_nothing_is_found():
    entries = export(played(), "bob")
    entries[HARM - 1]["events"].remove(event(entries[HARM - 1], "number.changed"))
    assert "takes no hit points" in audited(rechained(entries)).problem


def test_armour_that_comes_off_a_monsters_damage_is_no_forgery():
    game = Game("wretches")
    game.send("monsters.add", monsters=[{"monster": "goblin", "hp": 50}])
    game.send("number.set", who="Goblin", number="armour", value=2, reason="a shield")
    game.send("damage.deal", targets=["Goblin"], dice="1d6+3", armour=True)
    assert -game.events("number.changed")[0]["by"] < game.rolls()[0]["total"]
    assert audited(export(game)).verdict == "sound"


def test_the_summary_says_how_much_was_checked():
    game = played()
    assert audited(export(game)).summary.startswith("The rules confirm 8 of 8 commands")
    assert audited(export(game, "ann")).summary.startswith("The rules confirm 3 of 8 commands")


def test_while_only_commands_are_sealed_a_player_catches_all_that_a_referee_would():
    game = Game()
    game.send("character.create", by="ann", **BASICS | FIGHTER)
    entries = export(game, "ann")
    event(entries[3], "character.created")["character"]["numbers"]["ap"] = 9
    assert "the rules give" in audited(rechained(entries)).problem


def test_a_natural_may_go_against_the_total_and_is_counted():
    game = Game("murdersoup")
    game.send("character.create", by="ann", name="Mara", origin="human")
    entries = export(game, "ann")
    roll = {"type": "dice.rolled", "purpose": "attack", "dice": [{"sides": 1, "faces": [1]}]}
    roll |= {"total": 1, "target": 9, "shifts": [{"name": "base", "value": 9}], "success": True}
    sealed = {"type": "sealed", "digest": "00" * 32}
    entries[-1]["events"] += [sealed, roll | {"notes": ["natural 1"]}]
    report = audited(rechained(entries))
    assert (report.verdict, report.unverified.naturals) == ("sound", 1)


def test_a_revealed_roll_is_added_up_and_counted_apart():
    game = Game()
    game.send("dice.roll", by="ann", expression="1d20", visibility="private")
    game.send("roll.reveal", by="ann", entry=4)
    counts = [audited(export(game, each)).unverified.revealed_rolls for each in ("ann", "bob")]
    assert counts == [0, 1]
    assert "0 of 1 rolls" in audited(export(game, "bob")).summary


def test_a_roll_for_a_creature_that_is_not_the_senders_rests_on_trust():
    game = Game()
    game.send("character.create", by="ann", **BASICS | FIGHTER)
    game.send("deputy.allow", by="ann", member="bob")

    def on_trust(by, **fields):
        before = audited(export(game)).unverified.rolls_on_trust
        game.send("check.roll", by=by, task="climb", if_asked=["check: keep"], **fields)
        rests = "rests on trust" in proof(game, game.state.seq, "ann").rolls[0].basis
        return audited(export(game)).unverified.rolls_on_trust - before, rests

    assert on_trust("ann") == (0, False)
    assert on_trust("bob", as_="ann") == (1, True)
    assert on_trust("ref", who="Mara") == (1, True)
    game.send("character.lend", by="ann", who="Mara", to="bob")
    assert on_trust("bob") == (0, False)


def test_a_secret_that_a_house_rule_acts_on_after_typed_dice_is_no_forgery():
    game = Game("murdersoup", modules=["rough_encumbrance"])
    game.send("monsters.add", monsters=["ogre"])
    game.send("load.set", who="Ogre", tier="overloaded")
    game.send("dice.roll", by="ann", expression="2d6")
    assert_replays(game)
