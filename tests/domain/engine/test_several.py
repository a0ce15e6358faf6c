import pytest

from domain.catalogue.deciding import variants
from domain.catalogue.discovery import GAMES
from hardtack_rules.testing.random_play import assert_replays
from projections.views.schemas import command_schema
from tests.support.parties import gathered

PARTY = ("Mara", "Osk", "Pim")
FOR_ONE = {"combatant.add", "combatant.remove", "monster.hide", "monster.reveal", "victim.raise"}
FOR_ONE |= {"item.change", "item.resize", "gun.set", "armour.proof", "load.mark", "load.feat"}
FOR_ONE |= {"character.raise", "combat.volley", "reaction.roll", "contest.roll", "ward.enter"}


def holders(game, item="torch"):
    everyone = game.state.game.party.characters.values()
    return {me.name: each.count for me in everyone for each in me.items if each.name == item}


def test_whatever_a_referee_hands_to_one_they_can_hand_to_several():
    handing = ("grant", "award", "set", "inflict", "assign", "shift", "change", "curse", "gift")
    for rules in (each for game in GAMES for each in variants(game)):
        for tag, kind in rules.command_types.items():
            fields = command_schema(kind)["properties"]
            whom = [fields[name] for name in ("who", "to", "on") if name in fields]
            is_handed = kind.roles == ("referee",) and tag.endswith(handing) and tag not in FOR_ONE
            if whom and is_handed and tag != "modules.set":
                assert any(each.get("format") == "several" for each in whom), tag


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_whole_party_in_one_entry_and_one_sentence(ruleset):
    game = gathered(ruleset)
    game.send("item.grant", name="feather", to="party", slots=0)
    assert game.text("ann") == "Mara, Osk and Pim get a feather."
    game.send("condition.set", who=["Mara", "osk", "Mara"], condition="damp", reason="rain")
    assert game.text("ann") == "Mara and Osk are damp (ref's ruling: “rain”)."
    game.send("condition.end", who="party", condition="damp")
    assert game.text("ann") == "Mara and Osk are no longer damp."


def test_it_is_all_or_nothing_and_says_who_stands_in_the_way():
    game = gathered("freeform")
    game.send("field.write", who="Mara", field="Luck", value="3")
    refusal = game.refused("number.set", who="Mara, Osk", number="Luck", by_=1, reason="r")
    assert refusal.detail.startswith("For Osk: ")
    assert game.refused("item.grant", name="torch", to=["Mara", "Zed"]).fields == ("to",)
    assert game.refused("item.grant", name="torch", to=[]).fields == ("to",)
    assert game.refused("fact.set", who="party", fact="name", value="Bo", reason="r")


def test_party_is_still_the_common_purse_until_a_split_is_asked_for():
    game = gathered("murdersoup")
    game.send("number.set", who="party", number="gold", value=0, reason="robbed")
    game.send("coin.grant", amount=7, to="party")
    game.send("coin.grant", amount=100, to="party", split=True, reason="the hoard")
    assert game.text("ann") == "Mara gains 34 gold, and Osk and Pim each gain 33 gold (the hoard)."
    game.send("coin.grant", amount=1, to="the whole party")
    assert [game.numbers(name)["gold"] for name in PARTY] == [35, 34, 34]
    assert game.state.game.wealth.purses["party"] == {"gold": 7}


def test_any_amount_splits_with_nothing_lost():
    game = gathered("freeform")
    game.send("item.grant", name="torch", count=2, to="party", split=True)
    assert holders(game) == {"Mara": 1, "Osk": 1}
    game.send("field.write", who="party", field="Luck", value="10")
    game.send("field.write", who="party", field="Luck", by_=-7, split=True)
    assert [game.numbers(name)["Luck"] for name in PARTY] == [7, 8, 8]
    assert game.text("ann").count(".") == 1
    unsplittable = game.refused("field.write", who="party", field="Luck", value="1", split=True)
    assert unsplittable.fields == ("by",)


def test_a_field_that_was_a_list_takes_one_name_or_the_party():
    game = gathered("wretches")
    game.send("xp.award", amount=10, to="Osk")
    game.send("xp.award", amount=10, to="party")
    game.send("xp.award", amount=10, split=True)
    assert [game.numbers(name)["xp"] for name in PARTY] == [14, 23, 13]


def test_odd_names_are_still_one_character_each():
    game = gathered("freeform")
    for name in ("Party", "Smith, John"):
        game.send("character.create", "ann", name=name)
    for to in ("Party", "Smith, John", "Osk, Smith, John", '"Smith, John", Party'):
        game.send("item.grant", name="torch", to=to)
    assert holders(game) == {"Osk": 1, "Party": 2, "Smith, John": 3}
    game.send("item.grant", name="rope", to="the whole party")
    assert len(holders(game, "rope")) == 5


def test_a_players_field_reaches_only_their_own():
    game = gathered("freeform")
    assert game.refused("field.write", "ann", who="Mara, Osk", field="A", value="b").code == (
        "forbidden"
    )
    game.send("field.write", "ann", who="party", field="Mood", value="grim")
    assert [name for name in PARTY if "Mood" in game[name].facts] == ["Mara"]


def test_with_a_split_party_each_change_has_its_own_audience():
    game = gathered("freeform")
    game.send("scene.set", name="The crypt", members=["ann"])
    game.send("item.grant", name="torch", to="party")
    assert game.text("bob") == "Osk and Pim get a torch."
    assert "Mara gets a torch" in game.text("ann")
    assert_replays(game)
