"""A table at which somebody is ready to play, in any game."""

from hardtack_rules.testing import Game


def create(game, player, name):
    actions = game.view("actions", player)["actions"]
    example = next(each["example"] for each in actions if each["type"] == "character.create")
    game.send(example.pop("type"), by=player, **example | {"name": name})
    while game.questions:
        game.send("choice.make", by=player, option=game.questions[0].options[0].name)


def with_a_character(ruleset, modules=()):
    game = Game(ruleset, modules=modules)
    create(game, "ann", "Mara")
    return game
