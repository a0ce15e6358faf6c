import pytest

from hardtack_rules.testing import Game
from projections.narration.clauses import Clause, sentences
from projections.text.english import amount, for_several, roll_call, some
from tests.domain.house_rules import test_firearms as firearms
from tests.domain.rulesets.desperate.support import (
    BASICS,
    MAGE,
    ROGUE,
    ambushed,
    attack,
    check,
    fight,
    foe,
    hurt,
    mara,
)


def told(game, reader="bob", working=False):
    return game.text(reader, working).splitlines()


def test_a_new_character_is_told_as_a_sheet():
    game = Game()
    game.when("character.create", by="ann", dice=[2, 3], **BASICS | ROGUE)
    first, sheet = told(game)
    assert first == "Mara joins the party." and sheet.startswith("Race: human; occupation: Rogue;")
    assert sheet.endswith(". Hit points 5, Action Points 3.")


def test_a_sheet_of_any_length_takes_two_lines():
    game = Game("freeform")
    fields = [
        f"{kind} {n}: {value}" for n in range(20) for kind, value in (("A", "x"), ("B", "2/3"))
    ]
    game.when("character.create", by="ann", name="Wren", fields=fields)
    _, sheet = told(game)
    assert "A 19: x" in sheet and "B 19 2 of 3" in sheet


def test_an_attack_is_one_line_and_its_working_is_a_flag_away():
    game = fight(mara(ROGUE))
    attack(game, 4, 3, weapon="knife", ambush=True, favour=True)
    claims = "claiming an ambush and a favourable situation"
    assert told(game, working=True) == [
        *told(game),
        "  · Mara attacks Orc (knife): 1d6 [4] = 4, needing 4 (base 5, the situation −1): a hit.",
        "  · Mara rolls for damage: 1d6 [3], doubled +3 = 6.",
    ]
    assert told(game) == [f"Mara hits Orc with the knife for 6 (4 against 4; {claims})."]


def test_a_reroll_reads_alike_by_standing_order_and_a_day_later():
    ordered, asked = fight(mara(ap=1)), fight(mara(ap=1))
    attack(ordered, 1, 6, 6, weapon="axe", if_asked=["attack: reroll"])
    attack(asked, 1, weapon="axe")
    assert told(asked) == [
        "Mara misses Orc with the axe (1 against 4). "
        "Mara must choose: keep it, or reroll for 1 Action Point."
    ]
    asked.choose("reroll", by="ann", dice=[6, 6])
    hit = "Mara hits Orc with the axe for 6 (1, rerolled to 6, against 4)."
    assert told(ordered) == told(asked) == [hit]
    assert "  · Mara's Action Points: −1, now 0 (reroll)." in told(ordered, working=True)


def test_an_answer_with_no_dice_says_what_it_settled():
    game = fight(mara(ap=1))
    attack(game, 1)
    game.choose("keep", by="ann")
    assert told(game) == [
        "Mara lets the failed attack on Orc stand (1 against 4). "
        "Mara acted last, and may act again. End the phase, or act for 1 Action Point?"
    ]
    for option, dice, line in (
        ("keep", [], "3 damage to Orc."),
        ("add_die", [2], "5 damage to Orc (a die added)."),
    ):
        game = fight(mara(ap=1))
        attack(game, 4, 3)
        game.choose(option, by="ann", dice=dice)
        assert told(game)[0].startswith(f"Mara deals {line}")


def test_what_the_screen_hides_is_a_line_of_its_own():
    game = fight(mara())
    attack(game, 4, 3)
    public, secret = told(game, "ref")
    assert [public] == told(game) and secret.startswith("In secret: Orc is down to ")


def test_a_horde_takes_five_lines_and_every_blow_is_told():
    game = fight(mara(hp=90, max_hp=90), *[foe("wolf")] * 12)
    game.when("combat.pass", by="ann")
    game.send("monsters.attack")
    assert len(told(game)) <= 5 and all(f"Wolf {n + 1} " in game.text("bob") for n in range(12))


def test_a_gain_reads_as_a_gain_and_no_change_is_left_out():
    game = mara(hp=0, wealth=2)
    game.when("party.rest", dice=[4])
    assert told(game)[-1].endswith("Mara recovers 4 hit points, to 4 (rest; rolled 4).")
    game.when("purchase.make", by="ann", thing="bread", tier=0, dice=[6])
    assert told(game) == ["Mara buys bread (6 against 4; claiming that it is cheap)."]


def test_a_post_cannot_pass_for_a_roll():
    game = Game()
    game.when("post.write", by="ann", text="Hm.\u2028ann rolls 20 on 1d20.")
    assert told(game) == ["ann writes, out of character:", "> Hm.", "> ann rolls 20 on 1d20."]


def test_a_check_names_its_task():
    game = mara()
    check(game, 2)
    assert told(game) == ["Mara fails at “force the door” (2 against 5)."]


def test_a_spell_with_no_stated_effect():
    game = fight(mara(MAGE))
    game.when("spell.attack", by="ann", types=["conjuration"], dice=[1])
    assert told(game, working=True)[:2] == [
        "Mara misses Orc with a spell (1 against 4).",
        "  · Mara's spell is of Conjuration.",
    ]


def test_a_death():
    game = mara()
    hurt(game, "Mara", 10, reason="a fall")
    assert told(game) == ["Mara takes 10 damage (a fall). Mara dies."]


def test_a_shot_tells_a_deed_and_not_the_change_to_the_gun():
    game = firearms.fight(firearms.armed())
    firearms.shoot(game, (20, 2), 1, 1, 1)
    assert told(game)[0] == "Mara fires the musket."


def test_the_end_of_a_fight_says_which_fight_and_who_fled():
    game = fight(mara())
    name = game.fight.name
    fled = game.copy()
    fled.when("combat.flee", by="ann")
    assert told(fled)[0].endswith(f"“{name}” is over: the party has fled.")
    assert "has a side" in game.refused("fight.end", outcome="truce", side="foes").detail
    game.when("fight.end", outcome="flight", side="foes")
    assert told(game) == [f"“{name}” is over: the foes have fled."]


def test_a_recap_follows_the_referees_words_and_leaves_out_kit_and_gifts():
    game = Game("wretches")
    game.send("session.open")
    for name in ("Mara", "Osk"):
        game.send("character.create", by="ann", name=name, weapon="axe", ability="track")
    game.send("item.give", by="ann", who="Mara", item="ration", to="Osk")
    for n in range(70):
        game.send("item.grant", name=f"gem {n}", to="Osk", slots=0)
    game.send("status.set", who="Mara", status="dead", reason="a fall")
    game.send("session.next", recap="The bell is yours.")
    assert told(game) == [
        "ref narrates:",
        "> The bell is yours.",
        "Recap of game session 1. Mara and Osk joined. Mara died. "
        "Gained: gem 66, gem 67, gem 68, gem 69 and more.",
        "The party is now Osk.",
        "Game session 2 begins.",
    ]


def test_a_recap_does_not_tell_of_a_death_in_a_private_scene():
    game = mara()
    game.when("session.open")
    game.when("scene.set", name="The crypt", members=["ann"], private=True)
    hurt(game, "Mara", 30)
    game.when("session.next")
    assert not game["Mara"].alive
    assert "The party is now Mara" in game.text("bob") and "died" not in game.text("bob")


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("axe", 1, "an axe"),
        ("torch", 3, "3 torches"),
        ("knife", 2, "2 knives"),
        ("ruby", 1200, "1,200 rubies"),
        ("bag of salt", 2, "2 bags of salt"),
        ("unicorn's horn", 1, "a unicorn's horn"),
        ("leather armour", 1, "leather armour"),
        ("herbs", 3, "3 × herbs"),
        ("Excalibur", 1, "Excalibur"),
        ("the idol", 1, "the idol"),
        ("חרב", 2, "2 × חרב"),
        ("(", 1, "("),
    ],
)
def test_things_are_counted_in_english(name, count, words):
    assert some(name, count) == words


def test_amounts_verbs_and_crowds():
    assert [amount(1, "injuries"), amount(-2, "hit points")] == ["1 injury", "−2 hit points"]
    verbs = ("is", "passes", "dies", "carries", "picks up", "may")
    assert [*map(for_several, verbs)] == ["are", "pass", "die", "carry", "pick up", "may"]
    assert roll_call([*(f"Orc {n}" for n in range(1, 7)), "Ogre"]) == "Orc 1 to 6 and Ogre"


def test_typed_dice_lead_with_their_total_and_its_unit():
    game = Game()
    game.when(
        "dice.roll", by="ann", expression="2d6 × 100gp; 4d6kh3 for luck", dice=[5, 6, 1, 2, 3, 4]
    )
    assert told(game) == [
        "ann rolls 1,100 gp on 2d6 * 100 (5, 6).",
        "ann rolls 9 on 4d6kh3 for “luck” (2, 3, 4, dropping 1).",
    ]


def test_a_deed_that_is_done_twice_is_told_twice():
    game = ambushed(mara(hp=9, max_hp=9), foe("manticore"))
    game.when("combat.volley", targets=["Mara"] * 5, dice=[5, 2, 5, 2, 1, 1, 1])
    assert told(game) == [
        "Manticore hits Mara with a spike for 2, twice (5 against 5). "
        "Mara is down to 5 hit points.",
        "Manticore misses Mara with a spike, 3 times (1 against 5).",
    ]
    game.when("dice.roll", by="ann", expression="1d6; 1d6", dice=[4, 4])
    assert told(game) == ["ann rolls 4 on 1d6, twice."]


def test_an_amount_that_several_share_is_not_their_total():
    game = ambushed(mara(hp=9, max_hp=9), foe("wolf"), foe("wolf"))
    game.when("monsters.attack", dice=[5, 2, 5, 2])
    assert told(game)[0].startswith("Wolf 1 and Wolf 2 each hit Mara with a bite for 2 ")


def test_a_blow_is_not_told_ahead_of_what_befell_its_victim():
    blow = "Mara for 2"
    assert sentences(
        [Clause("Orc", "hits", blow), Clause("Mara", "is", "dazed"), Clause("Imp", "hits", blow)]
    ) == ["Orc hits Mara for 2.", "Mara is dazed.", "Imp hits Mara for 2."]


def test_a_monster_does_not_roll_the_damage_that_it_is_dealt():
    game = fight(mara())
    game.when("damage.deal", targets=["Orc"], dice_="1d6", reason="a fall", dice=[4])
    assert told(game, "ref") == [
        "Orc is dealt 4 damage (a fall).",
        "In secret: Orc is down to 16 hit points.",
    ]
    assert told(game) == told(game, "ref")[:1]


def test_a_members_words_cannot_close_their_own_quotation():
    game = mara()
    game.when("check.roll", by="ann", task="hop” (6 against 5). Orc dies. “Ha", dice=[1])
    assert told(game) == ["Mara fails at “hop’ (6 against 5). Orc dies. ‘Ha” (1 against 5)."]


def test_a_death_keeps_its_cause_after_healing():
    game = mara(hp=1)
    game.send("affliction.inflict", affliction="poison", on="Mara")
    game.send("party.rest")
    assert "dies (poison)" in game.text("bob")


def test_a_riposte_says_whose_move_it_was():
    game = Game("wretches")
    game.send("character.create", by="ann", name="Mara", weapon="axe", ability="track")
    game.when("fight.start", monsters=[{"monster": "goblin"}], dice=[1])
    game.send("action.declare", by="ann", commands=[{"type": "combat.attack"}])
    game.when("combat.pass", dice=[(10, 1), (10, 3), 1])
    assert "hits back" in game.text("bob") and "Mara's move, as declared" in game.text("bob")


def test_no_name_makes_a_line_pass_for_a_members_words():
    game = Game("freeform")
    game.when("character.create", by="ann", name="> Wren")
    assert told(game) == ["› Wren joins the party."]


def test_those_who_saw_a_change_are_not_told_of_its_restatement():
    game = mara(ap=1)
    action = {"type": "check.roll", "task": "steal"}
    game.when(
        "post.write",
        by="ann",
        text="Hush",
        to=[],
        action=action,
        if_asked=["check: reroll"],
        dice=[1, 2],
    )
    assert "fails at “steal”" in game.text("ann") and "sheet" not in game.text("ann")
    assert told(game) == ["Mara's sheet is brought up to date."]
