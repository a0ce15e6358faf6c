"""What guards against attacks meets every kind of attack."""

import pytest

from hardtack_rules.testing import Game, d
from tests.domain.house_rules.test_grappling import grapple, next_round, ring, states
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim
from tests.domain.rulesets.wretches import support as wretches

FOE_WINS, NEXT = d(20, 9, 3), pilgrim.PARTY_FIRST
DART = {"name": "Dart", "types": ["dreams"], "damage": "2"}


def warded(ward="aura", spell="Dart"):
    """It is the bandit's phase, and it knows a spell."""
    game = Game("pilgrim", modules=("grappling", "firearms"), pilgrim_ward=ward)
    pilgrim.hero(game, calling="pilgrim").when("content.define", spells=[DART])
    if ward == "sigil":
        game.when("ward.raise", by="ann")
    pilgrim.fight(game, "bandit").when("ward.raise" if ward == "aura" else "combat.pass", by="ann")
    game.when("fact.set", who="Bandit", fact="spells", value=spell, reason="staged")
    return game


@pytest.mark.parametrize(("dice", "held"), [(d(20, 14), False), (d(20, 15) + FOE_WINS, True)])
def test_a_grapple_must_get_through_the_ward(dice, held):
    """P66."""
    game = grapple(warded(), [*dice, *NEXT], "Bandit")
    assert ("held" in states(game)) == held


def test_and_so_must_a_throttle():
    """P66."""
    game = grapple(warded(), [*d(20, 15), *FOE_WINS, *pilgrim.FOES_FIRST], "Bandit")
    game.when("grapple.throttle", who="Bandit", dice=d(20, 2))
    assert "held off by the ward" in game.text()


def test_shots_and_spells_are_no_melee_and_pass_the_ward():
    """P66."""
    game, other = warded(), warded()
    game.when("item.grant", name="pistol", to="Bandit")
    game.when("combat.attack", weapon="pistol", dice=[*d(20, 1), 1, 1, *NEXT])
    other.when("spell.cast", spell="Dart", targets=["Mara"], dice=NEXT)
    assert game.numbers("Mara")["hp"] == other.numbers("Mara")["hp"] == 3


def test_a_sigil_bars_spells_whether_aimed_or_not():
    """P68."""
    game = warded("sigil")
    assert "sigil" in game.refused("spell.cast", spell="Dart", targets=["Mara"]).detail
    game = warded("sigil", "Sleep")
    game.when("spell.cast", spell="Sleep", dice=[6, 6, *NEXT])
    assert game["Mara"].able
    game.when("combat.flee", by="ann")
    assert states(game) == []


def test_a_blessing_cancels_a_hold():
    """P106."""
    game = ring()
    game.when("blessing.grant", who="Mara")
    game.when("combat.pass", by="ann")
    grapple(game, FOE_WINS, "Brute").choose("blessing", by="ann", dice=NEXT)
    assert states(game) == []


def test_a_blessing_is_offered_to_a_defenceless_wretch():
    """H-GOD4, H-GRAP4."""
    game = Game("wretches", modules=("grappling", "small_gods"))
    wretches.wretch(game)
    game.when("blessing.grant", who="Mara", giver="The Sexton")
    wretches.fight(game, first=wretches.FOES_FIRST)
    game.when("condition.set", who="Mara", condition="prone", reason="ice")
    game.when("combat.attack", dice=d(10, 5, 1))
    game.choose("take", by="ann", dice=[1])
    assert game.rolls("damage")


def test_the_helpless_neither_dodge_nor_raise_a_shield():
    """M77, P13."""
    game = pilgrim.hero()
    game.when("condition.set", who="Mara", condition="asleep", helpless=True, reason="night")
    game.when("trap.spring", targets=["Mara"], save="reflex", damage="2")
    assert game.numbers("Mara")["hp"] == 4
    game = murdersoup.hero(trade=murdersoup.KNIGHT)
    murdersoup.fight(game, initiative=murdersoup.FOES_FIRST)
    game.when("condition.set", who="Mara", condition="asleep", helpless=True, reason="a drug")
    game.when("combat.attack", dice=[6, 5, 2, *murdersoup.FOES_FIRST])
    assert (murdersoup.hp(game), game.questions) == (10, [])


def basilisk(monster="basilisk"):
    game = desperate.hero(desperate.hero(Game(modules=("grappling",)), "Mara"), "Osk", by="bob")
    return desperate.fight(game, desperate.foe(monster))


@pytest.mark.parametrize(
    ("type", "fields", "left"),
    [
        ("grapple.take", {}, ["petrified"]),
        ("combat.attack", {"weapon": "bare hands", "dice": [6, 1]}, ["petrified"]),
        ("combat.attack", {"weapon": "bare hands", "dice": [1]}, []),
        ("combat.attack", {"weapon": "sword", "dice": [6, 1]}, []),
    ],
)
def test_to_touch_a_basilisk_is_to_turn_to_stone(type, fields, left):
    """D89."""
    game = basilisk()
    game.when(type, by="ann", **fields)
    assert (states(game), states(game, "Basilisk")) == (left, [])


def test_and_so_is_to_be_grappled_by_one():
    """D89."""
    game = basilisk()
    game.when("phase.end")
    game.when("grapple.take", who="Basilisk", target="Mara", dice=NEXT)
    assert states(game) == ["petrified", "held"]


@pytest.mark.parametrize("monster", ["gorgon", "hydra", "black ooze"])
def test_a_gaze_blood_and_rust_are_no_touch(monster):
    """D93, D103, D107."""
    game = basilisk(monster)
    game.when("grapple.take", by="ann", dice=[6])
    assert (states(game), desperate.hp(game)) == (["holding on"], 9)


def test_a_pile_driver_does_not_kill_what_only_magic_harms():
    """H-GRAP17."""
    game = Game("pilgrim", modules=("grappling",))
    game.when("content.define", monsters=[{"name": "wisp", "hit_dice": 1, "traits": ["warded"]}])
    pilgrim.hero(game, strength=15).when("grapple.grant", move="pile-driver", to="Mara")
    next_round(grapple(pilgrim.fight(game, "wisp")))
    game.when("grapple.slam", by="ann", dice=[(12, 7), (4, 2)])
    assert (game["Wisp"].alive, game.numbers("Wisp")["hp"]) == (True, 20)


def test_a_worm_has_no_counter_for_someone_inside_it():
    """D115, M84."""
    game = murdersoup.hero()
    bite = {"effects": [{"type": "swallows", "on": 1}]}
    game.when("content.define", monsters=[{"name": "worm", "hp": 30, "attacks": [bite]}])
    murdersoup.fight(game, "worm", murdersoup.FOES_FIRST).when("combat.attack", dice=[4, 4, 1, 6])
    game.when("combat.attack", "ann", [1, 1, 1, *murdersoup.PARTY_FIRST])
    assert murdersoup.hp(game) == 10
