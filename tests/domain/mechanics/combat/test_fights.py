import pytest

from domain.dice.throw import Modifier
from domain.log.entry import decode_entry, replay
from domain.model.state import State
from tests.domain.rulesets.desperate.support import (
    FOES_FIRST,
    PARTY_FIRST,
    attack,
    fight,
    foe,
    hero,
    hp,
    hurt,
    mara,
    next_turn,
    options,
    outcome,
    succeeded,
)


@pytest.mark.parametrize(("who", "dice"), [("Mara", PARTY_FIRST), ("Orc", FOES_FIRST)])
@pytest.mark.parametrize(("deed", "how"), [("flee", "flight"), ("surrender", "surrender")])
def test_a_fight_ends_when_the_last_of_a_side_leaves(who, dice, deed, how):
    game = fight(mara(ap=3), dice=dice)
    game.when(f"combat.{deed}", who=who)
    assert (outcome(game), game.questions, game.view("combat")["bystanders"]) == (how, [], [])


def test_only_the_referee_calls_a_truce():
    game = fight(mara())
    assert game.refused("fight.end", by="ann", outcome="truce").code == "forbidden"
    game.when("fight.end", outcome="truce")
    assert (outcome(game), game.view("combat")["fights"]) == ("truce", [])


def test_a_split_party_fights_two_fights_that_do_not_wait_on_each_other():
    game = fight(hero(mara(ap=1), "Osk", by="bob"), party=["Mara"], name="Gate")
    fight(game, foe("wolf", 1), name="Cellar")
    assert "not in this fight" in game.refused("combat.attack", by="ann", target="wolf").detail
    assert game.refused("phase.end").code == "ambiguous"
    attack(game, 1)
    attack(game, 4, 2, by="bob")
    assert (outcome(game), game.fight.name, options(game)) == (
        "victory",
        "Gate",
        ["keep", "reroll"],
    )


def test_removing_combatants_skips_nobody_and_ends_the_phase_once():
    game = fight(mara(), foe(count=3), foe("wolf"), dice=FOES_FIRST)
    game.when("combat.pass", who="orc 1")
    hurt(game, "orc 1", 21)
    assert len(game.view("waiting")["waiting"]) == 3
    game.when("combat.pass", who="orc 2")
    game.when("combat.pass", who="wolf")
    hurt(game, "orc 3", 21)
    assert (len(game.events("phase.ended")), game.fight.acting) == (1, ("party",))


def test_a_rule_fix_does_not_change_a_logged_hit(monkeypatch):
    game = fight(mara())
    attack(game, 4, 3)
    harder = (Modifier("base", 6),)
    monkeypatch.setattr("domain.rulesets.desperate.attacks.shifts_for", lambda _: harder)
    assert replay(State(), [decode_entry(each.data) for each in game.records]) == game.state
    next_turn(game)
    attack(game, 4)
    assert (succeeded(game), hp(game, "Orc")) == (False, 17)
