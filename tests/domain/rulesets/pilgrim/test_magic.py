from hardtack_rules.testing import Game, d
from tests.domain.rulesets.pilgrim.support import (
    FOES_FIRST,
    PARTY_FIRST,
    attack,
    conditions,
    earn,
    fight,
    has,
    hero,
    put,
)

PILGRIMAGE = {"to": "Mara", "site": "the well", "duty": "cleared it"}


def occultist(spell="sleep"):
    game = hero(hero(calling="occultist"), "Osk", by="bob")
    game.when("spell.learn", by="ann", spell=spell)
    return game


def test_P59_P60_sleep_takes_the_weak_allies_included_until_woken():
    game = fight(occultist(), "goblin", "wolf")
    game.when("spell.cast", by="ann", spell="sleep", dice=[1, 1])
    assert [conditions(game, c) for c in ("Goblin", "Wolf", "Osk")] == [["asleep"], [], ["asleep"]]
    attack(game, 19, 1, *PARTY_FIRST, by="ref", target="Osk")
    assert game["Osk"].able
    assert "no castings" in game.refused("spell.cast", by="ann", spell="sleep").detail


def test_P35_P58_P59_P92_what_casting_takes():
    game = occultist("heal")
    assert "teacher" in game.refused("spell.learn", by="ann", spell="sleep").detail
    assert "Magic (flesh)" in game.refused("spell.cast", by="ann", spell="heal").detail
    game.when("skill.train", by="ann", skills=["magic: flesh"])
    put(game, "hp", 1)
    game.when("spell.cast", by="ann", spell="heal", dice=[2])
    has(game, hp=3, castings=0)
    game.when("day.end")
    has(game, hp=4, castings=1)
    game.when("item.grant", name="mail", to="Mara")
    game.when("armour.wear", by="ann", item="mail")
    assert "armour" in game.refused("spell.cast", by="ann", spell="heal").detail
    assert "Occultist" in game.refused("spell.learn", by="bob", spell="heal").detail
    game.refused("character.create", name="X", class_="occultist", school="ways", weapon="axe")


def test_P60_a_defined_spell_with_a_save():
    game = occultist()
    dread = {"name": "Dread", "types": ["dreams"], "damage": "2d6", "save": "warding"}
    game.when("content.define", spells=[dread])
    game.when("spell.learn", who="Mara", spell="dread", source="a book")
    fight(game, "goblin", "wolf")
    dice = [(20, 14), 3, 4, (20, 14)]
    game.when("spell.cast", by="ann", spell="dread", targets=["Goblin", "Wolf"], dice=dice)
    assert [game.numbers(each)["hp"] for each in ("Goblin", "Wolf")] == [13, 20]


def test_P62_P63_P69_prayers_are_earned_from_a_fitting_patron():
    game = earn(hero(calling="pilgrim"), 2000, 1)
    for prayer in ("heal", "knell"):
        assert "not in the gift" in game.refused("prayer.grant", prayer=prayer, **PILGRIMAGE).detail
    game.when("patron.take", by="ann", god="sexton")
    game.when("prayer.grant", prayer="knell", **PILGRIMAGE)
    assert "1 prayer" in game.refused("prayer.grant", prayer="sleep", **PILGRIMAGE).detail
    fight(game, "skeleton", "goblin").when(
        "spell.cast", by="ann", spell="knell", dice=[1, 1, (20, 2)]
    )
    assert [c.name for c in game.state.game.combat.monsters.values()] == ["Goblin"]
    game.when("fight.end", outcome="truce")
    assert (
        "must sleep" in game.refused("spell.cast", by="ann", spell="knell", targets=["Mara"]).detail
    )


def test_P64_a_pilgrims_weapons():
    assert hero(calling="pilgrim", weapon="spear")["Mara"].items[0].name == "spear"
    fields = {"name": "Osk", "class_": "pilgrim", "patrons": ["sexton"], "weapon": "sword"}
    assert "mace" in Game("pilgrim").refused("character.create", **fields).detail
    game = hero(Game("pilgrim", pilgrim_weapons="all"), calling="pilgrim", weapon="sword")
    assert attack(fight(game), 2)["label"] == "sword"


def test_P65_P66_P67_PX16_the_ward():
    game = hero(hero(hero(calling="pilgrim"), "Osk", by="bob"), "Pim", by="bob")
    assert "one clinging" in game.refused("ward.raise", by="ann", companions=["Osk", "Pim"]).detail
    fight(game, "wolf", "poacher", party=["Mara"]).when("ward.raise", by="ann", companions=["Osk"])
    game.when("combat.attack", who="Wolf", dice=d(20, 13))
    assert (game.rolls()[0]["target"], game.rolls("attack")) == (14, [])
    attack(game, 2, *FOES_FIRST, by="ref", who="Poacher")
    game.when("combat.attack", who="Wolf", dice=d(20, 14, 2))
    assert game.rolls("attack") and game["Mara"].condition("warded").left == 5
    has(game, wards=1)
    assert "0 prayers" in game.refused("prayer.grant", prayer="sleep", **PILGRIMAGE).detail
    game.when("fact.set", who="Mara", fact="penance", value="mend the road", reason="vanity")
    assert "mend the road" in game.refused("ward.raise", by="ann").detail


def test_P68_the_sigil():
    game = hero(Game("pilgrim", pilgrim_ward="sigil"), calling="pilgrim")
    game.when("ward.raise", by="ann", drawn_in="salt")
    assert game.state.game.calendar.minutes == 10
    assert "sigil" in fight(game, "poacher", dice=FOES_FIRST).refused("combat.attack").detail
    game.when("fight.end", outcome="avoidance")
    game.when("turns.spend", turns=5, spent="resting")
    assert game["Mara"].condition("within a sigil").left == 10
    game.when("turns.spend", spent="resting")
    assert not conditions(game)
