import pytest

from hardtack_rules.testing import Game
from tests.domain.rulesets.murdersoup.support import (
    DWARF,
    ELF,
    KNIGHT,
    RULES,
    TOUGH,
    capacity,
    faces,
    hero,
    hp,
    pack,
    put,
    states,
)

PROVISIONS = {"ration", "waterskin", "torch"}


def sized(game, *but):
    """Each item with its size: 1 for a slot, a for arm-length, f for fist-sized, 0 for none."""
    marks = {(1, 1): "1", (1, 3): "a", (1, 6): "f", (0, 1): "0"}
    items = (each for each in game["Mara"].items if each.name not in {*PROVISIONS, *but})
    return ", ".join(
        f"{f'{i.count} ' * (i.count > 1)}{i.name} {marks[i.slots, i.per_slot]}" for i in items
    )


def test_six_dice_make_a_tough_dwarf_who_ignores_the_trade():
    """M1, M3, M5, M7, M13, M98, MX1"""
    game = hero(origin=DWARF, trait=TOUGH, quest=1, trade=KNIGHT, skill=1, trinket=16)
    assert game["Mara"].facts == {
        "origin": "Dwarf",
        "trait": "Tough",
        "quest": "Vengeance",
        "skill": "Tracking",
        "trinket": "Dave",
        "weapon_training": ("axe",),
    }
    assert (hp(game), game.numbers("Mara")["max_hp"], game.numbers("Mara")["gold"]) == (12, 12, 0)
    assert capacity(game) == 16
    assert sum(each.value for each in game["Mara"].bonuses("death save")) == 2
    assert {name: pack(game)[name] for name in PROVISIONS} == {
        "ration": 3,
        "waterskin": 1,
        "torch": 3,
    }
    game.when("character.rename", "ann", name="Osk")
    assert game["Osk"].facts["origin"] == "Dwarf"


def test_human_may_be_taken_before_the_d4():
    """M2, M6"""
    game = Game("murdersoup")
    game.when("character.create", "ann", faces()[1:], name="Mara", origin="human")
    assert (game["Mara"].facts["origin"], game["Mara"].facts["trade"]) == ("Human", "Thief")


@pytest.mark.parametrize(("option", "origin"), [("human", "Human"), ("keep", "Elf")])
def test_human_may_be_taken_after_the_d4_and_before_the_other_dice(option, origin):
    """M2"""
    game = Game("murdersoup")
    game.when("character.create", "ann", [(4, ELF)], name="Mara")
    game.choose(option, "ann", faces()[1:])
    assert game["Mara"].facts["origin"] == origin
    assert ("trade" in game["Mara"].facts) == (origin == "Human")


@pytest.mark.parametrize(
    ("origin", "trade", "name", "gear", "trained"),
    [
        (2, 1, "Dwarf", "axe 1, craftsman's tools 1, fine gemstone f", ["axe"]),
        (3, 1, "Elf", "bow 1, rapier 1, 3 elven bread f", ["bow", "rapier"]),
        (4, 1, "Gnome", "shiv f, cookbook f, pipe with wyrd herbs f", []),
        (1, 1, "Mercenary", "scimitar 1, bow 1, ragged leather armour 1", ["scimitar", "bow"]),
        (1, 2, "Knight", "longsword 1, shield 1, heavy metal armour 1", ["longsword"]),
        (1, 3, "Thief", "knife f, lockpicks f, enchanted rope 1", []),
        (1, 4, "Engineer", "toolbox 1, 2 gadget f", []),
        (1, 5, "Rat-catcher", "cudgel 1, crossbow 1, net 1, small fierce dog 0", []),
        (1, 6, "Necromancer", "witchbags f, miséricorde a, 2 ghost's summoning name 0", []),
        (1, 7, "Summoner", "antler crown 0, decorated spear 1, 3 bound spirit 0", []),
        (1, 8, "Cultist", "sacrificial dagger f, hooded robes 0, Elder God's favour 0", []),
        (
            1,
            9,
            "Monster-hunter",
            "3 javelin a, vial of monster scent f, short sword 1",
            ["javelin", "short sword"],
        ),
        (1, 10, "Swashbuckler", "rapier 1, token of nobility f, scar 0", ["rapier"]),
    ],
)
def test_origins_and_trades_bring_their_gear_and_trade_weapons(origin, trade, name, gear, trained):
    """M7, M8, M9, M25, M26, M27, M28, M29, M30, M31, M32, M33, M34, M81, M82"""
    game = hero(origin=origin, trade=trade)
    assert game["Mara"].facts["trade" if origin == 1 else "origin"] == name
    assert sized(game, "spyglass") == gear
    assert {arm.name for arm in RULES.combat.weapons(game["Mara"]) if arm.damage == "2d6"} == {
        *trained
    }


@pytest.mark.parametrize(
    ("face", "name"), list(enumerate(["Strong", "Quick", "Tough", "Clever", "Wise", "Magnetic"], 1))
)
def test_a_trait_shows_and_adds_nothing_to_a_save(face, name):
    """M11, M12, M13, M14, M15, M16, M70"""
    game = hero(trait=face)
    assert any(line.startswith(f"{name}: ") for line in RULES.features(game["Mara"]))
    game.when("check.roll", "ann", [3, 3], task="hold on")
    assert game.rolls("save")[0]["total"] == 6


QUESTS = ["Vengeance", "Gold", "Glory", "Power", "Redemption", "Knowledge", "Adventure", "Death"]


@pytest.mark.parametrize(("face", "name"), list(enumerate(QUESTS, 1)))
def test_a_quest_keeps_its_answer(face, name):
    """M17, M18, M19, M20, M21, M22, M23, M24"""
    game = hero(quest=face)
    game.when("quest.answer", "ann", answer="The miller")
    assert (game["Mara"].facts["quest"], game["Mara"].facts["answer"]) == (name, "The miller")


@pytest.mark.parametrize(
    ("face", "pick", "gear"),
    [
        (1, None, "spyglass a"),
        (2, None, "mathematical tools f"),
        (3, "writing set", "writing set f"),
        (3, "painting set", "painting set f"),
        (3, "costumes", "costumes 1"),
        (3, "powerful voice", "powerful voice 0"),
        (4, None, "fashionable regalia 1, noble bearing 0"),
        (5, None, "family tabard 0, horn a"),
        (6, None, "huge unreliable tomes 1"),
        (7, None, "body paints f, oils f, incense f"),
        (8, None, "crucible f, bag of ingredients 1"),
        (9, None, "manacles f, marbles f"),
        (10, "harp", "harp 1"),
        (10, "lyre", "lyre 1"),
        (10, "pan flute", "pan flute f"),
        (11, None, "parrot 0, memento f"),
        (12, None, "loyal beast 0"),
    ],
)
def test_a_skill_brings_its_gear(face, pick, gear):
    """M35, M36, M37, M38, M39, M40, M41, M42, M43, M44, M45, M46"""
    game = hero(skill=face)
    if pick:
        game.choose(pick, "ann")
    assert sized(game, "knife", "lockpicks", "enchanted rope") == gear


TRINKETS = [
    ("Telepathy", None),
    ("Cursed shadow", None),
    ("Wolf head", None),
    ("Pack goat", "0"),
    ("Tempest in a bag", "f"),
    ("Broken hourglass", "f"),
    ("Black sword", "1"),
    ("Hag head", "1"),
    ("Gauntlet of Korad", "0"),
    ("Dwarven ingots", "1"),
    ("Map skin", "a"),
    ("Vampire skin", None),
    ("Lumber jack", None),
    ("Hands of the tree frog", None),
    ("Dreams of doom", None),
    ("Dave", None),
    ("Idol's teeth", "0"),
    ("Shapeshifter", None),
    ("Dragon egg", "1"),
    ("Bag of fairy dust", "f"),
]


@pytest.mark.parametrize(("face", "name", "size"), [(n, *row) for n, row in enumerate(TRINKETS, 1)])
def test_a_trinket_is_on_the_sheet_and_its_use_on_the_record(face, name, size):
    """M47, M48, M49, M50, M51, M52, M53, M54, M55, M56, M57, M58, M59, M60, M61, M62, M63, M64,
    M65 and M66, in the order of their faces.
    """
    game = hero(trinket=face)
    assert game["Mara"].facts["trinket"] == name
    held = sized(game, "knife", "lockpicks", "enchanted rope", "spyglass")
    assert held.lower() == (f"{name} {size}".lower() if size else "")
    if size:
        game.send("item.use", "ann", item=name, how="at the gate")
    else:
        game.send("knack.use", "ann", knack=name, how="at the gate")
    assert name.lower() in game.text("bob").lower() and "at the gate" in game.text("bob")


def test_the_uses_of_a_permission_are_counted():
    """M4"""
    game = hero()
    for _ in range(2):
        game.when("knack.use", "ann", knack="dave")
    game.when("item.use", "ann", item="rope")
    assert (
        game.numbers("Mara")["uses of Dave"],
        game.numbers("Mara")["uses of enchanted rope"],
    ) == (2, 1)
    assert game.refused("knack.use", "ann", knack="telepathy").code == "not_found"


@pytest.mark.parametrize(("face", "name"), [(5, "tempest in a bag"), (6, "broken hourglass")])
def test_the_tempest_and_the_hourglass_work_once(face, name):
    """M52, M67"""
    game = hero(trinket=face)
    game.when("item.use", "ann", item=name)
    assert name not in pack(game)


def test_the_defaults_for_the_goat_the_sword_the_skin_and_animals():
    """M67"""
    assert capacity(hero(trinket=4)) == 24
    best = RULES.combat.weapons(hero(trinket=7)["Mara"])[0]
    assert (best.name, best.damage) == ("black sword", "2d6")
    game = hero(trinket=12)
    put(game, "hp", 2)
    game.when("knack.use", "ann", [4], knack="vampire skin")
    put(game, "blood_dice", 2)
    game.when("knack.use", "ann", [1, 2], knack="vampire skin")
    assert hp(game) == 9
    animal = RULES.content.bestiary["animal"]
    assert (animal.hp, animal.attacks[0].damage) == ("1d6", "1d6")


def test_elven_bread_is_a_ration_and_a_dwarf_may_eat_a_gem():
    """M10"""
    game = hero(hero(origin=ELF), "Osk", "bob", origin=DWARF)
    assert "no dwarf" in game.refused("riches.eat", "ann", item="rapier").detail
    game.when("riches.eat", "bob", item="gemstone")
    assert game.events("claim.made")
    game.when("day.end", water=True)
    assert (pack(game)["elven bread"], pack(game)["ration"]) == (2, 3)
    assert pack(game, "Osk")["ration"] == 3 and "fine gemstone" not in pack(game, "Osk")
    assert not states(game, "Osk")
    game.when("day.end", water=True)
    assert pack(game, "Osk")["ration"] == 2


def test_prices_are_the_referees_and_progress_is_in_the_story():
    """M5, M90"""
    game = hero()
    game.when("coin.grant", amount=10, to="Mara")
    game.when("terms.post", command={"type": "purchase.make", "thing": "lantern", "price": 7})
    game.when("purchase.make", "ann", thing="lantern")
    assert (game.numbers("Mara")["gold"], pack(game)["lantern"]) == (3, 1)
    game.when("fact.set", who="Mara", fact="title", value="Reeve of Eelmarsh", reason="a bounty")
    assert "Reeve of Eelmarsh" in str(game.view("party", "bob"))
    game.when("character.retire", "ann", who="Mara")
    assert game["Mara"].status == "retired"
