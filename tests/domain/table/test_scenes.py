"""What is done in a private scene or a whisper, and what the rest of the table learns of it."""

from contextlib import suppress
from random import Random

import pytest

from domain.catalogue.discovery import GAMES
from domain.text.refusal import Refused
from hardtack_rules.testing import Game, assert_replays, play
from hardtack_rules.testing.random_play import referee_of
from tests.domain.rulesets.desperate.support import (
    PARTY_FIRST,
    attack,
    check,
    fight,
    foe,
    given,
    hero,
    hp,
    hurt,
    pair,
)

CHECK = {"type": "check.roll", "task": "pick Osk's pocket"}
GUIDE = {"race": "dwarf", "culture": "barbarian", "code": "Pay"}


@pytest.fixture
def crypt():
    """Mara is in the crypt, and Osk is not. Every reader's export must hold whatever follows."""
    game = pair()
    game.send("member.add", name="cy")
    game.send("scene.set", name="The crypt", members=["Mara"])
    yield game
    assert_replays(game)


def since(game, seq, reader):
    return b"".join(game.shown(reader, at) for at in range(seq, game.state.seq + 1))


def sheet(game, reader, name="Mara"):
    return next(each for each in game.view("party", reader)["characters"] if each["name"] == name)


def types(game, reader):
    return [each["type"] for each in game.events(reader=reader)]


def test_an_outsider_learns_only_that_something_happened(crypt):
    views = ("campaign", "party", "combat", "waiting", "wealth", "actions")
    before = [crypt.view(name, "bob") | {"seq": 0} for name in views]
    blank = types(crypt, "bob")
    assert blank == ["sealed"] * 32 + ["seed.opened"]
    for type, by, fields in [
        ("item.grant", "ref", {"name": "skull", "to": "Mara"}),
        ("check.roll", "ann", {"task": "lift the lid"}),
        ("check.roll", "ann", {"task": "listen", "visibility": "blind"}),
        ("dice.roll", "ann", {"expression": "2d6"}),
        ("item.drop", "ann", {"item": "skull"}),
        ("post.write", "ann", {"text": "It is cold [[d6]]"}),
        (
            "fight.start",
            "ref",
            {"monsters": ["2 goblins"], "party": ["Mara"], "started_by": "foes"},
        ),
        ("phase.end", "ref", {}),
    ]:
        crypt.send(type, by=by, **fields)
        assert types(crypt, "bob") == blank, type
        assert crypt.text("bob") == "Something happens behind the screen."
    assert [crypt.view(name, "bob") | {"seq": 0} for name in views] == before
    assert len(crypt.view("combat", "ann")["fights"][0]["combatants"]) == 3
    assert not any(c["sheet"]["hidden"] for c in crypt.view("combat")["fights"][0]["combatants"])
    assert "goblin" not in crypt.view("status")["markdown"].lower()


def test_an_outsiders_refusal_does_not_name_the_scene(crypt):
    assert "crypt" not in crypt.refused("post.write", by="bob", text="x", scene="The cry").detail


def test_on_rejoining_the_sheet_is_seen_as_it_stands_without_its_past(crypt):
    first = crypt.state.seq
    crypt.send("item.grant", name="skull", to="Mara")
    crypt.send("item.grant", name="ruby", to="Mara")
    crypt.send("item.drop", by="ann", item="ruby")
    crypt.send("number.set", who="Mara", number="doom", value=3, new=True, hidden=True, reason="x")
    hurt(crypt, "Mara", 4, reason="a scything blade")
    assert sheet(crypt, "bob")["numbers"]["hp"] == 9
    crypt.send("scene.set", name="The crypt")
    assert sheet(crypt, "bob") == sheet(crypt, "ann")
    assert [each["name"] for each in sheet(crypt, "bob")["items"]] == ["skull"]
    assert (sheet(crypt, "bob")["numbers"]["hp"], crypt.numbers("Mara")["doom"]) == (5, 3)
    assert crypt.text("bob") == "Mara's sheet is brought up to date."
    for word in (b"scything", b"crypt", b"ruby", b"doom"):
        assert word not in since(crypt, first, "bob")
    assert not crypt.state.aside


def test_a_death_inside_is_known_once_the_scene_ends(crypt):
    hurt(crypt, "Mara", 40, reason="a scything blade")
    assert crypt.view("fallen", "bob")["fallen"] == []
    crypt.send("scene.remove", name="crypt", members=["ann"])
    assert [(g["name"], g["reason"]) for g in crypt.view("fallen", "bob")["fallen"]] == [
        ("Mara", "")
    ]
    assert [g["reason"] for g in crypt.view("fallen", "ann")["fallen"]] == ["a scything blade"]


def test_one_who_is_added_sees_the_fight_and_one_who_is_removed_loses_it(crypt):
    crypt.send("pace.set", span="1 day")
    fight(crypt, party=["Mara"])
    assert not crypt.view("waiting", "cy")["waiting"]
    crypt.send("scene.add", name="crypt", members=["cy"])
    (wait,) = crypt.view("waiting", "cy")["waiting"]
    assert (wait["text"], wait["due"]) == ("Mara is to act.", "2027-01-02T21:00:00.000Z")
    attack(crypt, 6, 2)
    assert crypt.text("cy").startswith("In “The crypt”: Mara hits Orc")
    assert crypt.text().count("The crypt") == 1
    crypt.send("scene.remove", name="crypt", members=["cy"])
    assert "cy will now be seen" in crypt.text("cy")
    assert crypt.view("combat", "cy") == crypt.view("combat", "bob")
    attack(crypt, 6, 2, *PARTY_FIRST, by="ref")
    assert (hp(crypt), sheet(crypt, "cy")["numbers"]["hp"]) == (7, 9)


def test_a_deadline_inside_runs_as_usual_and_unseen(crypt):
    crypt.send("pace.set", span="1 day")
    fight(crypt, party=["Mara"])
    assert crypt.events("deadline.set", "ann")[0]["members"] == ["m2"]
    crypt.send("deadline.enforce")
    assert crypt.events("default.taken", "ann")
    assert set(types(crypt, "bob")) == {"sealed", "seed.opened"}


def test_a_fight_goes_on_in_the_open_when_its_scene_closes(crypt):
    fight(crypt, party=["Mara"])
    attack(crypt, 6, 2)
    crypt.send("scene.set", name="The crypt")
    assert crypt.view("combat", "bob") == crypt.view("combat", "ann")
    attack(crypt, 6, 2, *PARTY_FIRST, by="ref")
    assert (hp(crypt, "Orc"), sheet(crypt, "bob")["numbers"]["hp"]) == (18, 7)


def test_a_monster_that_is_left_in_a_closed_scene_is_shown_to_nobody(crypt):
    lich = {"type": "monsters.add", "monsters": [foe(name="Lich")], "bystanders": True}
    crypt.send("post.write", text="It stirs.", scene="crypt", action=lich)
    assert crypt.view("combat", "ann")["bystanders"]
    crypt.send("scene.set", name="The crypt")
    assert b"Lich" not in since(crypt, 1, "bob")
    assert crypt.view("combat")["bystanders"][0]["hidden"]


def test_an_open_fight_takes_those_outside_and_numbers_its_foes_among_the_seen(crypt):
    fight(crypt, foe(count=2), party=["Mara"])
    fight(crypt, foe(count=2))
    (seen,) = crypt.view("combat", "bob")["fights"]
    assert [each["sheet"]["name"] for each in seen["combatants"]] == ["Osk", "Orc 1", "Orc 2"]


def test_a_fight_is_for_those_outside_by_default_and_cannot_span_two_places(crypt):
    refusal = crypt.refused(
        "fight.start", monsters=[foe()], party=["Mara", "Osk"], started_by="foes"
    )
    assert "Mara is not in the same private scene" in refusal.detail
    fight(crypt)
    assert crypt["Mara"].id not in crypt.fight.sides


def test_what_is_dropped_inside_lies_there_and_the_common_store_is_out_of_reach(crypt):
    crypt.send("item.grant", name="skull", to="Mara")
    assert "out of reach" in crypt.refused("item.pool", by="ann", item="skull").detail
    assert "item.pool" not in [each["type"] for each in crypt.view("actions", "ann")["actions"]]
    crypt.send("item.drop", by="ann", item="skull")
    assert crypt.refused("item.take", by="bob", item="skull").code == "not_found"
    crypt.send("item.take", by="ann", item="skull")
    assert [each.name for each in crypt["Mara"].items] == ["skull"]


def test_what_the_whole_table_does_reaches_a_scene_unseen(crypt):
    given(crypt, "Mara", hp=1)
    crypt.send("session.open")
    crypt.send("session.close")
    mara = crypt["Mara"].id
    assert crypt.events("number.changed", "ann") and mara.encode() not in crypt.shown("bob")


def test_a_correction_and_a_rewind_inside_stay_inside(crypt):
    fight(crypt, foe(hp=1), party=["Mara"])
    attack(crypt, 4, 6)
    blow = crypt.state.seq
    crypt.when("roll.correct", entry=blow, by_=-1, reason="gloom")
    assert crypt.view("combat", "ann")["fights"] and set(types(crypt, "bob")) == {"sealed"}
    crypt.when("game.rewind", to=blow - 1)
    assert crypt.view("combat", "ann")["fights"] and not crypt.view("combat", "bob")["fights"]


def test_a_correction_outlasts_a_rewind_past_the_scenes_end_and_keeps_its_causes(crypt):
    hurt(crypt, "Mara", "1d6", 2, reason="a scything blade")
    blade = crypt.state.seq
    crypt.send("scene.set", name="The crypt")
    crypt.send("game.rewind", to=blade)
    crypt.send("roll.correct", entry=blade, by_=30, reason="poisoned")
    assert crypt.text("bob") == "Mara is dead."
    assert b"scything" in crypt.shown("ann") and b"scything" not in crypt.shown("bob")


def test_a_correction_does_not_take_anyone_back_into_an_open_fight():
    game = fight(pair(), foe(hp=1))
    attack(game, 4, 6)
    game.send("scene.set", name="The crypt", members=["Mara"])
    game.send("item.grant", name="idol", to="Mara")
    refusal = game.refused("roll.correct", entry=game.state.seq - 2, by_=-1, reason="cover")
    assert "Mara out of a private scene" in refusal.detail


def test_an_insider_names_her_own_foe_and_a_referee_either_fight(crypt):
    fight(fight(crypt, party=["Mara"]))
    attack(crypt, 1, target="Orc")
    crypt.send("fight.end", fight="The orc fight in The crypt", outcome="truce")
    assert crypt["Osk"].id in crypt.fight.sides


def test_nobody_reaches_in_from_outside_even_as_a_deputy(crypt):
    crypt.send("item.grant", name="rope", to="Osk")
    assert "elsewhere" in crypt.refused("item.give", by="bob", item="rope", to="Mara").detail
    crypt.send("deputy.allow", by="ann", member="bob")
    assert crypt.refused("item.drop", by="bob", as_="ann", item="zzz").code == "forbidden"


def test_a_whisper_inside_a_scene_does_not_leave_it(crypt):
    crypt.send("item.grant", name="gem", to="Mara")
    drop = {"type": "item.drop", "item": "gem"}
    crypt.send("post.write", by="ann", text="x", to=[], action=drop)
    assert b"gem" not in crypt.shown("bob")
    assert [*crypt.view("wealth", "ann")["stores"]] == ["ground: The crypt"]


def test_an_npc_who_fights_in_a_scene_stays_there_until_it_closes(crypt):
    crypt.send("character.create", name="Guide", npc=True, **GUIDE)
    crypt.send("party.add", who="Guide")
    fight(crypt, party=["Mara", "Guide"])
    hurt(crypt, "Guide", 40)
    crypt.send("fight.end", outcome="truce")
    assert sheet(crypt, "bob", "Guide")["status"] == "alive"
    crypt.send("scene.set", name="The crypt")
    assert sheet(crypt, "bob", "Guide")["status"] == "dead"


def test_a_fight_stays_private_when_its_players_move_to_another_scene(crypt):
    fight(crypt, party=["Mara"])
    crypt.send("scene.set", name="The well", members=["Mara"])
    crypt.send("scene.set", name="The crypt")
    assert crypt.view("combat", "ann")["fights"] and not crypt.view("combat", "bob")["fights"]


def test_a_blind_check_looks_the_same_inside_a_scene_and_out(crypt):
    seen = []
    for who in ("Mara", "Osk"):
        crypt.send("check.roll", who=who, task="listen", visibility="blind")
        seen.append(types(crypt, "cy"))
    assert seen[0] == seen[1]


def test_an_earlier_scene_of_the_same_name_is_not_opened_and_a_player_opens_none(crypt):
    crypt.send("check.roll", by="ann", task="lift the lid")
    old = crypt.state.seq
    assert crypt.refused("roll.reveal", by="ann", entry=old).code == "not_found"
    for members in ([], ["cy"]):
        crypt.send("scene.set", name="The crypt", members=members)
    crypt.send("secrets.open", scene="crypt")
    assert b"lid" not in crypt.shown("bob", old)


def test_a_referee_opens_one_scenes_past_and_nothing_else(crypt):
    first = crypt.state.seq
    crypt.send("post.write", by="ann", text="a whisper", to=["ref"], action=CHECK)
    crypt.send("post.write", by="ann", text="cold stone")
    crypt.send("check.roll", by="ann", task="lift the lid")
    crypt.send("check.roll", by="ann", task="listen", visibility="blind")
    crypt.send("scene.set", name="The crypt")
    crypt.send("secrets.open", scene="crypt")
    shown = since(crypt, first, "bob")
    assert b"cold stone" in shown and b"lift the lid" in shown
    assert not any(word in shown for word in (b"a whisper", b"pocket", b"listen"))


def test_one_list_of_members_cannot_both_add_and_drop(crypt):
    refusal = crypt.refused("scene.set", name="the crypt", members=["bob"])
    assert "would take ann out" in refusal.detail and "scene-add" in refusal.detail
    assert (
        "does not hold bob" in crypt.refused("scene.remove", name="crypt", members=["bob"]).detail
    )


@pytest.fixture
def game():
    game = pair()
    yield game
    assert_replays(game)


def test_a_whispers_action_has_the_whispers_readers(game):
    game.send("post.write", by="ann", text="Psst", to=["ref"])
    blank = types(game, "bob")
    game.send("post.write", by="ann", text="Psst", to=["ref"], action=CHECK)
    assert types(game, "bob") == blank
    assert game.events("dice.rolled", "ann")[0]["label"] == CHECK["task"]


def test_a_whispered_action_shows_on_the_sheet_only_once_it_is_over(game):
    given(game, "Mara", ap=1)
    game.send("pace.set", span="1 day")
    game.when("post.write", by="ann", text="Psst", to=["ref"], action=CHECK, dice=[1])
    assert set(types(game, "bob")) == {"sealed"} and not game.view("waiting", "bob")["waiting"]
    assert game.view("waiting", "ann")["waiting"][0]["due"]
    game.choose("reroll", by="ann", dice=[6])
    assert set(types(game, "bob")) == {"sealed", "creature.restated"}
    assert sheet(game, "bob")["numbers"]["ap"] == 0


def test_a_question_for_someone_outside_a_whisper_goes_to_the_referee(game):
    given(game, "Osk", ap=1)
    game.when("post.write", text="Hm", to=[], action=CHECK | {"who": "Osk"}, dice=[1])
    assert set(types(game, "bob")) == {"sealed"}
    assert [wait["mine"] for wait in game.view("waiting")["waiting"]] == [True]


@pytest.mark.parametrize(
    ("by", "action", "cause"),
    [
        ("ann", {"type": "combat.attack"}, "cannot be hidden"),
        ("ann", CHECK, "cannot be hidden"),
        ("ref", {"type": "fight.end", "outcome": "truce"}, "cannot be hidden"),
        ("ref", {"type": "session.open"}, "cannot be whispered"),
        ("ref", {"type": "monsters.add", "monsters": ["wolf"]}, "cannot be whispered"),
    ],
)
def test_an_action_that_cannot_be_hidden_is_refused(game, by, action, cause):
    fight(game)
    assert cause in game.refused("post.write", by=by, text="x", to=[], action=action).detail


def test_the_deadline_of_a_private_reroll_does_not_tell_that_the_roll_failed(game):
    given(game, "Mara", ap=1)
    game.send("pace.set", span="1 day")
    check(game, 1, visibility="private")
    assert game.events("deadline.set", "ann") and set(types(game, "bob")) == {"sealed"}


def test_a_character_made_inside_is_unknown_until_the_scene_ends():
    game = Game()
    game.send("scene.set", name="The crypt", members=["ann"])
    game.send(
        "character.create", by="ann", name="Mara", race="dwarf", culture="barbarian", code="x"
    )
    assert game.view("party", "bob")["characters"] == []
    hero(game, "Osk", by="bob").send("scene.set", name="The crypt")
    assert sheet(game, "bob")["numbers"] == game.numbers("Mara")
    assert_replays(game)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", GAMES)
def test_every_readers_export_holds_while_scenes_come_and_go(ruleset, seed):
    game, chance = Game(ruleset, players=("ann", "bob", "cy"), seed=seed), Random(seed)

    def shuffle():
        members = chance.sample(["ann", "bob", "cy"], chance.choice([0, 1, 1, 2]))
        type, fields = chance.choice(
            [
                *(
                    (f"scene.{how}", {"name": chance.choice("AB"), "members": members})
                    for how in ("set", "set", "add", "remove")
                ),
                ("game.rewind", {"to": max(1, game.state.seq - 5)}),
                ("pace.set", {"span": "1 day"}),
            ]
        )
        if chance.random() < 0.15:
            with suppress(Refused):
                game.send(type, by=referee_of(game), **fields)

    def steer(command):
        if command["type"] == "secrets.open":
            return {"type": "post.write", "text": "Hm"}
        where = chance.choice([{"to": []}, {"to": ["bob"]}, {"scene": "A"}])
        riding = {"type": "post.write", "text": "Hm", "action": command} | where
        return riding if chance.random() < 0.1 else command

    game.send("scene.set", name="A", members=["ann", "bob"])
    play(game, seed, 150, steer, watch=shuffle)
    assert any(state.aside for state in game.states)
    assert_replays(game, ("campaign", "party", "combat", "waiting", "wealth"))
