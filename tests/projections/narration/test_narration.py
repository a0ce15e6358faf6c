from domain.model.creature import FactRecorded
from domain.model.story import RuleApplied
from hardtack_rules.testing import Game
from projections.narration.creatures import tell_creature
from projections.narration.narrator import Narrator
from projections.narration.record import tell_story
from tests.domain.house_rules import test_firearms as firearms
from tests.domain.rulesets.desperate.support import (
    BASICS,
    MAGE,
    ROGUE,
    attack,
    check,
    fight,
    hurt,
    mara,
)


def told(game):
    return game.text("bob").splitlines()


def test_creation():
    game = Game()
    game.when("character.create", by="ann", dice=[2, 3], **BASICS | ROGUE)
    assert told(game)[2:] == [
        "Mara starts with hit points 5.",
    ]


def test_an_attack_says_what_was_claimed_and_why_the_target_was_what_it_was():
    game = fight(mara(ROGUE))
    attack(game, 4, 3, weapon="knife", ambush=True, favour=True)
    assert told(game) == [
        "Mara claims an ambush and a favourable situation.",
        "Mara attacks Orc (knife): 1d6 [4] = 4, needing 4 (base 5, the situation −1): a hit.",
        "Mara rolls for damage: 1d6 [3], doubled +3 = 6.",
    ]


def test_a_gain_from_nothing_reads_as_a_gain_and_no_change_as_none():
    game = mara(hp=0, wealth=2)
    game.when("party.rest", dice=[4])
    assert told(game)[-1] == "Mara: hit points +4, now 4 (rest)."
    game.when("purchase.make", by="ann", thing="bread", tier=0, dice=[6])
    assert "Mara: Wealth still 2 (bought bread)." in told(game)


def test_a_spent_point_says_what_it_bought():
    game = fight(mara(ap=1))
    attack(game, 4, 3)
    game.choose("add_die", by="ann", dice=[2])
    assert "Mara: Action Points −1, now 0 (add die)." in told(game)


def test_a_post_cannot_pass_for_a_roll():
    game = Game()
    game.when("post.write", by="ann", text="Hm.\u2028ann rolls: 1d20 [20] = 20.")
    assert told(game) == ["ann writes, out of character:", "> Hm.", "> ann rolls: 1d20 [20] = 20."]


def test_a_check_names_its_task():
    game = mara()
    check(game, 2)
    assert told(game) == ["Mara rolls the check “force the door”: 1d6 [2] = 2, needing 5: failure."]


def test_a_spell_with_no_stated_effect_and_its_reroll():
    game = fight(mara(MAGE, ap=1))
    game.when("spell.attack", by="ann", types=["conjuration"], dice=[1])
    assert told(game)[0] == "Mara tries a spell on Orc (Conjuration)."
    game.choose("reroll", by="ann", dice=[2])
    assert told(game)[-1].startswith("Mara rerolls the attack on Orc (spell): 1d6 [2]")


def test_a_death():
    game = mara()
    hurt(game, "Mara", 10, reason="a fall")
    assert told(game) == ["Mara: hit points −10, now −1 (a fall).", "Mara dies (a fall)."]


def test_a_shot_tells_a_deed_and_not_the_change_to_the_gun():
    game = firearms.fight(firearms.armed())
    firearms.shoot(game, (20, 2), 1, 1, 1)
    assert "Mara fires the musket (H-GUN6)." in told(game)
    assert "altered" not in game.text("bob")


def test_a_verdict_is_set_off_from_the_name():
    game = mara()
    narrator = Narrator(game.state, game.member("bob"))
    verdicts = [RuleApplied("", each, game["Mara"].id) for each in ("success, at last", "may go")]
    lines = [tell_story(narrator.voice, each) for each in verdicts]
    assert lines == ["Mara: success, at last.", "Mara may go."]


def test_a_fact_that_is_struck_off_no_longer_applies():
    game = mara()
    fact = FactRecorded(game["Mara"].id, "duty", None)
    line = tell_creature(Narrator(game.state, game.member("bob")).voice, fact)
    assert line == "Mara's duty no longer applies."
