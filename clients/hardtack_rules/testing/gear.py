"""What every game keeps to, in its items and the numbers on its sheets."""

import json

from hardtack_rules.testing.game import Game

_CURSE = "it thirsts"


def keeps_an_items_secret(game: Game, hero: str) -> None:
    plain = game.copy()
    for each, secret in ((game, _CURSE), (plain, None)):
        each.when("item.grant", name="odd stone", to=hero, slots=0, secret=secret)
    shown = [[e | {"digest": ""} for e in each.events(reader="ann")] for each in (game, plain)]
    assert shown[0] == shown[1], "a player can tell that an item was given a secret"
    game.send("item.pool", "ann", item="odd stone")
    assert _CURSE in json.dumps(game.view("wealth")), "the secret did not follow the item"
    assert _CURSE not in json.dumps(game.view("wealth", "ann")), "a player reads the secret"


def burns_fuel_by_any_name(game: Game, hero: str) -> None:
    journey = game.rules.journey
    if not (journey and journey.lights and journey.counts_light(game.rules.default_options)):
        return
    light = journey.lights[-1]
    for tag in filter(None, (light.fuel, light.holder)):
        if listed := next((each for each in game.rules.gear.items if tag in each.tags), None):
            game.send("item.grant", name=f"old {listed.name}", to=hero, slots=0)
            assert tag in game[hero].items[-1].tags, f"an old {listed.name} counts as no {tag}"


def bounds_its_money(game: Game, hero: str) -> None:
    for number in (each for each in game.rules.sheet.purse if each in game.numbers(hero)):
        if number not in game.rules.sheet.bounds or game.rules.sheet.bounds[number].least == 0:
            refusal = game.refused("number.set", who=hero, number=number, value=-1, reason="debt")
            assert "cannot go below" in refusal.detail, f"{number} is refused with “{refusal}”"


GEAR = (keeps_an_items_secret, burns_fuel_by_any_name, bounds_its_money)
