"""The command line says what a character has yet to pick."""

from tests.clients.test_screens import seat, server, typed  # noqa: F401  (fixtures)


def test_what_is_left_to_pick_is_said_until_it_is_picked(typed):  # noqa: F811
    seat(typed, "murdersoup")
    said = [typed("do create Mara origin=human"), typed("waiting"), typed("inbox")]
    assert all("Mara's quest is" in each and "Use “quest”." in each for each in said)
    assert "Mara's quest is" in typed("actions")
    assert "Use “quest”." not in typed("do quest The mill who=Mara") + typed("waiting")
