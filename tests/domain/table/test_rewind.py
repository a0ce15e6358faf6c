import pytest

from domain.mechanics.creatures.bestiary import Monster
from domain.mechanics.gods.patrons import god_named
from hardtack_rules.testing import Game, assert_replays
from tests.domain.rulesets.desperate.support import attack, fight, foe, hp, hurt, mara
from tests.domain.rulesets.pilgrim import support as pilgrim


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


def test_a_monster_that_is_brought_back_has_its_latest_orders():
    game = fight(mara(), foe(hp=3))
    seq, orc = game.state.seq, game["Orc"].id
    game.when("orders.set", who="Orc", default="flee")
    attack(game, 6, 6)
    assert orc not in game.state.game.plans.standing
    game.when("game.rewind", to=seq)
    assert game.state.game.plans.standing[orc].default == "flee"
    assert "orders" not in game.text("ann")
    assert_replays(game)


def cult(**record):
    game = Game("pilgrim", modules=("small_gods",))
    pilgrim.hero(game)
    game.when("god.define", name="Cinderwife", domains=["fire"], **record)
    return game


def god(game, name="Cinderwife"):
    assert god_named(game.state.public.library, name) == god_named(game.state.game.library, name)
    return god_named(game.state.game.library, name)


def test_a_ritual_goes_back_step_by_step_and_comes_forward_again():
    game = cult(origin="belief")
    before = game.state.seq
    game.when("god.ritual", god="Cinderwife", steps=2)
    game.when("god.ritual", god="Cinderwife")
    game.when("god.ritual", god="Cinderwife")
    for to, presence, ritual in (
        (before + 2, "imagined", (1, 2)),
        (before - 1, "imagined", None),
        (before + 3, "manifest", None),
    ):
        game.when("game.rewind", to=to)
        assert (god(game).presence, god(game).ritual) == (presence, ritual)
    assert_replays(game)


@pytest.mark.parametrize(("entries", "ritual"), [(0, None), (1, (0, 3))])
def test_a_record_that_was_rewritten_during_a_ritual_keeps_only_its_wording(entries, ritual):
    game = cult(origin="belief")
    before = game.state.seq
    game.when("god.ritual", god="Cinderwife", steps=3)
    game.when("god.ritual", god="Cinderwife")
    game.when("god.define", name="Cinderwife", domains=["ash"], origin="belief")
    assert god(game).ritual == (1, 3)
    game.when("game.rewind", to=before + entries)
    assert (god(game).domains, god(game).presence, god(game).ritual) == (
        ("ash",),
        "imagined",
        ritual,
    )


@pytest.mark.parametrize("name", ["Cinderwife", "Rattlejack"])
@pytest.mark.parametrize("by_word", [False, True])
def test_a_gods_death_is_undone(name, by_word):
    game = cult()
    before, alive = game.state.seq, god(game, name)
    game.when("content.define", monsters=[{"name": name, "hp": "5"}])
    if by_word:
        game.when("god.define", name=name, domains=alive.domains, presence="dead")
    else:
        game.send("fight.start", monsters=[name])
        game.send("damage.deal", targets=[name], dice_="500")
    assert god(game, name).presence == "dead"
    game.when("game.rewind", to=before)
    assert god(game, name).presence == "manifest"
    assert game.state.game.library.get(Monster, name)
