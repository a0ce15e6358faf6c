import pytest

from tests.domain.rulesets.desperate.support import MAGE, attack, conditions, fight, foe, given, hp


def received(game, reader="ann"):
    return game.shown(reader).decode() + game.text(reader)


@pytest.mark.parametrize("fields", [{"who": "Mara"}, {"as_": "ann"}])
def test_acting_for_a_player_is_told(table, fields):
    game = table()
    game.when("check.roll", task="climb", dice=[5], **fields)
    assert game.text("bob").endswith("ref acts for ann.")


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("number.set", {"who": "Mara", "number": "hit points", "by_": -2}),
        ("number.set", {"who": "Mara", "number": "wealth", "value": 2}),
        ("fact.set", {"who": "Mara", "fact": "scar", "value": "deep"}),
        ("fact.set", {"who": "Orc", "fact": "name", "value": "Grub"}),
        ("condition.set", {"who": "Mara", "condition": "blinded"}),
        ("condition.set", {"who": "Orc", "condition": "blinded"}),
        ("status.set", {"who": "Mara", "status": "retired"}),
        ("status.set", {"who": "Orc", "status": "dead"}),
        ("combatant.remove", {"who": "Orc"}),
    ],
)
def test_what_the_table_sees_is_told_as_the_referees_doing(table, type, fields):
    game = fight(table(), foe(), foe("wolf"))
    game.when(type, reason="a curse", **fields)
    assert "ruling" in game.text("bob") and game.text("bob").count("“a curse”") == 1


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("number.set", {"number": "doom", "value": 3, "new": True}),
        ("fact.set", {"fact": "doom", "value": "soon"}),
    ],
)
def test_what_was_set_hidden_stays_hidden_with_its_reasons(table, type, fields):
    game = table()
    for hidden in (True, False):
        game.when(type, who="Mara", reason="a curse", hidden=hidden, **fields)
        assert {each["type"] for each in game.events(reader="ann")} == {"sealed"}
    assert "doom" in str(game.view("party")) and "doom" not in str(game.view("party", "ann"))


def test_a_hidden_condition_runs_out_unseen(table):
    game = fight(table())
    game.when("condition.set", who="Mara", condition="doomed", lasts=1, hidden=True, reason="x")
    game.when("phase.end")
    game.when("phase.end", dice=[6, 1])
    assert not conditions(game)
    assert all(
        b"doomed" not in each.shown_to(game.member("ann"), game.state.table)
        for each in game.records
    )


@pytest.mark.parametrize("who", ["Mara", "Orc"])
def test_a_hidden_reason_is_kept_even_from_a_death(table, who):
    game = fight(table())
    game.when("number.set", who=who, number="hp", value=-1, reason="poison", hidden=who == "Mara")
    assert all(each in game.text("ann") for each in (who, "dies", "'s ruling)"))
    assert "poison" not in received(game)


def test_the_dead_come_back(table):
    game = table()
    game.when("number.set", who="Mara", number="hp", value=-3, reason="a fall")
    game.when("status.set", who="Mara", status="alive", reason="a miracle")
    assert (game["Mara"].alive, hp(game)) == (True, 0)


def test_a_note_is_the_referees_alone(table):
    game = table()
    game.send("note.write", text="The innkeeper lies", about="Mara")
    assert "innkeeper" in game.text() and "innkeeper" not in received(game)
    assert game.refused("note.write", by="ann", text="mine").code == "forbidden"


def test_a_weapon_too_long_to_be_a_name_is_refused(table):
    refusal = table().refused("fact.set", who="Mara", fact="weapons", value="x" * 101, reason="x")
    assert refusal.code == "over_limit"


def play_on(game):
    game.send("monsters.attack" if game.fight.acting == ("foes",) else "combat.pass")
    while game.questions:
        game.send("choice.make", option=game.questions[0].options[0].name)
    for type, fields in (
        ("fight.end", {"outcome": "truce"}),
        ("adventure.open", {}),
        ("adventure.close", {}),
    ):
        if type != "fight.end" or game.state.game.combat.fights:
            game.send(type, **fields)


@pytest.mark.parametrize("value", [-(10**9), 10**9])
@pytest.mark.parametrize(
    "number", ["max_hp", "ap", "max_ap", "wealth", "drained", "adventures", "as_rogue", "hit_dice"]
)
def test_play_goes_on_after_any_number(table, number, value):
    game = fight(table(MAGE, hp=50), foe())
    for who in ("Mara", "Orc"):
        given(game, who, **{number: value})  # An old log can hold what is now out of bounds.
    attack(game, 6, 6)
    while game.questions:
        game.send("choice.make", option=game.questions[0].options[0].name)
    play_on(game)
    assert game.events("adventure.closed")


@pytest.mark.parametrize("value", [None, ",", "Жук 🐀"])
@pytest.mark.parametrize("fact", ["race", "culture", "magic", "weapons", "kind", "disguise"])
def test_play_goes_on_after_any_fact(table, fact, value):
    game = fight(table(MAGE, hp=50), foe())
    for who in ("Mara", "Orc"):
        game.when("fact.set", who=who, fact=fact, value=value, reason="x")
    game.when("monster.hide", who="Orc")
    game.when("monster.reveal", who="Orc", statistics=True)
    attack(game, 6, 6)
    play_on(game)
    assert game.events("adventure.closed")
