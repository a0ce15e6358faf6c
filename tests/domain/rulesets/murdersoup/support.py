from domain.catalogue.discovery import GAMES
from domain.mechanics.gear.slots import slots_used
from hardtack_rules.testing import Game

RULES = GAMES["murdersoup"]
DWARF, ELF, GNOME = 2, 3, 4
STRONG, QUICK, TOUGH, CLEVER = 1, 2, 3, 4
MERCENARY, KNIGHT, THIEF, CULTIST = 1, 2, 3, 8
PARTY_FIRST, FOES_FIRST, AT_ONCE = [6, 1], [1, 6], [4, 4]


def faces(origin=1, trait=CLEVER, quest=1, trade=THIEF, skill=1, trinket=16):
    return [(4, origin), (6, trait), (8, quest), (10, trade), (12, skill), (20, trinket)]


def hero(game=None, name="Mara", by="ann", orders="none", **rolled):
    game = game or Game("murdersoup")
    game.when("character.create", by, faces(**rolled), name=name, origin="roll", orders=orders)
    return game


def fight(game, monster="bandit", initiative=PARTY_FIRST, hp=30, count=1):
    group = {"monster": monster, "hp": hp, "count": count}
    game.when("fight.start", monsters=[group], aware=True, dice=initiative)
    return game


def put(game, number, value, who="Mara", dice=()):
    game.when("number.set", who=who, number=number, value=value, reason="staged", dice=dice)


def hp(game, who="Mara"):
    return game.numbers(who)["hp"]


def pack(game, who="Mara"):
    return {item.name: item.count for item in game[who].items}


def states(game, who="Mara"):
    return [each.name for each in game[who].conditions]


def load(game, who="Mara"):
    return slots_used(RULES, game.state.game, game[who])


def capacity(game, who="Mara"):
    return RULES.gear.carrying.capacity(game[who])


def outcome(game, purpose):
    (roll,) = game.rolls(purpose)
    return roll["total"], roll.get("target"), roll.get("success")


def go_thirsty(game, days):
    game.when("item.drop", "ann", item="waterskin")
    game.when("day.end", days=days)
