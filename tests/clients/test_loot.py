"""Awards to several, and loot, at the command line."""

from tests.clients.test_screens import seat, server, typed  # noqa: F401  (fixtures)


def test_a_list_is_typed_with_commas_and_wealth_shows_what_can_be_taken(typed):  # noqa: F811
    seat(typed, "freeform")
    for name in ("Mara", "Osk"):
        typed(f"do create {name} as=Ann")
    assert "Mara and Osk get an idol." in typed("do grant idol to=Mara, Osk")
    assert "Mara and Osk are damp" in typed("do afflict party condition=damp reason=rain")
    assert "Mara gets 2 torches, and Osk" in typed("do grant torch count=3 to=party +split")
    typed("do grant rope to=stash")
    typed("do make Osk status=dead reason=pit")
    assert typed("wealth") == "The party's store:\n  rope\nOn Osk's body:\n  idol\n  torch\n"
    assert "Mara takes an idol from Osk." in typed("do take idol from=Osk as=Ann")
    assert "Mara takes a torch from Osk." in typed("do take all as=Ann")
