from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate.support import (
    BASICS,
    ROGUE,
    attack,
    fight,
    foe,
    hero,
    hp,
    hurt,
    mara,
)


def test_a_player_with_several_characters_says_who_unless_only_one_is_due():
    game = fight(hero(mara(), "Osk"))
    assert game.refused("combat.attack", by="ann").code == "ambiguous"
    assert game.refused("combat.attack", by="bob", who="Osk").code == "forbidden"
    attack(game, 1, who="osk")
    attack(game, 1)
    assert game.rolls()[0]["who"] == game["Mara"].id


def test_the_dead_are_replaced_unaided_and_stay_readable():
    game = mara()
    assert "already" in game.refused("character.create", by="bob", **BASICS | ROGUE).detail
    hurt(game, "Mara", 10)
    assert "Create one" in game.refused("check.roll", by="ann", task="rise").detail
    game.when("character.create", by="ann", dice=[2, 2], **BASICS | ROGUE)
    hurt(game, "Mara", 1)
    sheets = game.view("party", "bob")["characters"]
    assert [(s["status"], s["numbers"]["hp"]) for s in sheets] == [("alive", 3), ("dead", -1)]


def test_a_name_is_stored_as_typed_and_found_as_a_phone_types_it():
    game = hero(Game(), "D’Arcy Жук 🐀")
    hurt(game, "d'arcy жук 🐀", 2)
    assert hp(game, "D’Arcy Жук 🐀") == 7


def test_monsters_are_found_by_the_starts_of_their_words():
    game = fight(mara(), foe("goblin", count=12))
    assert game.refused("combat.attack", by="ann", target="goblin").code == "ambiguous"
    attack(game, 4, 1, target="gob 1")
    assert (hp(game, "Goblin 1"), hp(game, "Goblin 12")) == (19, 20)


def test_the_long_dead_leave_the_state_and_stay_readable():
    game = Game()
    for n in range(52):
        hurt(hero(game, f"Mara {n}"), f"Mara {n}", 10)
    now, graves = game.state.game, game.view("fallen")["fallen"]
    assert len(now.party.fallen) == len(now.wealth.purses) == 50
    assert [grave["name"] for grave in graves] == [f"Mara {n}" for n in range(52)]
    assert game.states[graves[0]["seq"]].game.get(graves[0]["who"]).numbers["hp"] == -1
