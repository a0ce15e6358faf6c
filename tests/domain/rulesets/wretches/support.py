from domain.mechanics.gear.slots import slots_used
from domain.rulesets.wretches import RULES
from domain.rulesets.wretches.attributes import ATTRIBUTES, capacity
from hardtack_rules.testing import Game, d

PARTY_FIRST, FOES_FIRST = 4, 3


def table(**options):
    """Mara has 13 slots: a sword, light armour, rations, torches and a spell fill 5."""
    game = Game("wretches", **options)
    wretch(game)
    return game


def wretch(game, name="Mara", by="ann", modifiers=(2, 1, 1, 1, 3, 1), **fields):
    fields = {"spell": "sleep", "orders": "none"} | fields
    faces = [face for each in modifiers for face in (each,) * 3]
    game.when("character.create", by=by, name=name, dice=faces, **fields)


def modifiers(game, name="Mara"):
    return [game.numbers(name)[each] for each in ATTRIBUTES]


def empty(game, name="Mara"):
    return capacity(game[name]) - slots_used(RULES, game.state.game, game[name])


def burden(game, name="Mara"):
    return tuple(game.numbers(name).get(each, 0) for each in ("injuries", "exhaustion", "hunger"))


def gear(game, name="Mara"):
    return {item.name: item.count for item in game[name].items}


def stored(game, place="ground"):
    return {item.name: item.count for item in game.state.game.wealth.stores.get(place, ())}


def conditions(game, name="Mara"):
    return [each.name for each in game[name].conditions]


def grant(game, name, count=1, to="Mara", **fields):
    game.when("item.grant", name=name, count=count, to=to, **fields)


def drop(game, *items):
    for item in items:
        game.when("item.drop", by="ann", who="Mara", item=item, count=gear(game)[item])


def hurt(game, amount, name="Mara", dice=(), **fields):
    game.when("damage.deal", targets=[name], dice_=str(amount), dice=dice, **fields)


def encumber(game, kind, count=1, **fields):
    game.when("burden.assign", who="Mara", kind=kind, count=count, **fields)


def fight(game, monster="bandit", first=PARTY_FIRST):
    """A bandit is of level 2, with armour 1."""
    game.when("fight.start", monsters=[monster], dice=[first])


def attack(game, mine, theirs, then=(), **fields):
    game.when("combat.attack", by="ann", who="Mara", dice=[*d(10, mine, theirs), *then], **fields)
