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


def test_the_blow_that_ended_a_fight_is_taken_back_and_the_fight_goes_on(table):
    game = fight(table(), foe(hp=1))
    attack(game, 4, 6)
    assert not game.state.game.combat.fights
    correct(game, game.state.seq, -1)
    assert (hp(game, "Orc"), game.fight.acting) == (1, ("foes",))
    assert "with the foes to act" in game.text("bob")
    assert "hp" not in game.view("combat", "bob")["fights"][0]["combatants"][1]["sheet"]["numbers"]
    attack(game, 1, *PARTY_FIRST, by="ref")


def test_a_miss_becomes_the_blow_that_ends_the_fight(table):
    game = fight(table(), foe(hp=1))
    attack(game, 3)
    correct(game, game.state.seq, 1, 4)
    assert not game.state.game.combat.monsters
    assert "Orc dies" in game.text("bob") and "the party wins" in game.text("bob")


def test_a_kill_is_not_corrected_under_the_victim_who_has_since_risen(table):
    game = hero(table(hp=1), "Osk", by="bob")
    fight(game, foe("ghoul"), dice=FOES_FIRST)
    attack(game, 6, 6, by="ref", target="Mara")
    entry = game.state.seq
    while len(game.state.game.combat.monsters) < 2:
        game.send("phase.end")
    correct(game, entry, -3)
    assert game["Mara"].alive
    assert [each.name for each in game.state.game.combat.monsters.values()] == ["Ghoul"]


def test_the_blow_of_one_who_would_have_been_dead_goes_with_the_correction(table):
    game = table()
    entry = swing(game, 3, orc=2)
    game.when("combat.pass", by="bob")
    attack(game, 6, 4, by="ref", who="orc", target="Mara")
    correct(game, entry, 1, 5)
    assert (hp(game), game["Orc"].alive) == (9, False)
    assert game.events("roll.corrected")[0]["undone"] == [entry + 2]


def test_a_correction_that_later_play_cannot_fit_names_the_entry_and_works_after_a_rewind(table):
    game = table()
    entry = swing(game, 4, 6, orc=2)
    game.when("combat.pass", by="bob")
    game.when("combat.pass", who="wolf", dice=PARTY_FIRST)
    attack(game, 1, target="wolf")
    refusal = game.refused("roll.correct", entry=entry, by_=-1, reason="cover")
    assert f"Entry {entry + 3} could not" in refusal.detail
    game.when("game.rewind", to=entry + 2)
    correct(game, entry, -1)
    assert (hp(game, "Orc"), game.fight.round, game.fight.acting) == (2, 1, ("foes",))


def test_a_reroll_that_is_now_due_does_not_undo_what_others_did_meanwhile(table):
    game = table(ROGUE, ap=1)
    entry = swing(game, 5, 6)
    game.when("combat.pass", by="bob")
    attack(game, 5, 2, by="ref", who="orc", target="Osk")
    correct(game, entry, -1)
    assert (hp(game, "Osk"), options(game)) == (7, ["keep", "reroll"])
    game.choose("reroll", by="ann", dice=[6, 3])
    assert hp(game, "Orc") == 17


def test_corrections_add_up_and_each_is_undone_once(table):
    game = table()
    entry = swing(game, 4, 6, orc=2)
    correct(game, entry, -1)
    correct(game, entry, 1)
    correct(game, entry, 1)
    assert (hp(game, "Orc"), game["Orc"].alive) == (-4, False)
    correct(game, entry, -2)
    assert (hp(game, "Orc"), game["Orc"].alive) == (2, True)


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
    correct(game, entry, 1)
    game.choose("keep", by="ann")
    assert (hp(game, "Orc"), game.numbers("Mara")["ap"]) == (17, 1)


def test_damage_is_corrected_and_goes_with_its_hit(table):
    game = table()
    entry = swing(game, 4, 3, orc=4)
    correct(game, entry, 2, roll=2)
    assert not game["Orc"].alive
    correct(game, entry, -1)
    assert (hp(game, "Orc"), game["Orc"].alive) == (4, True)
    assert "taken that roll back" in why_not(game, entry, roll=2)


def test_a_bought_die_is_kept(table):
    game = table(ap=1)
    entry = swing(game, 4, 2)
    game.choose("add_die", by="ann", dice=[5])
    correct(game, entry + 1, 1)
    assert hp(game, "Orc") == 12
    correct(game, entry, 2, roll=2)
    assert hp(game, "Orc") == 10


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


def test_a_trap_and_initiative_are_corrected_too(table):
    game = table()
    hurt(game, "Mara", "1d6", 3)
    correct(game, game.state.seq, -2)
    assert hp(game) == 8
    fight(game, dice=[3, 4])
    correct(game, game.state.seq, 2)
    assert game.fight.acting == ("party",)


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
    assert "house rules have changed" in refusal.detail


def test_a_reopened_fight_does_not_take_another_fights_initiative(table):
    game = hero(table(), "Osk", by="bob")
    fight(game, foe(hp=1), party=["Mara"], dice=FOES_FIRST)
    fight(game, foe("wolf"), party=["Osk"], dice=FOES_FIRST)
    for who in ("Orc", "Wolf"):
        game.when("combat.pass", who=who)
    attack(game, 5, 6, target="Orc")
    attack(game, 1, *PARTY_FIRST, by="bob", target="Wolf")
    correct(game, game.state.seq - 1, -3, *FOES_FIRST)
    acting = {each.name: each.acting for each in game.state.game.combat.fights.values()}
    assert acting == {"The orc fight": ("foes",), "The wolf fight": ("party",)}


def test_an_entry_outside_the_fight_does_not_let_it_run_past_a_question(table):
    game = fight(hero(table(ap=1), "Osk", by="bob"), foe(hp=1), party=["Mara"])
    game.when("orders.set", by="ann", orders=["attack: keep", "second action: done"])
    attack(game, 3)
    game.when("item.grant", name="rope", to="Osk")
    correct(game, game.state.seq - 1, 1, 2)
    assert (game.questions[0].kind, game.fight.acting) == ("damage", ("party",))


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_rolls_at_one_foe_are_corrected_in_either_order(table, order):
    game = table()
    first = swing(game, 3)
    attack(game, 3, by="bob", target="orc")
    for later in order:
        correct(game, first + later, 1, 2 + later)
    assert hp(game, "Orc") == 15


def test_a_reroll_that_rode_on_a_post_is_refunded(table):
    game = table(ap=1)
    check(game, 4)
    reroll = {"type": "choice.make", "option": "reroll"}
    game.when("post.write", by="ann", text="Once more!", action=reroll, dice=[1])
    correct(game, game.state.seq - 1, 1)
    has(game, ap=1)


def test_a_refunded_point_can_be_spent_on_a_later_failure(table):
    game = table(ap=1)
    check(game, 4)
    game.choose("reroll", by="ann", dice=[1])
    check(game, 2)
    correct(game, game.state.seq - 2, 1)
    assert [each.facts["face"] for each in game.questions] == [2]


def test_a_revealed_roll_is_corrected_in_the_open(table):
    game = table()
    check(game, 4, visibility="blind")
    game.when("roll.reveal", entry=game.state.seq)
    correct(game, game.state.seq - 1, 1)
    assert "success" in game.text("bob")


def test_orders_that_come_with_a_correction_answer_its_questions_for_good(table):
    game = table(ap=1)
    entry = swing(game, 3)
    game.choose("keep", by="ann")
    correct(game, entry, 1, 2, if_asked=["damage: keep"])
    correct(game, entry, 1)
    assert (hp(game, "Orc"), options(game)) == (18, [])
