import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.desperate.support import (
    DWARF,
    ELF_MAGE,
    HALFLING,
    adventure,
    attack,
    fight,
    foe,
    hero,
    hurt,
    mara,
)


def offered(game, reader):
    return {action["type"]: action for action in game.view("actions", reader)["actions"]}


def test_campaign():
    game = Game()
    game.when("session.open", title="Tolls")
    game.when("time.advance", days=2)
    view = game.view("campaign", "bob")
    assert [member["name"] for member in view["members"]] == ["ref", "ann", "bob"]
    assert (view["me"]["name"], view["session"]["title"], view["day"]) == ("bob", "Tolls", 3)


def test_party():
    (sheet,) = mara(HALFLING, hp=4).view("party", "bob")["characters"]
    assert sheet["stats"][0] == {"name": "hp", "label": "hit points", "value": 4, "max": 9}
    assert {"name": "occupation", "text": "Rogue"} in sheet["facts"]
    assert "+3 damage with missile weapons" in sheet["features"]


@pytest.mark.parametrize(
    ("kind", "knack"), [(DWARF, "worked stone"), (ELF_MAGE, "concealed doors")]
)
def test_D9_D10_a_sheet_shows_what_needs_no_roll(kind, knack):
    assert f"spots {knack} without a roll" in mara(kind).view("party")["characters"][0]["features"]


def test_combat():
    game = fight(mara())
    attack(game, 4, 3)
    (view,) = game.view("combat")["fights"]
    assert (view["round"], view["round_name"], view["acting"]) == (1, "turn", ["foes"])
    assert [(c["acted"], c["due"]) for c in view["combatants"]] == [(True, False), (False, True)]
    hit_points = view["combatants"][1]["sheet"]["stats"][0]
    assert (hit_points["value"], hit_points["hidden"]) == (17, True)


def test_wealth():
    game = mara()
    adventure(game, 1, treasure=(5, 4, 1))
    game.when("purchase.make", by="ann", thing="mule", tier=1, dice=[6])
    game.when("purchase.make", by="ann", thing="boat", tier=2, dice=[1])
    view = game.view("wealth", "bob")
    lines = [(line["by"], line["value"], line["reason"]) for line in view["ledger"]]
    assert lines == [(0, 0, "creation"), (4, 4, "treasure"), (-1, 3, "bought mule")]
    assert view["purses"][0]["out_of_reach"] == ["boat"]


def test_waiting():
    game = fight(hero(mara(ap=1), "Osk", by="bob"))
    attack(game, 2)
    choice, action = game.view("waiting", "bob")["waiting"]
    assert (choice["mine"], choice["facts"]) == (False, {"face": 2, "target": 4})
    assert (action["mine"], action["text"]) == (True, "Osk is to act.")


def test_actions_are_what_is_legal_now_and_commands_are_all_of_the_role():
    game = fight(mara(), foe(), foe("wolf"), foe("goblin"))
    hurt(game, "goblin", 21)
    actions = offered(game, "ann")
    targets = actions["combat.attack"]["choices"]["target"]
    assert [pick["label"] for pick in targets] == ["Orc", "Wolf"]
    assert not {"action.buy", "spell.cast", "purchase.make", "fight.end"} & set(actions)
    game.when("combat.pass", by="ann")
    assert "combat.attack" not in offered(game, "ann")
    commands = {each["type"] for each in game.view("commands", "ann")["commands"]}
    assert "combat.attack" in commands and "fight.end" not in commands


def test_each_action_says_which_heading_of_a_menu_it_goes_under():
    game = Game("wretches")
    game.send("character.create", by="ann", name="Odo", spell="sleep")
    view = game.view("actions")
    headings = {each["type"]: each["heading"] for each in view["actions"]}
    assert {*headings.values()} <= {*view["headings"]}
    wanted = {
        "check.roll": "Rolls and magic",
        "xp.award": "Characters",
        "power.grant": "More in this game",
    }
    assert wanted.items() <= headings.items()
