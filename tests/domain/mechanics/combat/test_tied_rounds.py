"""When both sides act at once, the order of typing decides nothing (M74)."""

from itertools import permutations

import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.murdersoup.support import (
    AT_ONCE,
    PARTY_FIRST,
    fight,
    hero,
    hp,
    put,
    states,
)

HIT, WON = [4, 4, 3], [6, 6, 1, 1]


def tied(*effects, modules=(), friend=False):
    game = hero(Game("murdersoup", modules=modules))
    if friend:
        hero(game, "Osk", by="bob")
    beast = {"name": "beast", "hp": 30, "attacks": [{"name": "bite", "effects": effects}]}
    game.when("content.define", monsters=[beast], effects=[{"name": "asleep", "helpless": True}])
    return fight(game, "beast", AT_ONCE)


def in_any_order(game, *moves, then=PARTY_FIRST):
    """Everyone moves, with the same dice and in every order. Gives the one result."""
    results = []
    for order in permutations(moves):
        after = game.copy()
        for who, type, dice, fields in order:
            is_last = who == order[-1][0]
            after.when(type, who=who, dice=[*dice, *(then if is_last else ())], **fields)
        results.append(after)
    first, *others = (each.state.game.creatures() for each in results)
    assert all(each == first for each in others)
    return results[0]


def strikes(who, target, dice=HIT):
    return who, "combat.attack", dice, {"target": target}


@pytest.mark.parametrize(
    ("effect", "state", "then"),
    [
        ({"type": "paralyses", "turns": "3"}, "paralysed", PARTY_FIRST),
        ({"type": "inflicts", "effect": "asleep"}, "asleep", PARTY_FIRST),
        ({"type": "holds", "pins": True, "damage": "1"}, "grappled", PARTY_FIRST),
        ({"type": "petrifies"}, "petrified", ()),
    ],
)
def test_whatever_a_hit_does_its_victim_acts(effect, state, then):
    game = in_any_order(tied(effect), strikes("Beast", "Mara"), strikes("Mara", "Beast"), then=then)
    assert states(game) == [state]


def test_the_sheet_says_what_is_coming():
    game = tied({"type": "paralyses", "turns": "3"})
    game.when("combat.attack", who="Beast", dice=HIT)
    assert "is about to be paralysed" in game.text("ann")
    game.when("phase.end", dice=[1, 6])
    assert game["Mara"].condition("paralysed").left == 3


def test_what_the_referee_lays_on_someone_waits_too():
    game = tied()
    game.when("condition.set", who="Mara", condition="stunned", helpless=True, reason="a bell")
    game.when("combat.attack", "ann", HIT)
    game.when("combat.pass", dice=PARTY_FIRST)
    assert not game["Mara"].able


def test_whoever_flees_can_still_be_struck_but_not_held():
    flees = ("Mara", "combat.flee", [], {})
    game = in_any_order(tied("holds"), strikes("Beast", "Mara"), flees, then=())
    assert (hp(game), states(game), game.events("fight.ended")[0]["outcome"]) == (9, [], "flight")


def test_healing_comes_after_the_wounds_and_before_the_fall():
    game = tied()
    salve = {"name": "salve", "traits": [{"type": "heals", "healing": "2"}]}
    game.when("content.define", items=[salve])
    game.when("item.grant", name="salve", to="Mara")
    put(game, "hp", 1)
    heals = ("Mara", "item.use", [], {"item": "salve"})
    assert hp(in_any_order(game, strikes("Beast", "Mara"), heals)) == 2


def test_a_hold_neither_stops_an_action_nor_helps_a_friend_until_the_next_round():
    game = tied(modules=["grappling"], friend=True)
    seizes = ("Mara", "grapple.take", WON, {})
    game = in_any_order(game, seizes, strikes("Osk", "Beast"), strikes("Beast", "Osk"))
    assert (states(game), states(game, "Beast")) == (["holding on"], ["held"])


@pytest.mark.parametrize(
    ("move", "dice", "left"), [("throttle", [(4, 3)], []), ("slam", [(12, 3), (4, 2)], ["prone"])]
)
def test_a_hold_is_used_and_broken_in_the_same_round(move, dice, left):
    game = tied(modules=["grappling"])
    game.when("grapple.grant", move="pile-driver", to="Mara")
    game.when("grapple.take", "ann", WON)
    game.when("combat.pass", dice=AT_ONCE)
    moves = ("Mara", f"grapple.{move}", dice, {}), ("Beast", "grapple.break", WON, {})
    game = in_any_order(game, *moves)
    assert (hp(game, "Beast"), states(game, "Beast"), states(game)) == (27, left, [])


def test_wounds_push_out_no_gear_until_the_round_is_over():
    game = tied(modules=["burden_slots"])
    game.when("combat.attack", who="Beast", dice=[6, 6, 5])
    assert not game.questions
    game.when("combat.attack", "ann", HIT)
    assert [each.kind for each in game.questions] == ["displace"]
