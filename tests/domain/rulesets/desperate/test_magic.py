import pytest

from tests.domain.rulesets.desperate.support import (
    MAGE,
    aimed,
    fight,
    has,
    hero,
    hp,
    hurt,
    mara,
    next_turn,
    options,
    succeeded,
)


def test_D58_D59_each_whole_8_hours_heals_a_die_up_to_the_maximum():
    game = mara(hp=1)
    game.when("party.rest", hours=7)
    game.when("party.rest", hours=7)
    assert hp(game) == 1
    game.when("party.rest", hours=23, dice=[1, 2])
    assert hp(game) == 4
    game.when("party.rest", dice=[6])
    assert hp(game) == 9


def test_D30_a_rest_die_may_be_rerolled_unless_it_already_fills_the_sleeper():
    game = mara(hp=1, ap=3)
    game.when("party.rest", dice=[1])
    game.choose("reroll", by="ann", dice=[5])
    game.when("party.rest", dice=[3])
    assert (hp(game), game.questions) == (9, [])


@pytest.mark.parametrize(("fields", "back"), [({}, 0), ({"hp": 4}, 4)])
def test_D60_D68_only_necromancy_helps_the_dead(fields, back):
    game = hero(mara(MAGE), "Osk", by="bob")
    hurt(game, "Osk", 12)
    assert "dead" in game.refused("spell.heal", by="ann", target="Osk").detail
    assert "dead" in game.refused("party.rest", who=["Osk"]).detail
    game.when("character.raise", who="Osk", **fields)
    assert (game["Osk"].alive, hp(game, "Osk")) == (True, back)


def test_D7_D21_D61_D62_D64_a_known_spell_is_rolled_only_under_duress():
    spell = {"by": "ann", "effect": "a rope", "types": ["conjuration"]}
    assert "cannot cast" in mara().refused("spell.cast", **spell).detail
    game = mara(MAGE)
    game.when("spell.cast", **spell)
    assert game.events("spell.cast")[0]["effect"] == "a rope"
    game.when("spell.cast", duress=True, dice=[4], **spell)
    assert (aimed(game), succeeded(game)) == ((4, {"Magic-User": -1}), True)


def test_D63_DX2_a_mixed_attack_spell_is_one_action_and_one_roll():
    spell = {"by": "ann", "effect": "hurled fire", "types": ["conjuration", "control"]}
    game = fight(mara(MAGE))
    assert "Control" in game.refused("spell.attack", **spell).detail
    game.when("magic.grant", who="Mara", magic="control")
    game.when("spell.attack", dice=[4, 3], **spell)
    assert (hp(game, "Orc"), game.fight.acting) == (17, ("foes",))


def test_D65_D66_DX15_healing_in_a_fight():
    game = fight(hero(mara(MAGE, ap=3), "Osk", by="bob", hp=1))
    game.when("spell.heal", by="ann", target="Osk", dice=[3])
    game.choose("keep", by="ann")
    game.when("action.buy", by="ann")
    game.when("spell.heal", by="ann", target="Osk", dice=[4, 2])
    game.choose("add_die", by="ann", dice=[4])
    assert "add_die" not in options(game)
    game.choose("keep", by="ann")
    assert hp(game, "Osk") == 7
    has(game, ap=1)
    next_turn(game)
    assert "today" in game.refused("spell.heal", by="ann", target="Osk").detail


def test_D33_D65_D66_once_a_calendar_day_from_all_casters():
    game = hero(mara(MAGE, hp=1), "Ys", MAGE, by="bob")
    game.when("time.advance", hours=23)
    game.when("spell.heal", by="ann", target="Mara", dice=[3])
    assert "today" in game.refused("spell.heal", by="bob", target="Mara").detail
    game.when("time.advance", hours=1)
    game.when("spell.heal", by="bob", target="Mara", dice=[6])
    assert hp(game) == 9


def test_D67_only_the_referee_grants_lost_magic():
    game, gift = mara(MAGE), {"who": "Mara", "magic": "divination"}
    assert game.refused("magic.grant", by="ann", **gift).code == "forbidden"
    game.when("magic.grant", **gift)
    game.when("spell.cast", by="ann", effect="see tomorrow", types=["divination"])
    assert game.events("spell.cast")


def test_a_magic_users_plain_attack_is_the_spell_that_their_default_casts():
    """D7, D63."""
    game = fight(mara(MAGE))
    punching = game.copy()
    game.when("combat.attack", by="ann", dice=[4, 3], qualities=["fire"])
    assert (len(game.events("spell.cast")), hp(game, "Orc")) == (1, 17)
    punching.when("combat.attack", by="ann", dice=[4], weapon="bare hands")
    assert (punching.events("spell.cast"), hp(punching, "Orc")) == ([], 20)


def test_a_magic_user_who_cannot_cast_attacks_with_a_weapon():
    game = mara(
        MAGE | {"armour": "plate", "weapons": ["staff"]}, {"modules": ["rough_encumbrance"]}
    )
    fight(game, dice=[6, 6, 1]).when("combat.attack", by="ann", dice=[2])
    assert game.rolls("attack")[0]["label"] == "staff"
