import pytest

from hardtack_rules.testing import Game, check_contract, d


def test_a_delver_burns_a_candle_rather_than_die():
    game = Game("tallow")
    game.when("character.create", by="ann", name="Odo", dice=d(4, 2))
    game.when("damage.deal", targets=["Odo"], dice_="20")
    assert game.numbers("Odo") == {"hp": 1, "max_hp": 8, "nerve": 7, "candles": 2}


def test_whoever_flees_is_struck_at():
    game = Game("tallow", modules=["parting_blows"])
    game.when("character.create", by="ann", name="Odo", dice=d(4, 2))
    game.when("fight.start", monsters=["wick rat"], dice=[*d(4, 4), *d(6, 6, 1)])
    game.when("combat.flee", by="ann", dice=[*d(12, 6), *d(3, 2)])
    assert game.numbers("Odo")["hp"] == 6


@pytest.mark.parametrize("modules", [[], ["parting_blows"]])
def test_the_contract(modules):
    check_contract("tallow", modules)
