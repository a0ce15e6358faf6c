import pytest

from domain.mechanics.gods.patrons import god_named
from hardtack_rules.testing import Game, d
from tests.domain.rulesets.desperate import support as desperate
from tests.domain.rulesets.murdersoup import support as murdersoup
from tests.domain.rulesets.pilgrim import support as pilgrim
from tests.domain.rulesets.pilgrim.support import conditions, sheet
from tests.domain.rulesets.wretches import support as wretches

GOD = "Cinderwife"
HEROES = {
    "pilgrim": pilgrim.hero,
    "desperate": lambda game: desperate.hero(game, "Mara"),
    "murdersoup": murdersoup.hero,
    "wretches": wretches.wretch,
}
CASTING = {
    "pilgrim": ("spell.cast", {"spell": "Kindle"}),
    "desperate": ("miracle.work", {"miracle": "Kindle"}),
    "murdersoup": ("miracle.work", {"miracle": "Kindle"}),
    "wretches": ("spell.cast", {"spell": "Kindle"}),
}


def table(ruleset="pilgrim", **record):
    """Mara serves a god of fire."""
    game = Game(ruleset, modules=("small_gods",))
    HEROES[ruleset](game)
    game.when("god.define", name=GOD, domains=["fire"], **record)
    game.when("patron.take", by="ann", god=GOD)
    return game


def pilgrimage(**fields):
    usual = {"miracle": "Kindle", "domain": "fire", "site": "the Old Kiln", "duty": "relit it"}
    return usual | {"to": "Mara"} | fields


def record(game):
    return god_named(game.state.public.library, GOD)


def test_a_gods_record_knows_enmity_and_truce_and_no_alliance():
    """H-GOD5."""
    lore = {"powers": ["smoke"], "tastes": ["resin"], "shrines": ["the Old Kiln"], "weapon": "axe"}
    game = table(origin="ascended", enemies=["Rattlejack"], truces=["The Sexton"], **lore)
    assert record(game).explain() == (
        "god of fire; favours the axe; enemy of Rattlejack; in truce with The Sexton; "
        "once a mortal; powers: smoke; likes resin; shrines: the Old Kiln"
    )
    other = {"name": "Drip", "domains": ["rain"]}
    assert game.refused("god.define", allies=[GOD], **other).code == "malformed"
    assert "truce" in game.refused("god.define", enemies=[GOD], truces=[GOD], **other).detail


def test_a_god_with_statistics_regenerates_and_can_be_killed():
    """H-GOD6."""
    game = table()
    body = {"name": GOD, "hp": "200", "traits": [{"type": "regenerates", "hp": 50}]}
    game.when("content.define", monsters=[body])
    game.send("fight.start", monsters=[GOD])
    game.send("damage.deal", targets=[GOD], dice_="80")
    while game.fight.round < 2:
        game.send("phase.end")
    assert (game.numbers(GOD)["hp"], record(game).presence) == (170, "manifest")
    game.send("damage.deal", targets=[GOD], dice_="500")
    assert record(game).presence == "dead"
    assert "is dead" in game.refused("miracle.grant", **pilgrimage()).detail


def test_a_ritual_can_be_stopped_and_its_last_step_brings_the_god_in():
    """H-GOD7, H-GOD8."""
    game = table(origin="belief")
    assert (
        "only to its cult" in game.refused("god.act", god=GOD, text="Hi", through="person").detail
    )
    game.when("god.ritual", god=GOD, steps=2)
    game.when("god.ritual", god=GOD, how="a goat is burnt")
    game.when("god.ritual", god=GOD, cancel=True, how="Mara kicks the brazier over")
    assert "not begun" in game.refused("god.ritual", god=GOD).detail
    game.when("god.ritual", god=GOD, steps=2)
    game.when("god.ritual", god=GOD)
    assert record(game).presence == "imagined"
    game.when("god.ritual", god=GOD)
    assert record(game).presence == "manifest"


def test_a_god_sends_omens_and_in_person_cows_and_punishes():
    """H-GOD9."""
    game = pilgrim.hire(table())
    game.when("god.act", god=GOD, text="Every candle leans north")
    assert "Cinderwife acts through an omen: Every candle leans north" in game.text("ann")
    game.when("god.act", god=GOD, text="Kneel", through="person", dice=[6, 6])
    assert "and will not go on" in game.text("ann")
    game.when("god.curse", who="Mara", god=GOD, curse="blindness", until="she kneels")
    assert conditions(game) == ["cursed with blindness by Cinderwife"]


def test_standing_and_gifts_show_on_the_sheet():
    """H-GOD10, H-GOD11."""
    game = table()
    game.when("god.standing", who="Mara", god="cinder", value=3, reason="ten converts")
    game.when("god.gift", who="Mara", god=GOD, name="one wish", kind="wish")
    assert sheet(game)["numbers"]["standing with Cinderwife"] == 3
    assert sheet(game)["conditions"] == [
        {"name": "granted one wish by Cinderwife", "text": "a wish"}
    ]


def test_a_temple_serves_for_a_price():
    """H-GOD13."""
    game = table()
    game.when("god.temple", who="Mara", god=GOD, service="healing", price="a cord of wood")
    assert "gets healing at the temple of Cinderwife, for a cord of wood" in game.text("ann")


@pytest.mark.parametrize(
    ("ruleset", "heard", "unheard"),
    [
        ("pilgrim", [5, 5], [5, 4]),
        ("desperate", [5], [4]),
        ("murdersoup", [3, 4], [3, 3]),
        ("wretches", d(20, 18), d(20, 2)),
    ],
)
def test_a_rite_is_the_rulesets_own_roll(ruleset, heard, unheard):
    """H-GOD1, H-GOD2, H-GOD3, H-GOD4."""
    game = table(ruleset)
    game.when("god.rite", by="ann", god=GOD, dice=heard)
    assert "is heard by Cinderwife" in game.text()
    game.when("god.rite", by="ann", god=GOD, dice=unheard)
    assert "gets no answer" in game.text()


@pytest.mark.parametrize("ruleset", HEROES)
def test_a_miracle_works_once_a_day_and_not_while_out_of_favour(ruleset):
    """H-GOD12, H-GOD15."""
    game, (command, fields) = table(ruleset, shrines=["the Old Kiln"]), CASTING[ruleset]
    game.when("miracle.grant", **pilgrimage())
    game.when("god.displease", who="Mara", god=GOD, offence="doused its lamp")
    assert "atone" in game.refused(command, by="ann", **fields).detail
    amends = {"who": "Mara", "god": GOD, "apology": "in tears", "sacrifice": "a goat"}
    assert game.refused("god.atone", shrine="a ditch", **amends).code == "not_found"
    game.when("god.atone", **amends)
    for _ in range(2):
        game.when(command, by="ann", dice=[5] * (ruleset == "desperate"), **fields)
        assert game.events("spell.cast")[0]["effect"] == "Kindle"
        assert game.refused(command, by="ann", **fields).code == "illegal"
        game.send("time.advance", days=1) if ruleset == "desperate" else game.send("day.end")


def test_a_failed_check_works_no_miracle_in_desperate():
    """H-GOD2."""
    game = table("desperate")
    game.when("miracle.grant", **pilgrimage())
    game.when("miracle.work", by="ann", miracle="Kindle", dice=[4])
    assert not game.events("spell.cast")


def test_a_withdrawn_weapon_cannot_be_used():
    """H-GOD12."""
    game = table("wretches")
    game.when("god.gift", who="Mara", god=GOD, name="Sword")
    game.when("god.displease", who="Mara", god=GOD, offence="lied", gifts="corrupted")
    wretches.fight(game)
    assert "atone" in game.refused("combat.attack", by="ann", weapon="sword").detail


@pytest.mark.parametrize("ruleset", HEROES)
def test_a_fire_god_grants_no_healing(ruleset):
    """HX18, H-GOD15."""
    refusal = table(ruleset).refused(
        "miracle.grant", **pilgrimage(miracle="Mend", domain="healing")
    )
    assert "outside the domains of Cinderwife" in refusal.detail


def test_the_limits_on_patrons_and_miracles():
    """H-GOD16."""
    game = table("murdersoup")
    game.when("patron.take", by="ann", god="The Sexton")
    assert "share" in game.refused("patron.take", by="ann", god="Rattlejack").detail
    game.when("patron.take", by="ann", god="Old Milestone")
    assert "more than 3" in game.refused("patron.take", by="ann", god="Mother Poultice").detail
    game.when("miracle.grant", **pilgrimage())
    again = pilgrimage(miracle="Toll", domain="bells", site="The old kiln")
    assert "at The old kiln already" in game.refused("miracle.grant", **again).detail
    again = pilgrimage(miracle="Blaze", site="Beacon Hill")
    assert "one miracle from each" in game.refused("miracle.grant", **again).detail


def test_a_pilgrim_has_several_from_one_patron_up_to_the_books_limit():
    """H-GOD1, H-GOD16."""
    game = pilgrim.hero(Game("pilgrim", modules=("small_gods",)), calling="pilgrim")
    pilgrim.put(game, "level", 3)
    game.when("prayer.grant", prayer="Sleep", to="Mara", site="the ford", duty="kept watch")
    game.when("miracle.grant", **pilgrimage(miracle="Stride", domain="roads"))
    assert game["Mara"].listing("prayers") == ("Sleep", "Stride")
    third = pilgrimage(miracle="Signpost", domain="roads", site="the pass")
    assert "holds 2 prayers" in game.refused("miracle.grant", **third).detail


def test_a_cultist_has_a_patron_from_creation_or_from_switching_on():
    """H-GOD3."""
    game = murdersoup.hero(trade=murdersoup.CULTIST)
    game.when("modules.set", on=["small_gods"], dice=d(4, 3))
    dice = [*murdersoup.faces(trade=murdersoup.CULTIST), (4, 1)]
    game.when("character.create", "bob", dice, name="Osk", origin="roll")
    assert game["Mara"].listing("patrons") == ("The Sexton",)
    assert game["Osk"].listing("patrons") == ("Old Milestone",)


def test_a_wretchs_miracle_and_curse_each_take_a_slot():
    """H-GOD4."""
    game = table("wretches")
    before = wretches.empty(game)
    game.when("miracle.grant", **pilgrimage())
    game.when("god.curse", who="Mara", god=GOD, curse="ashen hands", until="a year is out")
    assert wretches.empty(game) == before - 2


@pytest.mark.parametrize("is_displeased", [False, True])
def test_a_blessing_cancels_one_lost_exchange_unless_withdrawn(is_displeased):
    """H-GOD4, H-GOD12, H-GOD14."""
    game = table("wretches")
    game.when("blessing.grant", who="Mara", giver="cinderwife")
    if is_displeased:
        game.when("god.displease", who="Mara", god=GOD, offence="lied")
    wretches.fight(game)
    wretches.attack(game, 1, 6)
    if not is_displeased:
        game.choose("blessing", by="ann")
    assert bool(game.numbers("Mara")["injuries"]) == is_displeased
    assert ("blessed by Cinderwife" in conditions(game)) == is_displeased


@pytest.mark.parametrize("ruleset", ["desperate", "murdersoup"])
def test_an_old_hand_uses_a_blessing_unasked_once_it_is_switched_on(ruleset):
    """H-GOD14."""
    game = Game(ruleset)
    if ruleset == "desperate":
        desperate.hero(game, "Mara", desperate.FIGHTER | {"orders": "usual"})
    else:
        murdersoup.hero(game, orders="usual")
    game.when("modules.set", on=["small_gods"])
    game.when("blessing.grant", who="Mara")
    before = game.numbers("Mara")["hp"]
    if ruleset == "desperate":
        desperate.fight(game, dice=desperate.FOES_FIRST)
    else:
        murdersoup.fight(game, initiative=murdersoup.FOES_FIRST)
    game.when("combat.attack", target="Mara", dice=[6] if ruleset == "desperate" else [6, 5])
    assert (game.numbers("Mara")["hp"], conditions(game)) == (before, [])
