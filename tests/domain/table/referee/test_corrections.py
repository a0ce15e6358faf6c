import pytest

from tests.domain.rulesets.desperate.support import (
    FOES_FIRST,
    PARTY_FIRST,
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
)


def correct(game, entry, by, *dice, **fields):
    game.when("roll.correct", entry=entry, by_=by, reason="high ground", dice=dice, **fields)


def why_not(game, entry, **fields):
    return game.refused("roll.correct", entry=entry, by_=1, reason="why", **fields).detail


def swing(game, *dice, orc=20):
    """Mara, who needs 4, attacks the orc. Osk is still to act. Gives the entry."""
    fight(hero(game, "Osk", by="bob"), foe(hp=orc), foe("wolf"))
    attack(game, *dice, target="orc")
    return game.state.seq


def test_a_miss_becomes_a_hit_with_the_same_die(table):
    game = table()
    correct(game, swing(game, 3), 1, 5)
    assert hp(game, "Orc") == 15
    assert "ref corrects the attack" in game.text("bob")
    assert "15" not in game.text("bob").split("\n", 1)[1]


def test_a_hit_becomes_a_miss_and_the_slain_stands_up(table):
    game = table()
    correct(game, swing(game, 4, 6, orc=2), -1)
    assert (hp(game, "Orc"), game["Orc"].alive) == (2, True)


def test_a_kill_that_ended_the_fight_is_refused(table):
    game = fight(table(), foe(hp=1))
    attack(game, 4, 6)
    assert "left the stage" in why_not(game, game.state.seq, roll=2)


def test_corrections_add_up_and_each_is_undone_once(table):
    game = table()
    entry = swing(game, 4, 6, orc=2)
    correct(game, entry, -1)
    correct(game, entry, 1, 1)
    correct(game, entry, 1)
    assert hp(game, "Orc") == 1
    correct(game, entry, -2)
    assert (hp(game, "Orc"), game.events("status.changed")) == (2, [])


def test_a_pending_reroll_is_withdrawn(table):
    game = table(ap=1)
    correct(game, swing(game, 3), 1, 6)
    assert options(game) == ["keep", "add_die"]
    game.choose("keep", by="ann")
    assert (hp(game, "Orc"), game.numbers("Mara")["ap"]) == (14, 1)


def test_a_spent_reroll_is_refunded_and_no_longer_counts(table):
    game = table(ROGUE, ap=1)
    entry = swing(game, 4)
    game.choose("reroll", by="ann", dice=[6, 2])
    correct(game, entry, 1, 6)
    assert (hp(game, "Orc"), game.numbers("Mara")["ap"]) == (14, 1)
    assert "taken back" in why_not(game, entry + 1)


def test_correcting_the_reroll_and_then_the_first_roll_lands_one_blow(table):
    game = table(ROGUE, ap=1)
    entry = swing(game, 4)
    game.choose("reroll", by="ann", dice=[4])
    correct(game, entry + 1, 1, 3)
    correct(game, entry, 1, 6)
    assert hp(game, "Orc") == 14


def test_damage_is_corrected_and_goes_with_its_hit(table):
    game = table()
    entry = swing(game, 4, 3, orc=4)
    correct(game, entry, 2, roll=2)
    assert not game["Orc"].alive
    correct(game, entry, -1)
    assert (hp(game, "Orc"), game["Orc"].alive) == (4, True)
    assert "taken back" in why_not(game, entry, roll=2)


def test_a_bought_die_is_kept(table):
    game = table(ap=1)
    entry = swing(game, 4, 2)
    game.choose("add_die", by="ann", dice=[5])
    assert f"entry {entry + 1}" in why_not(game, entry, roll=2)
    correct(game, entry + 1, 1)
    assert hp(game, "Orc") == 12


def test_what_others_have_done_since_stands(table):
    game = table()
    entry = swing(game, 4, 3)
    attack(game, 4, 5, by="bob", target="orc")
    correct(game, entry, -1)
    assert (hp(game, "Orc"), game.fight.acting) == (15, ("foes",))


def test_a_wound_already_healed_is_not_healed_again(table):
    game = fight(table(), dice=FOES_FIRST)
    attack(game, 5, 4, by="ref")
    entry = game.state.seq
    game.when("number.set", who="Mara", number="hp", value=9, reason="a potion")
    correct(game, entry, -1)
    assert hp(game) == 9


def test_one_of_the_monsters_attacks_is_corrected_alone(table):
    game = fight(table(), foe(count=2), dice=FOES_FIRST)
    game.when("monsters.attack", dice=[5, 2, 5, 3])
    correct(game, game.state.seq, -1)
    assert hp(game) == 6


def test_a_purchase_turns_both_ways_and_other_failures_stand(table):
    game = table(wealth=3)
    for thing in ("boat", "mule"):
        game.when("purchase.make", by="ann", thing=thing, tier=1, dice=[4])
    entry = game.state.seq
    correct(game, entry, 1)
    has(game, wealth=2)
    assert [item.name for item in game["Mara"].items] == ["mule"]
    assert game.state.game.wealth.out_of_reach == {game["Mara"].id: ("boat",)}
    correct(game, entry, -1)
    has(game, wealth=3)
    assert not game["Mara"].items


def test_a_typed_roll_is_corrected_in_the_record(table):
    game = table()
    game.when("dice.roll", by="ann", expression="2d6", dice=[3, 4])
    correct(game, game.state.seq, 2)
    assert "now stands at 9" in game.text("bob")


def test_a_blind_check_stays_blind(table):
    game = table(ap=1)
    check(game, 5, visibility="blind")
    correct(game, game.state.seq, -1)
    assert {each["type"] for each in game.events(reader="ann")} == {"sealed"}


def test_a_roll_thrown_by_hand_is_corrected(table):
    game = table(options={"table_dice": True})
    game.when("check.roll", by="ann", task="climb", faces=[4])
    correct(game, game.state.seq, 1)
    assert "success" in game.text("ann")


def test_a_roll_whose_results_would_not_follow_is_refused(table):
    game = table()
    hurt(game, "Mara", "1d6", 3)
    assert "Set the numbers" in why_not(game, game.state.seq)
    fight(game, dice=PARTY_FIRST)
    assert "initiative" in why_not(game, game.state.seq)


@pytest.mark.parametrize(("entry", "said"), [(1, "0 rolls"), (99, "ends at"), (2**53 - 1, "ends")])
def test_an_entry_without_the_roll_is_refused(table, entry, said):
    assert said in why_not(table(), entry)


def test_a_roll_under_a_house_rule_that_is_now_off_is_refused_with_a_way_on():
    game = mara(options={"claims": "ask", "modules": ["starving"]})
    game.when("starving.forage", by="ann", local=True)
    game.send("choice.make", option="allow")
    entry = game.state.seq
    game.send("modules.set", off=["starving"])
    refusal = game.refused("roll.correct", entry=entry, by_=1, reason="rich woods")
    assert "cannot be worked out again" in refusal.detail
