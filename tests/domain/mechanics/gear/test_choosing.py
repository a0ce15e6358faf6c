"""What a name is not taken for, and which thing is used when none is named."""

from random import Random

import pytest

from projections.statistics.odds import Encounter
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim


def granted(game, *names):
    for name in names:
        game.when("item.grant", name=name, to="Mara", slots=0)
    return game["Mara"].items[-1]


def odds(game, monster):
    chance = Random(1)
    return Encounter(game.state, {"monsters": [monster]}).odds(200, lambda n: chance.randint(1, n))


@pytest.mark.parametrize(
    ("name", "tag", "has_it"),
    [
        *((name, "armour", False) for name in ("golden plate", "plate of food", "copper plate")),
        *((name, "armour", True) for name in ("full plate", "plate +1", "golden plate mail")),
        *((name, "oil", False) for name in ("oil of slipperiness", "holy oil")),
        *((name, "oil", True) for name in ("flask of oil", "oil x3")),
        *((name, "weapon", True) for name in ("+1 sword", "sword +1", "-1 sword")),
    ],
)
def test_a_name_is_read_as_a_table_would_read_it(name, tag, has_it):
    assert (tag in granted(pilgrim.hero(), name).tags) == has_it


def test_a_lantern_burns_plain_oil_first():
    game = pilgrim.hero()
    granted(game, "lantern", "perfumed oil", "oil")
    game.when("light.kindle", by="ann", light="lantern")
    assert "perfumed oil" in pilgrim.carrying(game) and "oil" not in pilgrim.carrying(game)


def test_the_odds_use_the_weapon_that_can_hurt_a_wight():
    game = desperate.mara(hp=18, max_hp=18)
    granted(game, "flaming sword", "silver dagger")
    assert odds(game, "wight").wins.chance > 0.3


def test_a_halfling_keeps_to_her_bow():
    game = desperate.mara(desperate.HALFLING | {"weapons": ["bow"]})
    granted(game, "silver dagger")
    desperate.attack(desperate.fight(game), 6, 3)
    assert desperate.hp(game, "Orc") == 14


def test_one_with_no_recorded_weapon_punches_a_basilisk_only_by_saying_so():
    game = desperate.fight(desperate.pair(), desperate.foe("basilisk"))
    desperate.attack(game, 6, 3)
    desperate.attack(game, 6, 3, by="bob", weapon="bare hands")
    assert (game["Mara"].able, game["Osk"].able) == (True, False)


def test_a_spare_has_a_risk_of_their_own():
    game = pilgrim.hero(pilgrim.hero(name="Ab", throwaway=True), "Bo", throwaway=True)
    risks = {each.name: each.dies.count for each in odds(game, "wolf").characters}
    assert risks["Ab"] > risks["Bo"] > 0


def test_one_who_is_made_asleep_is_helpless():
    game = desperate.mara()
    game.when("condition.set", who="Mara", condition="Asleep", reason="poppies")
    assert not game["Mara"].able


def test_one_who_is_removed_from_a_tied_round_meets_their_fate_at_once():
    game = murdersoup.hero(murdersoup.hero(), "Osk", by="bob")
    murdersoup.fight(game, "bandit", [3, 3])
    game.send("damage.deal", targets=["Mara"], dice_="50")
    game.send("combatant.remove", who="Mara")
    assert not game["Mara"].able
