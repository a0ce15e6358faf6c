from hardtack_rules.testing import assert_replays
from tests.domain.rulesets.desperate.support import attack, fight, foe, hp, hurt, mara


def test_the_game_goes_back_and_the_table_does_not():
    game = fight(mara(), foe(hp=3))
    then = game.state
    attack(game, 6, 6)
    game.send("member.add", name="cy")
    game.when("orders.set", by="ann", orders=["attack: keep"])
    game.when("game.rewind", to=then.seq, reason="wrong door")
    assert (game.state.game.combat, game.state.public.combat) == (
        then.game.combat,
        then.public.combat,
    )
    assert game.member("cy") and game.view("party")["characters"][0]["orders"] == ["attack: keep"]
    assert game.view("campaign", "ann")["undone"] == [[then.seq + 1, then.seq + 3]]
    assert_replays(game)


def test_the_old_roll_stays_and_the_new_dice_are_fresh():
    game = mara()
    seq = game.state.seq
    game.send("dice.roll", by="ann", expression="20d20", id="same")
    old = game.rolls()[0]["dice"]
    game.send("game.rewind", to=seq)
    game.send("dice.roll", by="ann", expression="20d20", id="same")
    assert game.rolls()[0]["dice"] != old
    assert b"dice.rolled" in game.shown("bob", seq + 1)


def test_a_rewind_can_itself_be_undone():
    game = mara()
    start = game.state.seq
    hurt(game, "Mara", 2)
    hurt(game, "Mara", 3)
    game.when("game.rewind", to=start)
    assert hp(game) == 9
    game.when("game.rewind", to=start + 1)
    assert (hp(game), game.state.table.undone) == (7, ((start + 2, start + 3),))
    assert_replays(game)


def test_a_choice_that_was_open_is_open_again():
    game = fight(mara(ap=1))
    attack(game, 1)
    seq = game.state.seq
    game.choose("reroll", by="ann", dice=[2])
    game.when("game.rewind", to=seq)
    game.choose("reroll", by="ann", dice=[6, 3])
    assert game.numbers("Orc")["hp"] == 17


def test_only_a_referee_rewinds_and_only_backwards():
    game = mara()
    assert game.refused("game.rewind", by="ann", to=1).code == "forbidden"
    assert "before the latest" in game.refused("game.rewind", to=99).detail
