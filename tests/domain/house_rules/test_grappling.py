import pytest

from domain.catalogue.deciding import rules_of
from hardtack_rules.testing import Game, d
from hardtack_rules.testing.traits import settle
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim
from tests.domain.rulesets.wretches import support as wretches

WON, LOST, NEITHER = d(20, 12, 9), d(20, 3, 9), d(20, 19, 19)


def table(ruleset, **options):
    return Game(ruleset, modules=("grappling",), **options)


def states(game, name="Mara"):
    return [each.name for each in game[name].conditions]


def define(game, **fields):
    brute = {"name": "brute", "hit_dice": 3, "attacks": [{"name": "fist", "damage": "1d6"}]}
    game.when("content.define", monsters=[brute | fields])
    return game


def ring(monster="brute", helpers=(), **options):
    """Mara, of Strength 15, faces a foe of 20 hit points, and acts first."""
    game = pilgrim.hero(table("pilgrim", **options), strength=15)
    for name in helpers:
        pilgrim.hero(game, name, by="bob")
    game.when("grapple.grant", move="pile-driver", to="Mara")
    for weapon in ("sword", "dagger"):
        game.when("item.grant", name=weapon, to="Mara")
    return pilgrim.fight(define(game), monster)


def grapple(game, dice=WON, who="Mara", **fields):
    game.when("grapple.take", who=who, dice=dice, **fields)
    return game


def next_round(game, dice=pilgrim.PARTY_FIRST):
    while len(game.fight.phases) > 1:
        game.when("phase.end")
    game.when("phase.end", dice=dice)
    return game


def hp(game, name="Brute"):
    return game.numbers(name)["hp"]


def test_a_hold_and_then_a_pile_driver():
    """HX15, H-GRAP1, H-GRAP5, H-GRAP6, H-GRAP17."""
    game = grapple(ring())
    assert (states(game), states(game, "Brute")) == (["holding on"], ["held"])
    assert game.fight.acting == ("foes",)
    next_round(game).when("grapple.slam", by="ann", dice=[(12, 7), (4, 2)])
    (prone,) = game["Brute"].conditions
    assert (hp(game), prone.name, prone.left, states(game)) == (13, "prone", 2, [])
    assert "prone" in game.refused("combat.flee", who="Brute").detail
    assert states(next_round(game), "Brute") == ["prone"]
    assert states(next_round(game), "Brute") == []


def test_a_pile_driver_kills_a_monster_of_one_hit_die():
    """HX15, H-GRAP17."""
    game = next_round(grapple(ring("goblin")))
    game.when("grapple.slam", by="ann")
    assert game.events("fight.ended")[0]["outcome"] == "victory"
    assert states(game) == []


def test_a_pile_driver_needs_the_grant_and_the_very_next_round():
    """H-GRAP18."""
    game = next_round(next_round(grapple(ring())))
    assert "only in the round after" in game.refused("grapple.slam", by="ann").detail
    game = ring(helpers=["Osk"])
    next_round(grapple(game, d(20, 9, 2), who="Osk"))
    assert "not been granted" in game.refused("grapple.slam", by="bob").detail


def test_unarmed_and_size_raise_the_score():
    """H-GRAP1, H-GRAP5."""
    game = ring()
    pilgrim.put(game, "strength", 10)
    game.when("grapple.take", by="ann", bonus=2, dice=WON)
    assert game.events("claim.made") and states(game, "Brute") == ["held"]
    game = pilgrim.hero(table("pilgrim"), strength=10)
    game.when("skill.train", by="ann", skills=["unarmed"])
    assert states(grapple(pilgrim.fight(game), d(20, 11, 9)), "Goblin") == ["held"]


def test_a_definition_can_carry_a_size_bonus_or_rule_holds_out():
    """H-GRAP5."""
    big = define(
        pilgrim.hero(table("pilgrim")), traits=[{"type": "bonus", "roll": "grapple", "value": 4}]
    )
    assert grapple(pilgrim.fight(big, "brute"), d(20, 9, 14)).questions[0].kind == "setback"
    slick = pilgrim.fight(define(pilgrim.hero(table("pilgrim")), traits=["unholdable"]), "brute")
    slick.when("grapple.take", by="ann")
    assert "impossible to grapple" in slick.text("ann")
    game = ring()
    game.when("condition.set", who="Brute", condition="impossible to grapple", reason="slime")
    assert "impossible" in game.refused("grapple.take", by="ann").detail


@pytest.mark.parametrize(
    ("setback", "dice", "mine", "theirs", "lost"),
    [
        ("reversed", [], ["held"], ["holding on"], 0),
        ("prone", [], ["prone"], [], 0),
        ("thrown", [], [], [], 0),
        ("blow", [(20, 18), 2], [], [], 2),
    ],
)
def test_the_referee_picks_the_setback(setback, dice, mine, theirs, lost):
    """H-GRAP7."""
    game = grapple(ring(), LOST)
    before = hp(game, "Mara")
    assert game.refused("choice.make", by="ann", option=setback)
    game.choose(setback, dice=dice)
    assert (states(game), states(game, "Brute"), before - hp(game, "Mara")) == (mine, theirs, lost)


def test_with_no_winner_nothing_changes():
    """H-GRAP8."""
    game = grapple(ring(), NEITHER)
    assert (states(game), states(game, "Brute"), game.questions) == ([], [], [])


def test_the_held_can_only_struggle_and_the_holder_cannot_leave():
    """H-GRAP6, H-GRAP8."""
    game = grapple(ring())
    for deed in ("combat.attack", "combat.flee", "grapple.take"):
        assert "can only break free" in game.refused(deed, who="Brute").detail
    game.when("grapple.break", who="Brute", dice=[*LOST, *pilgrim.PARTY_FIRST])
    assert (states(game, "Brute"), game.questions) == (["held"], [])
    assert "let go" in game.refused("combat.flee", by="ann").detail
    game.when("combat.pass", by="ann")
    game.when("grapple.break", who="Brute", dice=[*d(20, 9, 3), *pilgrim.PARTY_FIRST])
    assert states(game) == states(game, "Brute") == []


def test_letting_go_is_free():
    """H-GRAP8."""
    game = next_round(grapple(ring()))
    game.when("grapple.release", by="ann")
    assert states(game) == states(game, "Brute") == []
    assert game.fight.actions_left(game["Mara"].id) == 1


def test_an_unsuspecting_victim_is_strangled_outright():
    """H-GRAP9."""
    game = ring()
    game.when("grapple.take", by="ann", strangle=True, dice=WON)
    assert "strangled unconscious" in game.text("ann")
    assert game.events("fight.ended")[0]["outcome"] == "victory"


def test_throttling_takes_the_action_and_no_roll_to_hit():
    """H-GRAP10, H-GRAP11."""
    game = grapple(ring())
    assert "next round" in game.refused("grapple.throttle", by="ann").detail
    next_round(game).when("grapple.throttle", by="ann", dice=[(4, 3)])
    assert (hp(game), game.fight.acting) == (17, ("foes",))


def test_a_grappler_wields_a_dagger_at_most_and_gains_no_die():
    """H-GRAP12, H-GRAP13."""
    game = next_round(grapple(ring()))
    assert "dagger" in game.refused("combat.attack", by="ann", weapon="sword").detail
    pilgrim.attack(game, 15, 4, weapon="dagger")
    assert hp(game) == 16


@pytest.mark.parametrize(
    ("option", "dice", "dealt"),
    [("extra_die", d(3, 2, 3), 5), ("step_up", d(4, 4), 4), ("critical", d(3, 3), 6)],
)
def test_a_third_party_hits_the_held_harder(option, dice, dealt):
    """H-GRAP13."""
    game = grapple(ring(helpers=["Osk"], defenceless=option))
    pilgrim.attack(game, 15, *dice, by="bob", weapon="bare hands")
    assert hp(game) == 20 - dealt
    assert "defenceless" in game.text("bob")


def test_two_hold_and_a_third_slays():
    """H-GRAP14."""
    game = grapple(ring(helpers=["Osk", "Pell"]))
    assert "two" in game.refused("grapple.slay", target="Brute", striker="Pell").detail
    grapple(game, d(20, 9, 2), who="Osk")
    assert "third" in game.refused("grapple.slay", target="Brute", striker="Osk").detail
    game.when("grapple.slay", target="Brute", striker="Pell")
    assert "slain while held down" in game.text("ann")
    assert states(game) == states(game, "Osk") == []


def test_wizlock_binds_until_strength_beats_intelligence():
    """H-GRAP1, H-GRAP15, H-GRAP16."""
    game = pilgrim.hero(table("pilgrim"), calling="occultist", intelligence=16)
    pilgrim.fight(define(game, attacks=[{"name": "longsword"}]), "brute")
    assert "does not know" in game.refused("grapple.wizlock", by="ann").detail
    game.when("grapple.grant", move="wizlock", to="Mara")
    castings = game.numbers("Mara")["castings"]
    game.when("grapple.wizlock", by="ann", dice=[(20, 15)])
    assert (hp(game), states(game, "Brute")) == (20, ["wizlocked"])
    assert game.numbers("Mara")["castings"] == castings - 1
    assert "bound" in game.refused("combat.attack", who="Brute", weapon="longsword").detail
    game.when("grapple.break", who="Brute", dice=[*d(20, 10, 16), *pilgrim.FOES_FIRST])
    assert states(game, "Brute") == ["wizlocked"]
    game.when("grapple.break", who="Brute", dice=d(20, 10, 17))
    assert states(game, "Brute") == []


def brawl(kind=desperate.FIGHTER, foe=None, **options):
    game = desperate.hero(table("desperate", **options), "Mara", kind)
    game.when("grapple.grant", move="pile-driver", to="Mara")
    return desperate.fight(desperate.hero(game, "Osk", by="bob"), foe or desperate.foe())


def test_in_desperate_whoever_acts_makes_one_check():
    """H-GRAP2."""
    game = grapple(brawl(), [4])
    assert desperate.aimed(game) == (4, {"Fighting Man": -1})
    assert states(game, "Orc") == ["held"]
    assert grapple(brawl(), [3]).questions[0].kind == "setback"


@pytest.mark.parametrize(
    ("option", "dice", "dealt"),
    [("extra_die", [2, 3], 5), ("step_up", d(8, 7), 7), ("critical", [3], 6)],
)
def test_in_desperate_the_defenceless_suffer_by_each_option(option, dice, dealt):
    """H-GRAP2, H-GRAP13."""
    game = grapple(brawl(defenceless=option), [4])
    desperate.attack(game, 5, *dice, by="bob")
    assert hp(game, "Orc") == 20 - dealt


def test_in_desperate_an_elite_survives_a_pile_driver():
    """H-GRAP18."""
    game = next_round(grapple(brawl(foe=desperate.foe("goblin", templates=["elite"])), [4]))
    before = hp(game, "Goblin")
    game.when("grapple.slam", by="ann", dice=[(12, 7), (4, 1)])
    assert hp(game, "Goblin") == before - 7


def test_in_desperate_wizlock_is_control_and_adverse_to_break():
    """H-GRAP2, H-GRAP16."""
    game = brawl({"occupation": "magic_user", "magic": ["control", "alteration"]})
    game.when("grapple.wizlock", by="ann", dice=[4])
    assert game.rolls("casting") and states(game, "Orc") == ["wizlocked"]
    game.when("phase.end")
    game.when("grapple.break", who="Orc", dice=[6, *desperate.PARTY_FIRST])
    assert (desperate.aimed(game)[0], states(game, "Orc")) == (6, [])


@pytest.mark.parametrize(
    ("monster", "dice", "dies"), [("goblin", [], True), ("ogre", [(12, 1), (4, 1)], False)]
)
def test_in_murdersoup_the_strong_add_one_and_only_1d6_foes_die(monster, dice, dies):
    """H-GRAP3."""
    game = murdersoup.hero(table("murdersoup"), trait=murdersoup.STRONG)
    game.when("grapple.grant", move="pile-driver", to="Mara")
    grapple(murdersoup.fight(game, monster, hp=5), [3, 4, 3, 4])
    next_round(game).when("grapple.slam", by="ann", dice=dice)
    assert bool(game.events("fight.ended")) == dies


def test_in_murdersoup_a_clever_caster_keeps_wizlock_on_a_point():
    """H-GRAP3."""
    game = murdersoup.fight(murdersoup.hero(table("murdersoup")))
    game.when("grapple.grant", move="wizlock", to="Mara")
    game.when("grapple.wizlock", by="ann", dice=[4, 4])
    game.when("grapple.break", who="Bandit", dice=[4, 4, 3, 4, *murdersoup.PARTY_FIRST])
    assert (hp(game, "Bandit"), states(game, "Bandit")) == (30, ["wizlocked"])


def scuffle(monster, **fields):
    game = table("wretches")
    wretches.wretch(game, **fields)
    wretches.wretch(game, "Osk", by="bob")
    wretches.fight(game, monster)
    return game


def test_in_wretches_a_won_exchange_adds_a_d6_that_armour_does_not_stop():
    """H-GRAP4."""
    game = grapple(scuffle("crocodile"), d(20, 19, 2))
    before = hp(game, "Crocodile")
    game.when("combat.attack", by="bob", dice=[*d(10, 5, 1), 4])
    assert "but armour stops it" in game.text()
    assert hp(game, "Crocodile") == before - 4


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("grapple.wizlock", {}),
        ("spell.cast", {"spell": "wizlock"}),
        ("spell.cast", {"spell": "Wiz", "targets": ["Bandit"]}),
    ],
)
def test_in_wretches_the_touch_does_no_harm_and_spends_the_spell(command, fields):
    """H-GRAP4, H-GRAP16."""
    game = scuffle("bandit", spell="wizlock")
    game.when(command, by="ann", dice=d(10, 10, 1), **fields)
    assert (hp(game, "Bandit"), states(game, "Bandit")) == (8, ["wizlocked"])
    next_round(game, [wretches.PARTY_FIRST])
    assert "must rest" in game.refused("grapple.wizlock", by="ann").detail


def test_left_to_themselves_the_held_struggle_and_the_holder_throttles():
    game = grapple(ring())
    tactics = rules_of(game.state.table).combat.tactics
    mara, brute = game["Mara"], game["Brute"]
    assert tactics(brute, mara.id)[0]["type"] == "grapple.break"
    assert tactics(mara, brute.id)[0]["type"] == "grapple.throttle"


def test_a_player_whose_character_holds_something_unseen_can_still_act():
    game = Game("murdersoup", modules=["grappling"])
    game.send("character.create", by="ann", name="Odo", origin="human")
    settle(game)
    game.when("fight.start", monsters=["goblin", "hidden ogre"], surprise="party", dice=[3] * 4)
    game.when("grapple.take", who="Odo", target="Hidden Ogre", dice=[6, 6, 1, 1, 6, 1])
    assert "Odo: release them" in [each["label"] for each in game.view("actions", "ann")["actions"]]
