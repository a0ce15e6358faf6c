"""Heroes with chosen numbers, and fights with chosen initiative."""

from domain.catalogue.deciding import rules_of
from domain.engine.tx import Tx
from domain.log.record import Record
from hardtack_rules.testing import Game

PARTY_FIRST, FOES_FIRST = [6, 1], [1, 6]
FIGHTER = {"occupation": "fighting_man"}
ROGUE = {"occupation": "rogue"}
MAGE = {"occupation": "magic_user", "magic": ["alteration", "conjuration"]}
DWARF, HALFLING = {"race": "dwarf"}, {"race": "halfling"}
ELF_FIGHTER, ELF_MAGE = {"race": "elf", **FIGHTER}, {"race": "elf", **MAGE}
BASICS = {"name": "Mara", "culture": "barbarian", "code": "Pay every debt", "orders": "none"}


def given(game, name, **numbers):
    """Log these numbers as they are, as though earlier play had led to them."""
    state = game.state
    tx = Tx(state, rules_of(state.table), game.member("ref"), game.at, None)
    for number, value in numbers.items():
        tx.set(game[name].id, number, value, "given")
    seq = state.seq + 1
    game._keep(Record.write(state.hash, seq, f"given{seq}", game.at, tx.sender.id, tx.events))


def hero(game, name, kind=FIGHTER, by="ann", **numbers):
    """By default at 9 hit points, and with no Action Points, so that every roll is final."""
    game.send("character.create", by=by, **BASICS | {"name": name} | kind)
    given(game, name, **{"hp": 9, "max_hp": 9, "ap": 0} | numbers)
    return game


def mara(kind=FIGHTER, options=None, **numbers):
    """A new campaign in which ann plays Mara."""
    return hero(Game(**options or {}), "Mara", kind, **numbers)


def foe(monster="orc", hp=20, **more):
    return {"monster": monster, "hp": str(hp), **more}


def fight(game, *monsters, dice=PARTY_FIRST, started_by="party", **fields):
    """By default against one orc of 20 hit points. `dice` ends with the initiative."""
    monsters = monsters or [foe()]
    game.when("fight.start", monsters=monsters, started_by=started_by, dice=dice, **fields)
    return game


def attack(game, *dice, by="ann", **fields):
    return game.when("combat.attack", by=by, dice=dice, **fields)


def check(game, *dice, by="ann", **fields):
    return game.when("check.roll", by=by, dice=dice, task="force the door", **fields)


def hurt(game, name, amount, *dice, **fields):
    return game.when("damage.deal", targets=[name], dice_=str(amount), dice=dice, **fields)


def next_turn(game, *dice):
    """Skip what is left of this turn. `dice` ends with the next turn's initiative."""
    while len(game.fight.phases) > 1:
        game.when("phase.end")
    game.when("phase.end", dice=dice or PARTY_FIRST)


def adventure(game, *growth, treasure=(1, 1), **fields):
    game.when("adventure.open")
    game.when("adventure.close", dice=[*treasure, *growth], **fields)


def hp(game, name="Mara"):
    return game.numbers(name)["hp"]


def has(game, name="Mara", /, **numbers):
    actual = game.numbers(name)
    assert {number: actual.get(number, 0) for number in numbers} == numbers


def aimed(game):
    """The first roll's target, and what moved it from 5. The reasons must add up."""
    roll = game.rolls()[0]
    shifts = {each["name"]: each["value"] for each in roll["shifts"]}
    assert sum(shifts.values()) == roll["target"]
    assert shifts.pop("base") == 5
    return roll["target"], shifts


def succeeded(game):
    return game.rolls()[0]["success"]


def options(game):
    return [option.name for question in game.questions for option in question.options]


def conditions(game, name="Mara"):
    return [each.name for each in game[name].conditions]


def outcome(game):
    (ended,) = game.events("fight.ended")
    return ended["outcome"]


def pair(kind=FIGHTER, **numbers):
    """Mara, and bob's Osk, who keeps a fight going when she is out of it."""
    return hero(mara(kind, **numbers), "Osk", by="bob")


def ambushed(game, *monsters, **fields):
    return fight(game, *monsters, dice=FOES_FIRST, **fields)


def maul(game, *dice, target="Mara", **fields):
    """The one monster attacks."""
    return attack(game, *dice, by="ref", target=target, **fields)


def magic_sword(game, **fields):
    game.when("item.grant", name="runeblade", to="Mara", weapon=True, favours="attack", **fields)
    return game
