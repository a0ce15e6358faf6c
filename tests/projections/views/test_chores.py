from tests.projections.views.support import with_a_character

THEN, LATER = "2027-01-02T09:00:00.000Z", "2027-01-03T09:00:00.000Z"


def chores(game, reader="ref"):
    waits = game.view("waiting", reader)["waiting"]
    return {each["text"]: each.get("since") for each in waits if each["kind"] == "referee"}


def test_a_chore_dates_from_what_brought_it_about():
    game = with_a_character("pilgrim")
    game.send("fight.start", monsters=["5 goblins"])
    game.at = THEN
    game.send("status.set", who="Goblin 1", status="dead", reason="a pit")
    game.at = LATER
    game.send("condition.set", who="Goblin 2", condition="muddy", reason="a bog")

    assert [since for text, since in chores(game).items() if "Morale" in text] == [THEN]


def test_a_chase_waits_since_its_last_round_and_only_a_referee_is_told_so():
    game = with_a_character("desperate", ["chases"])
    game.at = THEN
    game.send("chase.start", monsters=["goblin"], lead=1)

    assert chores(game) == {"The chase waits for round 1.": THEN}
    assert not any(chores(game, "ann").values())
