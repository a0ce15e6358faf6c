"""Characters with chosen scores, and fights with chosen initiative."""

from hardtack_rules.testing import Game, d

PARTY_FIRST, FOES_FIRST = [6, 1], [1, 6]
ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
NEEDS = {"occultist": {"school": "dreams"}, "pilgrim": {"patrons": ["Old Milestone"]}}


def hero(game=None, name="Mara", calling="warrior", by="ann", hp=5, **fields):
    """Every score is 10 unless given. A Hunter, with 90 groats."""
    game = game or Game("pilgrim")
    scores = [fields.pop(attribute, 10) for attribute in ATTRIBUTES]
    dice = [(score + extra) // 3 for score in scores for extra in range(3)]
    fields = {"name": name, "class_": calling, "orders": "none"} | NEEDS.get(calling, {}) | fields
    game.when("character.create", by=by, dice=[*dice, *d(20, 6), hp, 3, 3, 3], **fields)
    return game


def hire(game, name="Tam", **fields):
    game.when("follower.hire", by="ann", name=name, dice=[4], **{"who": "Mara"} | fields)
    return game


def fight(game, *monsters, dice=PARTY_FIRST, **fields):
    groups = [{"monster": each, "hp": "20"} for each in monsters or ["goblin"]]
    game.when("fight.start", monsters=groups, dice=dice, **fields)
    return game


def attack(game, face, *dice, by="ann", **fields):
    game.when("combat.attack", by=by, dice=[(20, face), *dice], **fields)
    return game.rolls("attack")[0]


def put(game, number, value, who="Mara"):
    game.when("number.set", who=who, number=number, value=value, reason="given")


def has(game, name="Mara", /, **numbers):
    assert {key: game.numbers(name).get(key, 0) for key in numbers} == numbers


def sheet(game, name="Mara", reader="ann"):
    return next(c for c in game.view("party", reader)["characters"] if c["name"] == name)


def saves(game):
    line = next(each for each in sheet(game)["features"] if each.startswith("Saves"))
    return [int(word) for word in line.replace(",", "").split() if word.isdigit()]


def slots(game):
    stat = next(each for each in sheet(game)["stats"] if each["name"] == "slots_used")
    return stat["value"], stat["max"]


def chores(game, reader="ref"):
    return [w["text"] for w in game.view("waiting", reader)["waiting"] if w["kind"] == "referee"]


def conditions(game, name="Mara"):
    return [each.name for each in game[name].conditions]


def carrying(game, name="Mara"):
    return {item.name: item.count for item in game[name].items}


def earn(game, xp, *dice):
    game.when("session.open")
    game.when("deed.reward", deed="a quest", xp=xp)
    game.when("session.close", dice=dice)
    return game
