import pytest

from domain.rulesets.desperate.bestiary import BESTIARY
from projections.views.named import VIEWS
from tests.domain.rulesets.desperate.support import FOES_FIRST, attack, check, fight, foe, hero, hp


def everything(game, reader="ann"):
    """Every byte of the log and the views that a player can ask for, but the book's bestiary."""
    entries = [
        each.shown_to(game.member(reader), game.state.table).decode() for each in game.records
    ]
    views = [game.view(name, reader) for name in VIEWS if name != "library"]
    return f"{entries} {views}".casefold()


def seen(game):
    return [each.name for each in game.state.public.combat.monsters.values()]


def test_removing_a_combatant_skips_nobody_and_ends_the_phase_once(table):
    game = fight(hero(hero(table(), "Osk", by="bob"), "Pim", by="bob"))
    attack(game, 1)
    game.when("combatant.remove", who="Mara")
    assert [wait["who"] for wait in game.view("waiting")["waiting"]] == [
        game["Osk"].id,
        game["Pim"].id,
    ]
    attack(game, 1, by="bob", who="Osk")
    game.when("combatant.remove", who="Pim")
    assert (len(game.events("phase.ended")), game.fight.acting) == (1, ("foes",))


def test_leaving_and_coming_back_gives_no_second_action(table):
    game = fight(hero(table(), "Osk", by="bob"))
    attack(game, 1)
    game.when("combatant.remove", who="Mara")
    game.when("combatant.add", who="Mara", reason="she turns back")
    assert "she turns back" in game.text("bob") and "Mara joins the fight" in game.text("bob")
    assert game.refused("combat.attack", by="ann").code == "not_your_turn"


def test_removing_the_target_settles_the_open_choice(table):
    game = fight(table(ap=1), foe(), foe("wolf"))
    attack(game, 4, 2, target="orc")
    game.when("combatant.remove", who="Orc")
    assert (game.questions, game.fight.acting) == ([], ("foes",))


def test_newcomers_attack_with_the_rest_and_the_hidden_wait(table):
    game = fight(hero(table(), "Osk", by="bob"), dice=FOES_FIRST)
    game.when("monsters.add", monsters=[foe("goblin"), foe("wolf", hidden=True)])
    game.when("monsters.attack", targets=["Osk", "Mara"], dice=[6, 2, 6, 3])
    assert (hp(game, "Osk"), hp(game), game.fight.acting) == (7, 6, ("party",))
    assert "wolf" not in everything(game)
    assert game.refused("monsters.attack").code == "not_your_turn"


def test_nothing_done_to_a_hidden_monster_is_seen(table):
    game = fight(table(), foe(), foe("wolf", hidden=True))
    id = game["Hidden Wolf"].id
    for type, fields in (
        ("number.set", {"number": "hp", "value": 3}),
        ("fact.set", {"fact": "name", "value": "Old wolf"}),
        ("condition.set", {"condition": "wolfish"}),
        ("status.set", {"status": "dead"}),
        ("status.set", {"status": "alive"}),
    ):
        game.when(type, who=id, reason="a wolf", **fields)
    for typed in ("wol", id):
        refusal = game.refused("combat.attack", by="ann", target=typed)
        assert refusal.code == "not_found" and "wolf" not in refusal.detail.casefold()
    game.when("combatant.remove", who=id)
    assert "wolf" not in everything(game) and id not in everything(game)


@pytest.mark.parametrize("kind", BESTIARY)
def test_a_disguise_holds_through_hiding_and_a_fight(table, kind):
    game = table(hp=200, max_hp=200)
    monsters = [foe(kind, hp=200, disguise="stranger", name="Zzyzx")]
    game.send("fight.start", monsters=monsters, started_by="party")
    who = next(iter(game.state.game.combat.monsters))
    game.send("monster.hide", who=who)
    game.send("monster.hide", who=who, disguise="stranger")
    for _ in range(12):
        if game.questions:
            game.send("choice.make", option=game.questions[0].options[0].name)
        elif game.state.game.combat.fights and game.fight.acting == ("foes",):
            game.send("monsters.attack")
        elif game.state.game.combat.fights:
            game.send("combat.attack", by="ann", target=who)
    assert "zzyzx" not in everything(game)


def test_one_hidden_in_disguise_strikes_in_disguise(table):
    game = fight(table(), foe(disguise="beggar"), dice=FOES_FIRST)
    game.when("monster.hide", who="Orc")
    assert (seen(game), game.text()) == ([], "In secret: Orc is hidden from the players.")
    assert game.text("ann") == "Beggar leaves the fight."
    attack(game, 1, by="ref")
    assert seen(game) == ["Beggar"]
    game.when("monster.reveal", who="Orc")
    assert game.text("ann").endswith("Beggar is now known as Orc.")
    assert game.text() == "In secret: The players now see Orc as it is."


def test_an_unmasked_monsters_number_does_not_count_the_masked(table):
    game = table()
    game.when("monsters.add", monsters=[foe(count=3, disguise="monk")])
    game.when("monster.reveal", who="Orc 3")
    assert seen(game) == ["Monk 1", "Monk 2", "Orc"]


def test_the_referee_can_tell_a_disguised_monster_from_an_open_one(table):
    game = table()
    game.when("monsters.add", monsters=[foe(disguise="monk"), foe()])
    assert seen(game) == ["Monk", "Orc"]
    assert len({each.name for each in game.state.game.combat.monsters.values()}) == 2


def test_a_name_outlasts_hiding_and_a_corpse_is_found_dead(table):
    game = table()
    game.when("monsters.add", monsters=[foe()])
    game.when("fact.set", who="Orc", fact="name", value="Grub", reason="he says so")
    game.when("monster.hide", who="Grub")
    game.when("status.set", who="Grub", status="dead", reason="a trap")
    game.when("monster.reveal", who="Grub")
    (corpse,) = game.state.public.combat.monsters.values()
    assert (corpse.name, corpse.status, corpse.numbers) == ("Grub", "dead", {})


def test_a_blind_roll_is_revealed_by_the_referee_alone(table):
    game = table()
    check(game, 5, visibility="blind")
    entry = game.state.seq
    assert game.refused("roll.reveal", by="ann", entry=entry).code == "not_found"
    game.when("roll.reveal", entry=entry)
    assert game.text("bob").startswith(f"ref reveals, from entry {entry}: Mara")
