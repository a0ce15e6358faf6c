import pytest

from hardtack_rules.testing import assert_replays
from tests.domain.rulesets.desperate.support import (
    PARTY_FIRST,
    ambushed,
    fight,
    foe,
    has,
    hp,
    hurt,
    mara,
    pair,
)


def strike(target):
    return {"type": "combat.attack", "target": target}


def declare(game, *commands, by="ann", **fields):
    return game.when("action.declare", by=by, commands=commands, **fields)


def beset(**numbers):
    return ambushed(mara(**numbers), foe(), foe("goblin"))


def test_the_latest_declaration_runs_when_the_phase_comes():
    game = ambushed(pair(), foe(), foe("goblin"))
    declare(game, strike("Goblin"))
    declare(game, strike("Orc"))
    assert "Mara declares: attack Orc" in game.text("bob")
    game.when("phase.end", dice=[6, 3])
    assert (hp(game, "Orc"), hp(game, "Goblin")) == (17, 20)
    assert_replays(game)


def test_it_runs_at_once_if_the_phase_has_come():
    game = fight(mara())
    declare(game, strike("Orc"), dice=[6, 3])
    assert hp(game, "Orc") == 17
    assert_replays(game)


def test_the_second_target_is_taken_if_the_first_has_fallen():
    game = beset()
    declare(game, strike("Goblin"), strike("Orc"))
    hurt(game, "Goblin", 21)
    game.when("phase.end", dice=[6, 3, *PARTY_FIRST])
    assert hp(game, "Orc") == 17
    assert_replays(game)


def test_with_nothing_left_to_do_it_lapses_and_the_action_is_kept():
    game = beset()
    declare(game, strike("Goblin"))
    hurt(game, "Goblin", 21)
    game.when("phase.end")
    assert game.events("declaration.ended")[0]["how"] == "lapsed"
    assert game.fight.actions_left(game["Mara"].id) == 1
    assert_replays(game)


def test_a_withdrawn_declaration_does_not_run():
    game = beset()
    declare(game, strike("Orc"))
    game.when("action.withdraw", by="ann")
    game.when("phase.end")
    assert "declared nothing" in str(game.refused("action.withdraw", by="ann"))
    assert_replays(game)


def test_its_orders_serve_that_action_and_no_later_one():
    game = ambushed(pair(ap=3))
    declare(game, strike("Orc"), if_asked=["attack: reroll"])
    declare(game, {"type": "combat.pass"}, by="bob")
    game.when("orders.set", by="ann", default="attack", at_once=True)
    game.when("phase.end", dice=[1, 1, *PARTY_FIRST, 1])
    has(game, ap=2)
    assert_replays(game)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (strike("Dragon"), "Dragon"),
        ({"type": "check.roll", "task": "look", "free": True}, "not an action"),
        ({"type": "check.roll", "task": "hide", "visibility": "private"}, "secret"),
        ({"type": "action.declare", "commands": [strike("Orc")]}, "by itself"),
        ({"type": "combat.dance"}, "combat.dance"),
        ({"target": "Orc"}, "which command"),
    ],
)
def test_a_bad_declaration_is_refused_with_the_cause(command, cause):
    assert cause in str(beset().refused("action.declare", by="ann", commands=[command]))


def test_a_monsters_declaration_is_the_referees_secret():
    game = fight(mara())
    declare(game, strike("Mara"), by="ref", who="Orc")
    assert not game.events("action.declared", reader="ann")
    game.when("combat.pass", by="ann", dice=[6, 2, *PARTY_FIRST])
    assert hp(game) == 7
    assert_replays(game)


def test_the_referee_declares_for_a_player_openly_and_names_nothing_hidden():
    game = ambushed(mara(), foe(), foe("goblin", hidden=True))
    assert "Goblin" in str(game.refused("action.declare", who="Mara", commands=[strike("Goblin")]))
    declare(game, strike("Orc"), by="ref", who="Mara")
    assert game.events("member.represented", reader="ann")
    assert_replays(game)
