from projections.views.named import VIEWS
from tests.domain.rulesets.desperate.support import (
    FOES_FIRST,
    ROGUE,
    attack,
    check,
    fight,
    foe,
    mara,
    succeeded,
)


def seen(game, reader):
    """Everything that a reader gets of the latest entry and the state, but for the hashes."""
    types = [event["type"] for event in game.events(reader=reader)]
    return types, game.text(reader), [game.view(name, reader) for name in VIEWS]


def test_a_blind_check_looks_the_same_whatever_its_face():
    failed, passed = mara(ap=3), mara(ap=3)
    check(failed, 1, visibility="blind")
    check(passed, 6, visibility="blind")
    assert seen(failed, "ann") == seen(passed, "ann")
    assert (succeeded(failed), succeeded(passed), failed.questions) == (False, True, [])


def test_a_private_check_with_its_claim_and_its_choice_is_hidden_from_other_players():
    game = mara(ROGUE, ap=3)
    check(game, 1, visibility="private", occupation=True)
    assert {event["type"] for event in game.events(reader="bob")} == {"sealed"}
    assert [len(game.view("waiting", name)["waiting"]) for name in ("ann", "bob")] == [1, 0]


def test_players_cannot_tell_a_monsters_hit_points_or_rank():
    games = [fight(mara(), foe(hp=9)), fight(mara(), foe(hp=30, templates=["elite"]))]
    assert seen(games[0], "ann") == seen(games[1], "ann")
    for game in games:
        attack(game, 4, 3)
    assert seen(games[0], "ann") == seen(games[1], "ann")
    assert seen(games[0], "ref") != seen(games[1], "ref")


def test_players_see_a_choice_but_not_its_paused_steps():
    game = fight(mara(ap=3))
    attack(game, 1)
    assert game.events("procedure.paused") and game.events("choice.offered", "ann")
    assert not game.events("procedure.paused", "ann")
    assert not game.state.seen_by(game.member("ann")).choices.paused


def test_a_monsters_choice_shows_only_as_a_wait_for_the_referee():
    game = fight(mara(), foe(templates=["elite"]), dice=FOES_FIRST)
    attack(game, 1, by="ref")
    assert "reroll" not in game.text("ann")
    assert [wait["kind"] for wait in game.view("waiting", "ann")["waiting"]] == ["referee"]
