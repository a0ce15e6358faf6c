import pytest

from domain.catalogue.discovery import GAMES
from domain.rulesets.desperate.bestiary import BESTIARY
from hardtack_rules.testing import Game, assert_replays, play
from tests.domain.rulesets.desperate.support import FIGHTER, MAGE, hero


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ruleset", GAMES)
def test_random_legal_play_is_never_refused_never_sticks_and_replays(ruleset, seed):
    game = Game(ruleset, players=("ann", "bob", "cy"), seed=seed)
    seen = play(game, seed, moves=400, strict=True)
    assert seen["fight.ended"] and seen["dice.rolled"] > 20
    assert_replays(game)


VARIANTS = ["ogre skeleton", "2 troll zombies", "elite manticore", "elite fire giant", "3 wolves"]
VARIANTS += ["solo vampire", "solo black ooze", "elite thunderbird zombie"]


@pytest.mark.parametrize(("seed", "monster"), list(enumerate([*BESTIARY, *VARIANTS])))
def test_random_play_against_every_creature(seed, monster):
    game = Game(seed=seed)
    for name, kind, by in (("Mara", FIGHTER, "ann"), ("Osk", MAGE, "bob")):
        hero(game, name, kind, by, ap=1)
    game.send("fight.start", monsters=[monster], started_by="foes")
    creatures = set(game.state.game.combat.monsters)
    if game.fight.acting == ("party",):
        game.send("phase.end")
    game.send("monsters.attack")
    assert creatures & {each["who"] for each in game.rolls("attack")}
    play(game, seed, moves=40, steer=against(monster))
    assert_replays(game)


def against(monster):
    return lambda sent: sent | {"monsters": [monster]} if sent["type"] == "fight.start" else sent
